package model_test

import (
	"bytes"
	"context"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/shared/feature"
	"egolens/shared/model"
	"egolens/shared/model/scoring"
	"egolens/shared/model/sections"
	"egolens/shared/recipes"
	"egolens/shared/timeline"
)

// delayed is a kind of model that pools nothing. A sample's first three values
// are its logits, and its fit has log-odds of 2. In a recording it holds each
// sample back until the next has come, as a model that reads ahead would.
type delayed struct{ held []feature.Sample }

func scoresOf(samples ...feature.Sample) (all []scoring.Scores) {
	for _, s := range samples {
		logits := []float64{float64(s.Vector[0]), float64(s.Vector[1]), float64(s.Vector[2])}
		all = append(all, scoring.Scores{Span: timeline.Span{Start: s.Time, End: s.Time + 1}, Logits: logits, Fit: 2})
	}
	return all
}

func (delayed) Info() scoring.Info {
	return scoring.Info{Kind: "delayed", Views: []feature.Streams{feature.Both}, Window: 1}
}

func (delayed) Clip(clip []feature.Sample, _ scoring.Request) ([]scoring.Scores, error) {
	return scoresOf(clip...), nil
}

func (delayed) Explain([]feature.Sample, int, scoring.Request) (scoring.Explanation, error) {
	return scoring.Explanation{}, scoring.ErrNoShares
}

func (delayed) Live() scoring.Live                          { return immediate{} }
func (delayed) Recording(scoring.Request) scoring.Recording { return &delayed{} }
func (delayed) Prototype(int) []float32                     { return nil }
func (delayed) Encode(*sections.Writer)                     {}

func (d *delayed) Add(samples []feature.Sample) ([]scoring.Scores, error) {
	all := slices.Concat(d.held, samples)
	d.held = all[len(all)-1:]
	return scoresOf(all[:len(all)-1]...), nil
}

func (d *delayed) Finish() ([]scoring.Scores, error) { return scoresOf(d.held...), nil }

type immediate struct{}

func (immediate) Add(sample feature.Sample, _ scoring.Request) (scoring.Scores, error) {
	return scoresOf(sample)[0], nil
}

func (immediate) Window() []feature.Sample { return nil }

func TestANewKindIsSavedRelabelledAndViewedWithoutItsHelp(t *testing.T) {
	model.AddKind(t, "delayed", scoring.Kind{Decode: func(context.Context, scoring.File) (scoring.Scorer, error) { return delayed{}, nil }})
	r := with(smallVideo(), func(r *recipes.Recipe) { r.Rate = 1 })
	samples := make([]feature.Sample, 9) // three seconds of each class
	for i := range samples {
		samples[i] = feature.Sample{Time: float64(i), Vector: make([]float32, r.Spec.Len())}
		samples[i].Vector[i/3] = 5
	}
	names := map[string]string{"a": "move", "b": "move", "c": ""}
	m := model.New(r, []string{"a", "b", "c"}, delayed{}).Relabel(func(old string) string { return names[old] })
	m, err := model.Decode(t.Context(), bytes.NewReader(encoded(t, m.Viewed(model.View{Streams: feature.Motion, Sensitivity: -1}))), nil)
	require.NoError(t, err)
	require.Equal(t, model.View{Sensitivity: -1}, m.View)

	requireEpisodes(t, recorded(t, m, samples).Episodes(), 0, episode("move", 0, 6), episode("", 6, 9))
	require.Equal(t, "move", classify(t, m, samples[:6], model.View{}).Label())
	answer, err := m.Live().Add(samples[0], m.View)
	require.NoError(t, err)
	require.InDelta(t, 0.002473, answer.Fit, 1e-6, "the logistic of 2 − 8")
}
