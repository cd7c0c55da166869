package extract

import (
	"context"
	"image"
	"math"
	"time"

	"golang.org/x/sync/errgroup"

	"egolens/shared/feature"
	"egolens/shared/schedule"
	"egolens/shared/wire"
)

// Speed measures how many samples a second the extractor makes of video that is sampled at
// a rate, loading the spec's network first if need be. Other clients' work lowers the figure.
func (s *Shared) Speed(ctx context.Context, spec feature.Spec, rate float64) (float64, error) {
	side := spec.FrameSide()
	request := wire.Request{Spec: spec, Live: true, Raw: true, Gap: 0.1, First: ripples(side, image.Pt(0, 0)), Second: ripples(side, image.Pt(3, 1))}
	client := s.Join()
	defer client.Leave()
	if _, err := client.Extract(ctx, &request); err != nil { // the first run pays for allocations
		return 0, err
	}
	samples, streams, started := 4*s.Width(), schedule.New(spec), time.Now()
	group, ctx := errgroup.WithContext(ctx)
	for i := range samples {
		due := streams.Due(float64(i) / rate)
		if due == "" {
			continue
		}
		request := request
		request.Spec = spec.Only(due)
		group.Go(func() error {
			_, err := client.Extract(ctx, &request)
			return err
		})
	}
	err := group.Wait()
	return float64(samples) / time.Since(started).Seconds(), err
}

// ripples draws a texture whose motion optical flow can follow.
func ripples(side int, shift image.Point) feature.Picture {
	picture := make(feature.Picture, feature.PictureLen(side))
	for i := range picture {
		x, y := i/3%side+shift.X, i/3/side+shift.Y
		picture[i] = byte(128 + 100*math.Sin(float64(x)/7)*math.Cos(float64(y)/5))
	}
	return picture
}
