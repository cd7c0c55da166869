package timeline

import (
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/shared/feature"
)

func samplesAt(start, rate float64, count int) []feature.Sample {
	samples := make([]feature.Sample, count)
	for i := range samples {
		samples[i].Time = start + float64(i)/rate
	}
	return samples
}

func TestCoverSpreadsWindowsOverAClip(t *testing.T) {
	w := Windowing{Length: 2, Rate: 4}
	for count, want := range map[int][]Span{
		1:   {{10, 10.25}},
		8:   {{10, 12}},
		9:   {{10, 12}, {10.25, 12.25}},
		16:  {{10, 12}, {11, 13}, {12, 14}},
		128: {{10, 12}, {20, 22}, {30, 32}, {40, 42}},
	} {
		var spans []Span
		for _, window := range w.Cover(samplesAt(10, 4, count), 4) {
			spans = append(spans, w.Span(window))
		}
		require.Equal(t, want, spans, "%d samples", count)
	}
}

func TestCoverAndSlideAgreeOnAWindow(t *testing.T) {
	for _, w := range []Windowing{{2, 1}, {2, 3}, {2, 10}, {0.5, 1}, {1.5, 1}, {2.5, 3}} {
		clip, slide := samplesAt(0.67, w.Rate, 41), Slide{Windowing: w}
		for _, sample := range clip {
			slide.Add(sample)
		}
		windows := w.Cover(clip, 100)
		require.Equal(t, clip[0], windows[0][0], w)
		require.Equal(t, slide.Samples(), windows[len(windows)-1], w)
		for _, window := range windows {
			require.Len(t, window, len(slide.Samples()), w)
			require.Len(t, w.Cover(window, 100), 1, "a window is not cut again")
		}
	}
}

func TestSlideStartsAfreshAfterAPauseOrAStepBack(t *testing.T) {
	slide := Slide{Windowing: Windowing{Length: 2, Rate: 4}}
	for i, time := range []float64{0, 0.26, 1.74, 2.01, 60, 60.25, 3} {
		slide.Add(feature.Sample{Time: time})
		require.Len(t, slide.Samples(), []int{1, 2, 3, 3, 1, 2, 1}[i])
	}
}
