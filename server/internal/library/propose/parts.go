package propose

import (
	"math"
	"slices"

	"egolens/shared/diary"
	"egolens/shared/timeline"
	"egolens/shared/vec"
)

const (
	// maxWitnesses is how many independent pictures a part is worth at most. Its
	// pictures show one scene, so a model tends to make the same mistake on all of them.
	maxWitnesses = 2
	// sceneWidth is the distance, as 1 − the cosine of their mean vectors, at which two parts
	// count as the same scene with a weight of 1/e. At twice that they hardly count at all.
	sceneWidth = 0.05
	// novelty is α in the equation of agree: the weight of the chance that a part has an activity of its own.
	novelty = 0.5
	// A part is compared with reach others on each side, which keeps the time linear. Weaker ties than leastTie are dropped.
	reach    = 100
	leastTie = 0.01
	rounds   = 3
)

// part is an event, or some of one, that has one activity or none.
type part struct {
	diary.Span
	// scene is the direction of its pictures' mean vector, and blank the share of them that show nothing.
	scene []float32
	blank float64
	// evidence has the log-likelihood of each activity, and fit is as in timeline.Answer.
	evidence []float64
	fit      float64
}

// newPart takes at least one picture, each with its answer. The activities are sorted.
func newPart(span diary.Span, activities []string, pictures []picture, answers []timeline.Answer) part {
	n, blend := float64(len(pictures)), timeline.Blend(answers)
	p := part{Span: span, scene: make([]float32, len(pictures[0].vector)), evidence: byActivity(activities, blend.Top), fit: blend.Fit}
	for _, picture := range pictures {
		vec.AddScaled(p.scene, 1, picture.vector)
		p.blank += picture.blank / n
	}
	vec.Normalise(1, p.scene)
	witnesses := maxWitnesses * n / (n + maxWitnesses - 1)
	for a, confidence := range p.evidence {
		p.evidence[a] = witnesses * math.Log(confidence)
	}
	return p
}

// tie is how strongly a part is expected to share another's activity.
type tie struct {
	to     int
	weight float64
}

// tiesOf ties a part to those that show the same scene and, as far as it shows
// nothing, to the two that it touches in time.
func tiesOf(parts []part, i int) (ties []tie) {
	p := parts[i]
	for j := max(0, i-reach); j < min(len(parts), i+reach+1); j++ {
		distance := (1 - float64(vec.Dot(p.scene, parts[j].scene))) / sceneWidth
		weight := math.Exp(-distance * distance)
		if p.Start == parts[j].End || p.End == parts[j].Start {
			weight += p.blank / 2
		}
		if j != i && weight > leastTie {
			ties = append(ties, tie{j, weight})
		}
	}
	return ties
}

// agree returns an answer for each of a recording's parts, given all of them. With K
// activities, the ties w and the fits f, it repeats for a few rounds
//
//	pᵢ(a) ∝ exp(evidenceᵢ(a)) × (α/K + Σⱼ wᵢⱼ fⱼ pⱼ(a)).
//
// The second factor is the prior of a distance-dependent Chinese restaurant process (Blei and
// Frazier, 2011). It settles close calls, so that a day of one activity stays whole, but cannot
// overrule clear evidence. Subtracting the recording's mean vector would split such a day.
func agree(activities []string, parts []part) []timeline.Answer {
	ties, answers := make([][]tie, len(parts)), make([]timeline.Answer, len(parts))
	for i, p := range parts {
		ties[i] = tiesOf(parts, i)
		fit, total := p.fit, 1.0
		for _, t := range ties[i] {
			fit, total = fit+t.weight*parts[t.to].fit, total+t.weight
		}
		answers[i] = timeline.Answer{Top: timeline.Rank(activities, p.evidence, 1), Fit: fit / total}
	}
	beliefs := make([][]float64, len(parts))
	for range rounds {
		for i, answer := range answers {
			beliefs[i] = byActivity(activities, answer.Top)
		}
		for i, p := range parts {
			logits := slices.Clone(p.evidence)
			for a := range logits {
				prior := novelty / float64(len(activities))
				for _, t := range ties[i] {
					prior += t.weight * parts[t.to].fit * beliefs[t.to][a]
				}
				logits[a] += math.Log(prior)
			}
			answers[i].Top = timeline.Rank(activities, logits, 1)
		}
	}
	return answers
}

// byActivity returns the guesses' confidences in the order of the sorted activities.
func byActivity(activities []string, guesses []timeline.Guess) []float64 {
	confidences := make([]float64, len(activities))
	for _, guess := range guesses {
		a, _ := slices.BinarySearch(activities, guess.Label)
		confidences[a] = guess.Confidence
	}
	return confidences
}
