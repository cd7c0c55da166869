package temporal

import (
	"math"
	"slices"

	"egolens/shared/feature"
	"egolens/shared/model/rejection"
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
	Look      look    `json:"look"`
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

// add appends a sample's products with a classifier's planes, and then its similarity to the look.
func (s *Scorer) add(products *series, c classifier, vector []float32) {
	vector, own := rooted(s.recipe.Spec, vector), make([]float32, len(c.planes), len(c.planes)+1)
	for i, plane := range c.planes {
		own[i] = vec.Dot(plane, vector)
	}
	products.add(append(own, s.Look.similarity(sketchOf(s.recipe.Spec, vector))))
}

// decision is what a classifier makes of one sample.
type decision struct {
	values     []float64 // the decision value of each class
	similarity float64   // to the look
}

// decide scores sample t, and forgets what no later sample needs.
func (c classifier) decide(products *series, t int) decision {
	sums, similarity := slices.Clone(c.biases), []float32{0}
	for k, b := range c.blocks() {
		c.addBlock(sums, products, t, b, k*len(sums))
	}
	before, after := c.reach()
	products.addMean(similarity, 1, t-lookReach*c.Unit, t+min(lookReach*c.Unit, after), len(c.planes))
	products.forget(t - before)
	d := decision{make([]float64, len(sums)), float64(similarity[0])}
	for class, sum := range sums {
		d.values[class] = float64(sum)
	}
	return d
}

// scores turns a decision into scores in which a class is ahead.
func (s *Scorer) scores(span timeline.Span, d decision, class int) scoring.Scores {
	logits, none := make([]float64, len(d.values)), len(d.values)-1
	for c, value := range d.values {
		logits[c] = s.Sharpness * value
	}
	out := scoring.Scores{Span: span, Logits: logits[:none], Fit: rejection.LogOdds(d.similarity, s.Look.Limit)}
	idle := logits[none] - vec.LogSumExp(out.Logits)
	if class == none {
		idle = max(idle, decodedMargin)
	} else if idle = min(idle, -decodedMargin); vec.ArgMax(out.Logits) != class {
		out.Logits[class] = slices.Max(out.Logits) + decodedMargin
	}
	out.Idle = 1 / (1 + math.Exp(-idle))
	return out
}

// Info gives no window, since each sample is scored.
func (s *Scorer) Info() scoring.Info {
	return scoring.Info{Kind: KindName, Views: []feature.Streams{s.recipe.Spec.Streams}, KnowsIdle: true}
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

// Prototype returns nil, because the look is of single samples and not of pooled rows.
func (*Scorer) Prototype(int) []float32 { return nil }
