package windowed

import (
	"slices"

	"egolens/shared/feature"
	"egolens/shared/model/pooled"
	"egolens/shared/model/rejection"
	"egolens/shared/model/scoring"
	"egolens/shared/model/sections"
	"egolens/shared/recipes"
)

// Classifier turns pooled rows into uncalibrated scores.
type Classifier interface {
	// Scores returns each row's score for each class.
	Scores(rows []*pooled.Row) ([][]float64, error)
	// Explain and Encode are as in scoring.Scorer.
	Explain(row *pooled.Row, class int) (scoring.Explanation, error)
	Encode(w *sections.Writer)
}

// Calibrated is a classifier together with what its scores mean.
type Calibrated struct {
	Classifier Classifier `json:"-"`
	// Streams are those that the classifier reads.
	Streams feature.Streams `json:"streams"`
	scoring.Choice
	// Sharpness is the factor that turns scores into logits.
	Sharpness float64 `json:"sharpness"`
	// Threshold, unless nil, is the top score below which the answer is "none of these".
	Threshold *float64 `json:"doubt,omitempty"`
}

// Calibrate turns the classifier's scores for a row into a scorer's. With nil
// prototypes it leaves out the fit, and the row needs no sketches.
func (c *Calibrated) Calibrate(row *pooled.Row, scores []float64, prototypes rejection.Prototypes) scoring.Scores {
	out, top := scoring.Scores{Span: row.Span, Logits: make([]float64, len(scores))}, slices.Max(scores)
	for class, score := range scores {
		out.Logits[class] = c.Sharpness * (score - top)
	}
	if prototypes != nil {
		out.Fit = prototypes.Fit(row, c.Streams, scores, c.Threshold)
	}
	return out
}

// RowScorer is all that was learnt from rows of one length: clips or windows.
type RowScorer struct {
	// Classifiers has one for each view, the recipe's own first.
	Classifiers []*Calibrated        `json:"judges"`
	Prototypes  rejection.Prototypes `json:"familiar"`
}

func (s *RowScorer) classifier(streams feature.Streams) *Calibrated {
	return s.Classifiers[slices.IndexFunc(s.Classifiers, func(c *Calibrated) bool { return c.Streams == streams })]
}

// Views returns the choices of streams that a recipe trains a classifier for, its own first.
func Views(r recipes.Recipe) []feature.Streams {
	if r.Spec.Streams == feature.Both && r.Classifier == recipes.SVM {
		return []feature.Streams{feature.Both, feature.Appearance, feature.Motion}
	}
	return []feature.Streams{r.Spec.Streams}
}

// ViewFor returns the one of Views that a row is scored by: appearance for a
// photo, and the wanted streams for video. Failing that, it is the recipe's own.
func ViewFor(r recipes.Recipe, row *pooled.Row, wanted feature.Streams) feature.Streams {
	if row.Vectors[pooled.Motion] == nil {
		wanted = feature.Appearance
	}
	if slices.Contains(Views(r), wanted) {
		return wanted
	}
	return r.Spec.Streams
}
