package words

import (
	"math"
	"slices"
	"sync"

	"egolens/shared/vec"
)

const (
	// sharpness turns a dot product into a logit. At the network's own factor of
	// 112, its answers on first-person footage are surer than they are right.
	sharpness = 95
	// vagueness is the share of a sense's match with a generic caption that is held
	// against it. A vague phrase matches every picture a little.
	vagueness = 0.2
)

// concept is a meaning that is ready to score pictures.
type concept struct {
	senses [][]float32
	// Offsets has what is taken from each sense's dot product.
	Offsets []float32 `json:"offsets"`
}

// newConcept gives an activity without words the generic caption as its one sense.
func newConcept(m Meaning) concept {
	c := concept{senses: m.Senses}
	if len(c.senses) == 0 {
		c.senses = [][]float32{generic()}
	}
	for _, sense := range c.senses {
		c.Offsets = append(c.Offsets, vagueness*vec.Dot(sense, generic()))
	}
	return c
}

// logit says how well a picture shows the concept. A picture need match only
// one sense, and having more of them gives no advantage.
func (c concept) logit(picture []float32) float64 {
	logits := make([]float64, len(c.senses))
	for i, sense := range c.senses {
		logits[i] = sharpness * float64(vec.Dot(picture, sense)-c.Offsets[i])
	}
	return vec.LogSumExp(logits) - math.Log(float64(len(logits)))
}

// gist is the direction in which the concept differs from a generic caption. The
// dot product of two gists is near 1 for synonyms, and near 0 for unrelated things.
func (c concept) gist() []float32 {
	gist := vec.Mean(c.senses)
	vec.AddScaled(gist, -1, generic())
	vec.Normalise(1, gist)
	return gist
}

func logitsOf(concepts []concept, picture []float32) []float64 {
	logits := make([]float64, len(concepts))
	for i, c := range concepts {
		logits[i] = c.logit(picture)
	}
	return logits
}

// everydayConcepts is shared, and must not be changed.
var everydayConcepts = sync.OnceValue(func() (all []concept) {
	for _, m := range everyday() {
		all = append(all, newConcept(m))
	}
	return all
})

var blankConcepts = sync.OnceValue(func() []concept {
	return []concept{newConcept(meaningOf(unseen, nil)), newConcept(meaningOf(overhead, nil))}
})

// Blank returns the probability that a picture shows only sky, a ceiling, a wall,
// darkness or a blur, and nothing of any everyday activity.
func Blank(picture []float32) float64 {
	return logistic(slices.Max(logitsOf(blankConcepts(), picture)) - slices.Max(logitsOf(everydayConcepts(), picture)))
}

func logistic(logOdds float64) float64 { return 1 / (1 + math.Exp(-logOdds)) }
