package media

import (
	"context"
	"errors"
	"io"
	"iter"
	"math"

	"egolens/server/internal/media/libav"
)

var errNoFrames = errors.New("video has no frame that can be decoded; copy it from the camera again")

// video is an open file with its decoder.
type video struct {
	*libav.File
	decoder *libav.Decoder
	// end is when the last frame so far stops showing, counted from the first.
	end float64
}

// frames are a video's frames in showing order, with rising times that count
// from the first. The receiver frees each. An error ends them.
type frames = iter.Seq2[*libav.Frame, error]

func newVideo(path string) (*video, error) {
	file, err := openVideo(path)
	if err != nil {
		return nil, err
	}
	decoder, err := file.NewDecoder()
	if err != nil {
		file.Close()
		return nil, err
	}
	return &video{File: file, decoder: decoder}, nil
}

func (v *video) close() {
	v.decoder.Close()
	v.Close()
}

func (v *video) read(ctx context.Context) (*libav.Packet, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return v.Read()
}

// everyFrame decodes the whole video. It copes with time stamps that are
// missing, repeated or started afresh. Their times are multiplied by speed.
func (v *video) everyFrame(ctx context.Context, speed float64) frames {
	return func(yield func(*libav.Frame, error) bool) {
		clock := newClock()
		pass := func(frame *libav.Frame) bool {
			time, err := clock.place(frame.Time)
			if err != nil {
				yield(nil, err)
			}
			if err != nil || math.IsNaN(time) {
				frame.Free()
				return err == nil
			}
			frame.Time, v.end = speed*time, speed*clock.end()
			return yield(frame, nil)
		}
		for {
			packet, err := v.read(ctx)
			switch {
			case errors.Is(err, io.EOF):
				handOver(v.decoder.Drain(), pass)
				return
			case err != nil:
				yield(nil, err)
				return
			}
			clock.pace(packet)
			decoded := v.decoder.Decode(packet, true)
			packet.Free()
			if !handOver(decoded, pass) {
				return
			}
		}
	}
}

// handOver gives frames to take until it returns false, and frees the rest.
func handOver(decoded []*libav.Frame, take func(*libav.Frame) bool) bool {
	more := true
	for _, frame := range decoded {
		if more {
			more = take(frame)
		} else {
			frame.Free()
		}
	}
	return more
}
