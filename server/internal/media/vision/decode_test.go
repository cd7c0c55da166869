package vision

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/image/bmp"
	"golang.org/x/image/tiff"
)

// The quarters of a test card, in reading order, and their greys.
var (
	quarters = [4][3]byte{{200, 30, 30}, {30, 200, 30}, {30, 30, 200}, {230, 230, 230}}
	greys    = [4][3]byte{{81, 81, 81}, {130, 130, 130}, {49, 49, 49}, {230, 230, 230}}
)

func card(dst draw.Image) draw.Image {
	half := dst.Bounds().Size().Div(2)
	for i, rgb := range quarters {
		corner := image.Pt(i%2*half.X, i/2*half.Y)
		ink := image.NewUniform(color.RGBA{rgb[0], rgb[1], rgb[2], 255})
		draw.Draw(dst, image.Rectangle{corner, corner.Add(half)}, ink, image.Point{}, draw.Src)
	}
	return dst
}

func encodeJPEG(w io.Writer, m image.Image) error {
	return jpeg.Encode(w, m, &jpeg.Options{Quality: 95})
}

func encoded(t testing.TB, encode func(io.Writer, image.Image) error, m image.Image) []byte {
	t.Helper()
	var data bytes.Buffer
	require.NoError(t, encode(&data, m))
	return data.Bytes()
}

func requireQuarters(t *testing.T, want [4][3]byte, m Image) {
	t.Helper()
	for i, rgb := range want {
		at := 3 * ((1+i/2*2)*m.Size.Y/4*m.Size.X + (1+i%2*2)*m.Size.X/4)
		require.InDeltaSlice(t, rgb[:], m.Pix[at:at+3], 6, "quarter %d", i)
	}
}

func TestPhotosOfEveryKind(t *testing.T) {
	bounds := image.Rect(0, 0, 64, 48)
	rgb := card(image.NewRGBA(bounds))
	sample := func(name string) []byte {
		data, err := os.ReadFile("testdata/" + name)
		require.NoError(t, err)
		return data
	}
	for name, c := range map[string]struct {
		data []byte
		want [4][3]byte
	}{
		"JPEG":             {encoded(t, encodeJPEG, rgb), quarters},
		"grey JPEG":        {encoded(t, encodeJPEG, card(image.NewGray(bounds))), greys},
		"CMYK JPEG":        {sample("cmyk.jpg"), quarters},
		"progressive JPEG": {sample("progressive.jpg"), quarters},
		"motion photo":     {append(encoded(t, encodeJPEG, rgb), "....ftypmp42"...), quarters},
		"PNG":              {encoded(t, png.Encode, rgb), quarters},
		"16-bit PNG":       {encoded(t, png.Encode, card(image.NewRGBA64(bounds))), quarters},
		"16-bit grey PNG":  {encoded(t, png.Encode, card(image.NewGray16(bounds))), greys},
		"BMP":              {encoded(t, bmp.Encode, rgb), quarters},
		"16-bit TIFF":      {encoded(t, func(w io.Writer, m image.Image) error { return tiff.Encode(w, m, nil) }, card(image.NewRGBA64(bounds))), quarters},
		"WebP":             {sample("card.webp"), quarters},
		"HEIC":             {sample("card.heic"), quarters},
	} {
		t.Run(name, func(t *testing.T) {
			photo, err := DecodePhoto(c.data, side, 0)
			require.NoError(t, err)
			require.Equal(t, bounds.Size(), photo.Size)
			requireQuarters(t, c.want, photo)

			_, err = DecodePhoto(c.data[:len(c.data)-30], side, 0)
			require.ErrorContains(t, err, "cut short")
		})
	}
}

// oriented puts an EXIF orientation into a JPEG.
func oriented(jpeg []byte, orientation byte) []byte {
	exif := "\xff\xe1\x00\x22Exif\x00\x00MM\x00\x2a\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00"
	return slices.Concat(jpeg[:2], []byte(exif), []byte{orientation}, make([]byte, 6), jpeg[2:])
}

