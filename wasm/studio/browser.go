package studio

import (
	"context"
	"encoding/json"
	"image"
	"io"

	"egolens/wasm/project"
)

// Browser is what the Studio needs of the page around it. Frames are upright,
// square JPEGs.
type Browser interface {
	// Camera is the webcam that the page has opened.
	Camera
	Classroom
	// Emit sends the page a "state", a "live" sample or a "notice", as JSON. It does not wait.
	Emit(event string, value []byte)
	// Refusal asks the server why it refuses the socket. It returns "" if it gives no reason.
	Refusal(ctx context.Context) string
	// Encode makes a frame of a drawing, and Show puts one in the camera's place on the page.
	Encode(ctx context.Context, drawing *image.RGBA) ([]byte, error)
	Show(ctx context.Context, drawing *image.RGBA) error

	OpenVideo(ctx context.Context, file File) (Video, error)
	Photo(ctx context.Context, file File) ([]byte, error)
	// PlayableVideo and ShowablePhoto return a file in a form that the page can display.
	PlayableVideo(ctx context.Context, file File) (File, error)
	ShowablePhoto(ctx context.Context, file File) (File, error)

	Read(ctx context.Context, file File) io.ReaderAt
	// Create returns a file that holds what write wrote.
	Create(name, mediaType string, write func(io.Writer) error) (File, error)
}

// Camera gives frames as they happen.
type Camera interface {
	// Shoot returns the next frame and the first at least timeline.MinGap after it.
	// A camera that has to wait for the second hands the first to early meanwhile.
	Shoot(ctx context.Context, early func(first []byte)) (Shot, error)
}

// Shot is a camera's pair of frames. The Studio sets its Time.
type Shot struct {
	project.Pair
	// Captured is when the second frame was, in milliseconds since 1970.
	Captured float64
}

// Video is an open video file. Times count from its first frame.
type Video interface {
	// Times returns when each frame appears, in rising order, and when the last stops showing.
	Times() (frames []float64, end float64)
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

// picture reaches the page as a Blob.
type picture struct {
	JPEG []byte `json:"$jpeg"`
}

// emit works with or without the lock.
func (s *Studio) emit(event string, value any) {
	text, err := json.Marshal(value)
	if err != nil {
		s.warn(err)
		return
	}
	s.browser.Emit(event, text)
}

// warn tells of a failure that no command is waiting for, with or without the lock.
func (s *Studio) warn(err error) {
	s.emit("notice", map[string]string{"kind": "error", "text": err.Error()})
}
