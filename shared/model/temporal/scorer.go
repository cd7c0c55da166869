package temporal

import (
	"slices"

	"egolens/shared/feature"
	"egolens/shared/model/scoring"
	"egolens/shared/recipes"
	"egolens/shared/timeline"
	"egolens/shared/vec"
)

const (
	// evidenceWeight is what a unit of time with a decision value of 1 counts in
	// the decoder, against the grammar's log-probabilities.
	evidenceWeight = 5
	// decodedMargin is the logits by which the decoder's class is put ahead, where the sample alone favours another.
	decodedMargin = 0.05
)

// Scorer is a scoring.Scorer. Inside it, no activity is a class after the activities'.
type Scorer struct {
	recipe recipes.Recipe
	// Unit and Relative are as in a layout.
	Unit     int  `json:"unit"`
	Relative bool `json:"relative"`
	// Sharpness is the factor that turns decision values into logits.
	Sharpness float64 `json:"sharpness"`
	Grammar   grammar `json:"grammar"`
	lasts     [][]float64
	// classifiers are for recordings, and for live footage.
	classifiers [2]classifier
}

// classifier has an SVM for each class. Those are linear, so each sample is
// multiplied with the planes once, and the blocks' means are taken of the products.
type classifier struct {
	layout
	// planes are by block, and within that by class.
	planes [][]float32
	biases []float32
}

func (c classifier) add(products *series, spec feature.Spec, vector []float32) {
	vector, own := rooted(spec, vector), make([]float32, len(c.planes))
	for i, plane := range c.planes {
		own[i] = vec.Dot(plane, vector)
	}
	products.add(own)
}

// decide returns sample t's decision values, and forgets what no later sample needs.
func (c classifier) decide(products *series, t int) []float64 {
	sums := slices.Clone(c.biases)
	for k, b := range c.blocks() {
		c.addBlock(sums, products, t, b, k*len(sums))
	}
	before, _ := c.reach()
	products.forget(t - before)
	values := make([]float64, len(sums))
	for class, sum := range sums {
		values[class] = float64(sum)
	}
	return values
}

// scores turns a sample's decision values into scores in which a class is ahead.
func (s *Scorer) scores(span timeline.Span, values []float64, class int) scoring.Scores {
	logits, none := make([]float64, len(values)), len(values)-1
	for c, value := range values {
		logits[c] = s.Sharpness * value
	}
	out := scoring.Scores{Span: span, Logits: logits[:none], Fit: vec.LogSumExp(logits[:none]) - logits[none]}
	if class == none {
		out.Fit = min(out.Fit, -decodedMargin)
		return out
	}
	if out.Fit = max(out.Fit, decodedMargin); vec.ArgMax(out.Logits) != class {
		out.Logits[class] = slices.Max(out.Logits) + decodedMargin
	}
	return out
}

// Info gives no window, since each sample is scored.
func (s *Scorer) Info() scoring.Info {
	return scoring.Info{Kind: KindName, Views: []feature.Streams{s.recipe.Spec.Streams}}
}

// Clip scores each sample, as in a recording.
func (s *Scorer) Clip(clip []feature.Sample, r scoring.Request) ([]scoring.Scores, error) {
	recording := s.Recording(r)
	settled, err := recording.Add(clip)
	if err != nil {
		return nil, err
	}
	rest, err := recording.Finish()
	return append(settled, rest...), err
}

// Explain returns scoring.ErrNoShares.
func (*Scorer) Explain([]feature.Sample, int, scoring.Request) (scoring.Explanation, error) {
	return scoring.Explanation{}, scoring.ErrNoShares
}

// Prototype returns nil, because the model has learnt what no activity looks like.
func (*Scorer) Prototype(int) []float32 { return nil }