func TestOrientations(t *testing.T) {
	stored := encoded(t, encodeJPEG, card(image.NewRGBA(image.Rect(0, 0, 64, 48))))
	plain, err := DecodePhoto(stored, side, 0)
	require.NoError(t, err)
	for i, c := range []struct {
		orientation Orientation
		shown       [4]int // the stored quarter that shows in each place
	}{
		{Orientation{}, [4]int{0, 1, 2, 3}},
		{Orientation{FlipX: true}, [4]int{1, 0, 3, 2}},
		{Orientation{FlipX: true, FlipY: true}, [4]int{3, 2, 1, 0}},
		{Orientation{FlipY: true}, [4]int{2, 3, 0, 1}},
		{Orientation{Transpose: true}, [4]int{0, 2, 1, 3}},
		{Orientation{Transpose: true, FlipX: true}, [4]int{2, 0, 3, 1}},
		{Orientation{Transpose: true, FlipX: true, FlipY: true}, [4]int{3, 1, 2, 0}},
		{Orientation{Transpose: true, FlipY: true}, [4]int{1, 3, 0, 2}},
	} {
		photo, err := DecodePhoto(oriented(stored, byte(i+1)), side, 0)
		require.NoError(t, err)
		requireQuarters(t, [4][3]byte{quarters[c.shown[0]], quarters[c.shown[1]], quarters[c.shown[2]], quarters[c.shown[3]]}, photo)
		turned, err := plain.Upright(c.orientation)
		require.NoError(t, err)
		require.Equal(t, photo, turned)
	}
}

func TestLargeJPEGsAreDecodedSmall(t *testing.T) {
	data := encoded(t, encodeJPEG, card(image.NewRGBA(image.Rect(0, 0, 2048, 1536))))
	for longSide, width := range map[int]int{0: 512, 512: 512, 600: 1024, 1600: 2048} {
		photo, err := DecodePhoto(data, side, longSide)
		require.NoError(t, err)
		require.Equal(t, image.Pt(width, width*3/4), photo.Size)
	}
}

func TestShrinkingAveragesAreas(t *testing.T) {
	stripes := Image{image.Pt(3*side, 3*side), bytes.Repeat([]byte{90, 0, 0, 0, 150, 0, 0, 0, 210}, 3*side*side)}
	picture, err := stripes.Picture(side)
	require.NoError(t, err)
	require.Equal(t, bytes.Repeat([]byte{30, 50, 70}, side*side), []byte(picture))
}

func TestFramesSurviveEncoding(t *testing.T) {
	picture, err := DecodeFrame(encoded(t, encodeJPEG, card(image.NewRGBA(image.Rect(0, 0, 448, 448)))), side)
	require.NoError(t, err)
	data, err := Encode(picture)
	require.NoError(t, err)
	picture, err = DecodeFrame(data, side)
	require.NoError(t, err)
	requireQuarters(t, quarters, Image{image.Pt(side, side), picture})

	_, err = Encode(picture[1:])
	require.ErrorContains(t, err, "150527 bytes are not a picture")
}

func TestBadPicturesAreRefused(t *testing.T) {
	small := card(image.NewRGBA(image.Rect(0, 0, 16, 16)))
	claiming := func(side uint16) []byte {
		data := encoded(t, encodeJPEG, small)
		at := bytes.Index(data, []byte{0xFF, 0xC0}) + 5
		binary.BigEndian.PutUint16(data[at:], side)
		binary.BigEndian.PutUint16(data[at+2:], side)
		return data
	}
	_, err := DecodeFrame(claiming(4000), side)
	require.ErrorContains(t, err, "4000 x 4000 pixels is over the limit of 10 megapixels")
	_, err = DecodePhoto(claiming(60000), side, 0)
	require.ErrorContains(t, err, "over the limit of 210 megapixels")
	_, err = DecodeFrame(encoded(t, png.Encode, small), side)
	require.ErrorContains(t, err, "not a JPEG")

	// Another package may teach Go's image package more formats, as this test does.
	for _, data := range [][]byte{[]byte("some text"), encoded(t, func(w io.Writer, m image.Image) error { return gif.Encode(w, m, nil) }, small)} {
		_, err = DecodePhoto(data, side, 0)
		require.ErrorIs(t, err, errFormat)
	}
}

func FuzzJPEGEnds(f *testing.F) {
	whole := encoded(f, encodeJPEG, card(image.NewRGBA(image.Rect(0, 0, 16, 16))))
	f.Add(whole[:40])
	f.Add(whole) // a thumbnail, whose end must not count
	f.Fuzz(func(t *testing.T, segment []byte) {
		jpegEnds(segment)
		segment = segment[:min(len(segment), 60_000)]
		header := binary.BigEndian.AppendUint16([]byte{0xFF, 0xD8, 0xFF, 0xE2}, uint16(len(segment)+2))
		data := slices.Concat(header, segment, whole[2:])
		require.True(t, jpegEnds(data))
		require.False(t, jpegEnds(data[:len(data)-2]))
	})
}
