package media

import (
	"context"
	"fmt"
	"io"

	"egolens/server/internal/media/metadata"
	"egolens/server/internal/media/vision"
	"egolens/shared/feature"
)

// MaxPhotoBytes bounds a photo's file, which is read whole.
const MaxPhotoBytes = 256 << 20

// Photo returns a photo as a picture of that side.
func Photo(ctx context.Context, path string, side int) (feature.Picture, error) {
	photo, err := Image(ctx, path, side, 0)
	if err != nil {
		return nil, err
	}
	picture, err := photo.Picture(side)
	return picture, withPath(path, err)
}

// Preview returns a photo as an upright JPEG with no side over maxSide, and
// with none of the file's metadata.
func Preview(ctx context.Context, path string, maxSide int) ([]byte, error) {
	photo, err := Image(ctx, path, 0, maxSide)
	if err != nil {
		return nil, err
	}
	if photo, err = photo.Fit(maxSide); err != nil {
		return nil, withPath(path, err)
	}
	jpeg, err := photo.JPEG()
	return jpeg, withPath(path, err)
}

// Image decodes a photo upright, and large enough both for a Picture of that side
// and to Fit longSide. The format is told by the content, not the name.
func Image(ctx context.Context, path string, side, longSide int) (vision.Image, error) {
	turn, _ := metadata.Turn(path)
	return TurnedImage(ctx, path, side, longSide, turn)
}

// turns maps a clockwise rotation, in degrees, to its orientation.
var turns = map[int]vision.Orientation{
	90: {Transpose: true, FlipX: true}, 180: {FlipX: true, FlipY: true}, 270: {Transpose: true, FlipY: true},
}

// TurnedImage is Image with the rotation given in degrees, since the sidecar that stated it may be gone.
func TurnedImage(ctx context.Context, path string, side, longSide, turn int) (vision.Image, error) {
	if err := ctx.Err(); err != nil {
		return vision.Image{}, err
	}
	data, err := readPhoto(path)
	if err != nil {
		return vision.Image{}, withPath(path, err)
	}
	photo, err := vision.DecodePhoto(data, side, longSide)
	if err == nil {
		photo, err = photo.Upright(turns[turn])
	}
	return photo, withPath(path, err)
}

func readPhoto(path string) ([]byte, error) {
	file, size, err := openFile(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if size > MaxPhotoBytes {
		return nil, fmt.Errorf("file of %d MB is over the limit of %d MB for a photo; save it as JPEG", size>>20, MaxPhotoBytes>>20)
	}
	data := make([]byte, size)
	_, err = io.ReadFull(file, data)
	return data, explainFileError(err)
}
