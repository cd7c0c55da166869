package source

import (
	"context"
	"slices"

	"egolens/shared/feature"
	"egolens/shared/wire"
)

// headStart is the appearance of a live sample, which is asked for while the
// camera still waits for the second frame. Only the motion is then left
// between that frame and its label. The price, with motion, is sending the first frame twice.
type headStart struct {
	done   chan struct{} // closes once result or err is set
	result *wire.Result
	err    error
}

func (s *Source) startAhead(ctx context.Context, spec feature.Spec, first []byte) *headStart {
	h := &headStart{done: make(chan struct{})}
	spec = spec.Appearance()
	s.monitor.Go(func() {
		defer close(h.done)
		h.result, h.err = s.link.Extract(ctx, wire.Request{Spec: spec, Live: true, Half: true, First: first})
	})
	return h
}

// finish answers a live request whose appearance has had a head start.
func (s *Source) finish(ctx context.Context, h *headStart, request wire.Request) (*wire.Result, error) {
	// A file that is being read leaves the camera only one credit.
	if <-h.done; h.err != nil || !request.Spec.Streams.HasMotion() {
		return h.result, h.err
	}
	request.Spec = request.Spec.Only(feature.Motion)
	result, err := s.link.Extract(ctx, request)
	if err != nil {
		return nil, err
	}
	result.Vector = slices.Concat(h.result.Vector, result.Vector)
	result.Rate = 1 / (1/h.result.Rate + 1/result.Rate)
	return result, nil
}
