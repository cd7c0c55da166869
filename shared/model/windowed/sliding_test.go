package windowed

import (
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/shared/feature"
	"egolens/shared/model/pooled"
	"egolens/shared/model/scoring"
	"egolens/shared/recipes"
	"egolens/shared/timeline"
)

// undecided gives two classes the same score.
type undecided struct{ Classifier }

func (undecided) Scores([]*pooled.Row) ([][]float64, error) { return [][]float64{{0, 0}}, nil }

func TestARecordingIsScoredFourTimesAWindowAndKeepsOnlyOne(t *testing.T) {
	s := &Scorer{Recipe: recipes.DefaultVideo(), Window: 2}
	s.Windows = &RowScorer{Classifiers: []*Calibrated{{Classifier: undecided{}, Streams: feature.Both}}}
	r := &recording{slider: s.slider(), request: scoring.Request{SkipFit: true}, slide: s.slider().emptyWindow()}
	var spans []timeline.Span
	note := func(settled []scoring.Scores, err error) {
		require.NoError(t, err)
		for _, scores := range settled {
			spans = append(spans, scores.Span)
		}
	}
	for i := range 13 {
		note(r.Add([]feature.Sample{{Time: float64(i) / 4, Vector: make([]float32, s.Recipe.Spec.Len())}}))
	}
	note(r.Finish())
	require.Equal(t, []timeline.Span{{End: 2}, {Start: 0.5, End: 2.5}, {Start: 1, End: 3}, {Start: 1.25, End: 3.25}}, spans)
	require.Len(t, r.slide.Samples(), 8)
}
