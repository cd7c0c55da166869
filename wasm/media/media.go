// Package media is the Studio's side of what only a browser can do: cameras,
// files, and the frames in them. Frames are upright, square JPEGs.
package media

import (
	"context"
	"io"

	"egolens/shared/wire"
	"egolens/wasm/project"
)

// Camera gives frames as they happen.
type Camera interface {
	// Shoot returns the next frame and the first at least timeline.MinGap after it.
	// A camera that has to wait for the second hands the first to early meanwhile.
	// One that is another device encodes its frames as usual, whatever is asked.
	Shoot(ctx context.Context, e wire.Encoding, early func(first []byte)) (Shot, error)
}

// Shot is a camera's pair of frames. The Studio sets its Time.
type Shot struct {
	project.Pair
	// Captured is when the second frame was, in milliseconds since 1970.
	Captured float64
}

// Files reads and makes the files that the browser holds.
type Files interface {
	OpenVideo(ctx context.Context, file File) (Video, error)
	Photo(ctx context.Context, file File) ([]byte, error)
	// PlayableVideo and ShowablePhoto return a file in a form that the page can display.
	PlayableVideo(ctx context.Context, file File) (File, error)
	ShowablePhoto(ctx context.Context, file File) (File, error)

	Read(ctx context.Context, file File) io.ReaderAt
	// Create returns a file that holds what write wrote.
	Create(name, mediaType string, write func(io.Writer) error) (File, error)
}

// Video is an open video file. Times count from its first frame.
type Video interface {
	// Times returns when each frame appears, in rising order, and when the last stops showing.
	Times() (frames []float64, end float64)
	// Lead is the time that a player shows at the first frame.
	Lead() float64
	// Select has Next give the frames of these times, which rise.
	Select(times []float64)
	Next(ctx context.Context) ([]byte, error)
	Close()
}

// File refers to a file that the browser holds.
type File struct {
	Handle int    `json:"$file"`
	Name   string `json:"name"`
	Size   int64  `json:"size"`
}

// Picture reaches the page as a Blob.
type Picture struct {
	JPEG []byte `json:"$jpeg"`
}
