package media

import (
	"image"
	"slices"

	"egolens/server/internal/media/libav"
	"egolens/server/internal/media/vision"
	"egolens/shared/timeline"
)

// heldFrames are the few frames that a sampler may yet pick. Each is scaled when
// it is first picked.
type heldFrames struct {
	decoder *libav.Decoder
	size    image.Point
	frames  []heldFrame
}

type heldFrame struct {
	*libav.Frame
	scaled vision.Image
}

func (h *heldFrames) give(picks []timeline.Pick, receive receiver) (more bool, err error) {
	for _, pick := range picks {
		var first, second vision.Image
		if first, err = h.image(pick.First); err == nil && pick.Gap() > 0 {
			second, err = h.image(pick.Second)
		}
		if err != nil || !receive(pick, first, second) {
			return false, err
		}
	}
	return true, nil
}

func (h *heldFrames) image(time float64) (_ vision.Image, err error) {
	frame := &h.frames[slices.IndexFunc(h.frames, func(f heldFrame) bool { return f.Time == time })]
	if frame.scaled.Pix == nil {
		frame.scaled, err = h.decoder.Image(frame.Frame, h.size)
	}
	return frame.scaled, err
}

// keep keeps the frames for whose time holds returns true, and frees the others.
func (h *heldFrames) keep(holds func(time float64) bool) {
	h.frames = slices.DeleteFunc(h.frames, func(frame heldFrame) bool {
		if holds(frame.Time) {
			return false
		}
		frame.Free()
		return true
	})
}
