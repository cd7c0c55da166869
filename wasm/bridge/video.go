//go:build js && wasm

package bridge

import (
	"context"
	"encoding/binary"
	"syscall/js"

	"egolens/wasm/media"
)

// video is the Video of frontend/src/engine/video.ts.
type video struct {
	js js.Value
}

// OpenVideo implements studio.Browser.
func (h Host) OpenVideo(ctx context.Context, file media.File) (media.Video, error) {
	v, err := call(ctx, h.js, "openVideo", file.Handle)
	if err != nil {
		return nil, err
	}
	return video{v}, nil
}

// Times cross as bytes, since an hour has a hundred thousand.
func (v video) Times() (frames []float64, end float64) {
	times := v.js.Get("times")
	frames = make([]float64, times.Length())
	_, _ = binary.Decode(goBytes(js.Global().Get("Uint8Array").New(times.Get("buffer"))), binary.LittleEndian, frames) // the sizes match
	return frames, v.js.Get("end").Float()
}

func (v video) Lead() float64 { return v.js.Get("lead").Float() }

func (v video) Select(times []float64) {
	data, _ := binary.Append(nil, binary.LittleEndian, times) // fails only for other types
	v.js.Call("select", js.Global().Get("Float64Array").New(jsBytes(data).Get("buffer")))
}

func (v video) Next(ctx context.Context) ([]byte, error) { return callForBytes(ctx, v.js, "next") }

func (v video) Close() { v.js.Call("close") }
