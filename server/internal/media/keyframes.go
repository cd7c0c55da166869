package media

import (
	"context"
	"errors"
	"image"
	"io"
	"iter"
	"math"

	"egolens/server/internal/media/libav"
)

// KeyFrames returns the first key frame in each stride seconds of a video, as pairs
// without motion whose pictures have that side. It decodes no other frame, and none
// before the time from. It ends early where the time stamps cannot be trusted.
func KeyFrames(ctx context.Context, path string, from, stride float64, side int) iter.Seq2[Pair, error] {
	return func(yield func(Pair, error) bool) {
		v, err := newVideo(path)
		if err == nil {
			defer v.close()
			err = v.keyFrames(ctx, from, stride, side, func(pair Pair) bool { return yield(pair, nil) })
		}
		if err != nil && !errors.Is(err, io.EOF) {
			yield(Pair{}, withPath(path, err))
		}
	}
}

func (v *video) keyFrames(ctx context.Context, from, stride float64, side int, yield func(Pair) bool) (err error) {
	last, due, more := math.Inf(-1), 0.0, !v.Interlaced() // a packet of interlaced video may hold half a frame
	for more {
		var packet *libav.Packet
		if packet, err = v.read(ctx); err != nil {
			return err
		}
		if time := packet.Time - v.Start(); packet.Key && !packet.Hidden {
			more, last = time > last, time
			if more && time >= due {
				if due = stride * (math.Floor(time/stride) + 1); time >= from {
					more = handOver(append(v.decoder.Decode(packet, true), v.decoder.Drain()...), func(frame *libav.Frame) bool {
						defer frame.Free()
						picture, failed := v.decoder.Image(frame, image.Pt(side, side))
						err = failed
						return err == nil && yield(Pair{Time: time, First: picture.Pix})
					})
				}
			}
		}
		packet.Free()
	}
	return err
}
