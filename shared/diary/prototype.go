package diary

import (
	"math"
	"slices"

	"egolens/shared/vec"
)

const (
	// shareOfCohesion is how alike pictures must be to a prototype, as a share of
	// how alike its own are to each other. Both are measured about the background.
	shareOfCohesion = 0.5
	// fitStep is the rise in cosine that multiplies the odds of a fit by e.
	fitStep = 0.05
)

// How Background weighs events.
const (
	// repeatPower says how alike two events are before one repeats the other. At a
	// cosine of 0.92 it counts as half a repeat, and below 0.7 hardly at all.
	repeatPower = 8
	// priorScenes is how many scenes with a vector of zero join the real ones.
	priorScenes = 3
)

// Prototype describes some pictures by their vectors, which have unit length.
type Prototype struct {
	Mean []float32
	// Cohesion is the mean cosine between two of the pictures, or 0 if that is not known.
	Cohesion float64
}

// Limits are the thresholds of Prototype.Fit that depend on what made the vectors.
type Limits struct {
	// Cosine is the least cosine with the prototype that counts as a fit, once the
	// background has been subtracted from both. A cohesive prototype demands more.
	Cosine float64
	// SameScene, unless it is 0, is the mean cosine with the prototype's pictures
	// from which others fit whatever the background is.
	SameScene float64
}

// NewPrototype describes at least one vector.
func NewPrototype(vectors [][]float32) Prototype {
	n := float64(len(vectors))
	p := Prototype{Mean: make([]float32, len(vectors[0])), Cohesion: 1}
	for _, vector := range vectors {
		vec.AddScaled(p.Mean, float32(1/n), vector)
	}
	if n > 1 {
		// The mean's square is the mean of all n² cosines, of which n are a vector's with itself.
		p.Cohesion = (n*dot(p.Mean, p.Mean) - 1) / (n - 1)
	}
	return p
}

// Background returns what all footage has in common, given the mean vector of
// each of its events, of which there is at least one. Events that repeat a scene
// share one weight, so that the commonest activity does not become the
// background. With few scenes it stays near zero, since they say little of what
// else there is.
func Background(events [][]float32) []float32 {
	lengths := make([]float64, len(events))
	for i, event := range events {
		lengths[i] = length(event)
	}
	background, scenes := make([]float32, len(events[0])), float64(priorScenes)
	for i, event := range events {
		repeats := 1.0
		for j, other := range events {
			if j != i {
				repeats += math.Pow(max(0, dot(event, other)/(lengths[i]*lengths[j])), repeatPower)
			}
		}
		vec.AddScaled(background, float32(1/repeats), event)
		scenes += 1 / repeats
	}
	scale(background, 1/scenes)
	return background
}

// Fit returns, from 0 to 1, how much some pictures resemble the prototype's,
// given their mean vector. From a half upwards they do: they differ from the
// background in the same way.
func (p Prototype) Fit(mean, background []float32, limits Limits) float64 {
	taught, seen := less(p.Mean, background), less(mean, background)
	cosine := dot(taught, seen) / (length(taught) * length(seen))

	// Taking the background from two of the prototype's vectors adds this to their dot product, on average.
	shift := dot(taught, taught) - dot(p.Mean, p.Mean)
	margin := cosine - max(limits.Cosine, shareOfCohesion*(p.Cohesion+shift)/(1+shift))
	if limits.SameScene > 0 {
		margin = max(margin, dot(p.Mean, mean)-limits.SameScene)
	}
	return 1 / (1 + math.Exp(-margin/fitStep))
}

// Rooted returns the signed square roots of a vector's values, scaled to unit
// length. The dot product of two such vectors is their Likeness.
func Rooted(vector []float32) []float32 {
	rooted := make([]float32, len(vector))
	for i, value := range vector {
		rooted[i] = root(value)
	}
	scale(rooted, 1/length(rooted))
	return rooted
}

func dot(a, b []float32) float64 { return float64(vec.Dot(a, b)) }

func less(a, b []float32) []float32 {
	difference := slices.Clone(a)
	vec.AddScaled(difference, -1, b)
	return difference
}
