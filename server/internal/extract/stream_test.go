package extract

import (
	"context"
	"log/slog"
	"path/filepath"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/server/internal/media/drawn"
	"egolens/server/internal/network/inference"
	"egolens/shared/feature"
	"egolens/shared/practice"
	"egolens/shared/timeline"
	"egolens/shared/wire"
)

// countingExtractor counts the passes that each backbone is asked for.
type countingExtractor struct {
	Extractor
	mu     sync.Mutex
	passes map[string]int
}

func (c *countingExtractor) Extract(ctx context.Context, request *wire.Request) (*wire.Result, error) {
	c.mu.Lock()
	for _, stream := range request.Spec.Streams.List() {
		c.passes[request.Spec.Network(stream).Backbone]++
	}
	c.mu.Unlock()
	return c.Extractor.Extract(ctx, request)
}

func TestEachStreamHasItsOwnNetworkSideAndRate(t *testing.T) {
	path := filepath.Join(t.TempDir(), "clip.mp4")
	require.NoError(t, drawn.Video(t.Context(), path, drawn.Clip{Activities: practice.Activities[:1], Seconds: 1.5}))
	shared := Share(NewLocal(inference.Options{Device: "cpu"}, slog.New(slog.DiscardHandler)))
	defer shared.Close()
	video := func(ex Extractor, spec feature.Spec, rate float64) (samples []feature.Sample) {
		for sample, err := range Video(t.Context(), ex, spec, path, rate) {
			require.NoError(t, err)
			samples = append(samples, sample)
		}
		return samples
	}
	flow := feature.Flow{Method: feature.Farneback}
	appearance := video(shared, feature.Spec{Backbone: "mobilenetv3", Layer: feature.Mean, Streams: feature.Appearance}, 2)
	motion := video(shared, feature.Spec{Backbone: "vgg16", Layer: feature.Pool5, Side: 128, Streams: feature.Motion, Flow: flow}, 4)
	require.NotEqual(t, appearance[0].Vector, appearance[1].Vector)
	require.NotEqual(t, motion[0].Vector, motion[1].Vector)

	spec := feature.Spec{
		Backbone: "mobilenetv3", Layer: feature.Mean, AppearanceRate: 2, Streams: feature.Both, Flow: flow,
		MotionNetwork: feature.Network{Backbone: "vgg16", Layer: feature.Pool5, Side: 128},
	}
	counter := &countingExtractor{Extractor: shared, passes: map[string]int{}}
	samples := video(counter, spec, 4)
	require.Equal(t, map[string]int{"mobilenetv3": 3, "vgg16": 6}, counter.passes)
	require.Len(t, samples, 6)
	for i, sample := range samples {
		require.Len(t, sample.Vector, 960+4*4*512)
		require.Equal(t, appearance[i/2].Vector, sample.Vector[:960], sample.Time)
		require.Equal(t, motion[i].Vector, sample.Vector[960:], sample.Time)
	}

	t.Run("a span does not depend on those read with it", func(t *testing.T) {
		spans := []timeline.Span{{Start: 0, End: 1}, {Start: 0.25, End: 1}}
		together, count, err := Spans(t.Context(), shared, spec, path, 4, spans)
		require.NoError(t, err)
		require.Equal(t, 4, count)
		require.Equal(t, samples[:4], together[0])
		alone, _, err := Spans(t.Context(), shared, spec, path, 4, spans[1:])
		require.NoError(t, err)
		require.Equal(t, alone[0], together[1])
		require.NotEqual(t, samples[1], together[1][0], "a span starts with its own appearance")
	})

	t.Run("frames are as large as the largest network needs", func(t *testing.T) {
		spec.Side = 256
		large := video(shared, spec, 4)
		require.NotEqual(t, samples[0].Vector[:960], large[0].Vector[:960])
		require.Greater(t, feature.Cosine(samples[0].Vector[:960], large[0].Vector[:960]), 0.8)
		_, err := Picture(t.Context(), shared, spec.Appearance(), make(feature.Picture, feature.PictureLen(224)))
		require.ErrorContains(t, err, "256 x 256")
	})
}
