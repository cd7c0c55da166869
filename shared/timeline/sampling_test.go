package timeline_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/shared/timeline"
)

func steadyFrames(count int, rate float64) []float64 {
	frames := make([]float64, count)
	for i := range frames {
		frames[i] = float64(i) / rate
	}
	return frames
}

func ExampleSampling_Picks() {
	sampling := timeline.Sampling{Rate: 2, Motion: true}
	for _, pick := range sampling.Picks(steadyFrames(39, 25), 1.56) {
		fmt.Printf("at %.1f s: frames %.2f and %.2f\n", pick.Time, pick.First, pick.Second)
	}
	// Output:
	// at 0.0 s: frames 0.00 and 0.12
	// at 0.5 s: frames 0.48 and 0.60
	// at 1.0 s: frames 1.00 and 1.12
}

func TestPicks(t *testing.T) {
	type picks = []timeline.Pick
	type spans = []timeline.Span
	tenths := steadyFrames(20, 10)
	for name, c := range map[string]struct {
		frames []float64
		end    float64
		spans  spans
		want   picks
	}{
		"no frames":                      {nil, 0, nil, nil},
		"one frame is kept, still":       {[]float64{0}, 0, nil, picks{{0, 0, 0}}},
		"a last sample alone is dropped": {tenths[:11], 1.1, nil, picks{{0, 0, 0.1}}},
		"a long pause has no motion":     {[]float64{0, 0.1, 2.5, 3}, 3.1, nil, picks{{0, 0, 0.1}, {1, 0.1, 0.1}, {2, 0.1, 0.1}}},
		"one frame a second has motion":  {[]float64{0, 1, 2}, 3, nil, picks{{0, 0, 1}, {1, 1, 2}}},
		"a late first frame":             {[]float64{0.02, 0.2}, 0.3, nil, picks{{0, 0.02, 0.2}}},
		"stamps in milliseconds":         {[]float64{0, 0.042, 0.083, 0.125}, 0.167, nil, picks{{0, 0, 0.083}}},
		"stamps that go back":            {[]float64{0, 0, -1, math.NaN(), 0.1}, 0.2, nil, picks{{0, 0, 0.1}}},
		"a span's end is exclusive":      {tenths, 2, spans{{0.25, 1.25}}, picks{{0.25, 0.2, 0.3}}},
		"the second frame lies past it":  {tenths, 2, spans{{0.5, 0.51}}, picks{{0.5, 0.5, 0.6}}},
		"a span in the last frame":       {tenths, 2, spans{{1.95, 9}}, picks{{1.95, 1.9, 1.9}}},
		"a span after the video":         {tenths, 2, spans{{2, 9}}, nil},
		"overlapping spans share times":  {tenths, 2, spans{{1, 2}, {0.5, 1}, {0, 2}}, picks{{0, 0, 0.1}, {0.5, 0.5, 0.6}, {1, 1, 1.1}}},
	} {
		t.Run(name, func(t *testing.T) {
			sampling := timeline.Sampling{Rate: 1, Spans: c.spans, Motion: true}
			require.Equal(t, c.want, sampling.Picks(c.frames, c.end))
		})
	}
}

// The expected frames come from searching the whole list, as the method words it.
func TestSamplerFollowsTheDefinition(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		frames := []float64{0}
		for range 150 {
			step := []float64{1.0 / 60, 1.0 / 30, 1.0 / 30, 0.07, 0.3, 1.7}[random.IntN(6)]
			frames = append(frames, frames[len(frames)-1]+step)
		}
		sampling := timeline.Sampling{Rate: 0.5 + 9.5*random.Float64(), Motion: random.IntN(4) > 0}
		for range 1 + random.IntN(3) {
			start := 10 * random.Float64()
			sampling.Spans = append(sampling.Spans, timeline.Span{Start: start, End: start + 5*random.Float64()})
		}

		sampler := timeline.NewSampler(sampling)
		var held []float64
		var picks []timeline.Pick
		for _, frame := range frames {
			held = append(held, frame)
			for _, pick := range sampler.Push(frame) {
				require.Subset(t, held, []float64{pick.First, pick.Second})
				picks = append(picks, pick)
			}
			held = slices.DeleteFunc(held, func(frame float64) bool { return !sampler.Holds(frame) })
			require.LessOrEqual(t, len(held), 1+len(sampling.Spans))
		}
		require.True(t, sampler.Done())

		for _, span := range sampling.Spans {
			own := slices.DeleteFunc(slices.Clone(picks), func(p timeline.Pick) bool { return !sampling.Belongs(span, p.Time) })
			require.Len(t, own, int(math.Ceil((span.End-span.Start)*sampling.Rate)))
			for n, pick := range own {
				want := timeline.Pick{Time: span.Start + float64(n)/sampling.Rate}
				want.First = frames[slices.IndexFunc(frames, func(f float64) bool { return f > want.Time })-1]
				want.Second = frames[slices.IndexFunc(frames, func(f float64) bool { return f-want.First > 0.0833 })]
				if !sampling.Motion || want.Gap() > 1 {
					want.Second = want.First
				}
				require.Equal(t, want, pick)
			}
		}
	}
}

func TestSamplingValidate(t *testing.T) {
	require.NoError(t, timeline.Sampling{Rate: timeline.MaxRate, Spans: []timeline.Span{{0, math.Inf(1)}}}.Validate())
	for _, rate := range []float64{0, -1, 10.5, math.NaN()} {
		require.ErrorContains(t, timeline.Sampling{Rate: rate}.Validate(), "out of range")
	}
	for _, span := range []timeline.Span{{-1, 1}, {2, 2}, {math.NaN(), 1}} {
		require.ErrorContains(t, timeline.Sampling{Rate: 1, Spans: []timeline.Span{span}}.Validate(), "holds no time")
	}
}
