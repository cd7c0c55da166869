package propose

import (
	"math"
	"slices"

	"egolens/shared/diary"
	"egolens/shared/timeline"
	"egolens/shared/vec"
)

var (
	// maxWitnesses is how many independent pictures a part is worth at most. Its
	// pictures show one scene, so a model tends to make the same mistake on all of them.
	maxWitnesses = 2.0
	// sceneWidth is the distance, as 1 - cosine of their mean vectors, at which two parts count
	// as the same scene with a weight of 1/e. At twice that they hardly count at all.
	sceneWidth = 0.05
	// novelty is the weight, in parts that look the same, of the chance that a part has an activity of its own.
	novelty   = 0.5
	centring  = 0.0
	adjacency = 1.0
	// reach is how many parts on each side one is compared with, which keeps the time linear.
	reach  = 100
	rounds = 3
)

// part is some of an event, with one activity or none.
type part struct {
	diary.Span
	// scene is the direction of its pictures' mean vector, and blank the share of them that show nothing.
	scene []float32
	blank float64
	// evidence is the log-likelihood of each activity, and fit that of any as in timeline.Answer.
	evidence []float64
	fit      float64
}

func newPart(span diary.Span, activities []string, pictures []picture, answers []timeline.Answer) part {
	n, blend := float64(len(pictures)), timeline.Blend(answers)
	p := part{Span: span, scene: make([]float32, len(pictures[0].vector)), evidence: make([]float64, len(activities)), fit: blend.Fit}
	for _, picture := range pictures {
		vec.AddScaled(p.scene, 1, picture.vector)
		p.blank += picture.blank / n
	}
	vec.Normalise(1, p.scene)
	witnesses := maxWitnesses * n / (n + maxWitnesses - 1)
	for _, guess := range blend.Top {
		a, _ := slices.BinarySearch(activities, guess.Label)
		p.evidence[a] = witnesses * math.Log(guess.Confidence)
	}
	return p
}

// tie is how strongly a part is expected to share another's activity.
type tie struct {
	to     int
	weight float64
}

// tiesOf ties a part to those that show the same scene and, as far as it shows
// nothing, to those that it touches in time.
func tiesOf(parts []part, i int) (ties []tie) {
	p := parts[i]
	for j := max(0, i-reach); j < min(len(parts), i+reach+1); j++ {
		distance := (1 - float64(vec.Dot(p.scene, parts[j].scene))) / sceneWidth
		weight := math.Exp(-distance * distance)
		if p.Start == parts[j].End || p.End == parts[j].Start {
			weight += adjacency * p.blank
		}
		if j != i && weight > 0.01 {
			ties = append(ties, tie{j, weight})
		}
	}
	return ties
}

// agree returns an answer for each part, given all of them.
func agree(activities []string, parts []part) []timeline.Answer {
	ties, beliefs := make([][]tie, len(parts)), make([][]float64, len(parts))
	bg, scenes := make([]float64, len(activities)), 10.0
	for i := range parts {
		ties[i] = tiesOf(parts, i)
		w := 1.0
		for _, t := range ties[i] {
			w += t.weight
		}
		for a := range bg {
			bg[a] += parts[i].evidence[a] / w
		}
		scenes += 1 / w
	}
	for i, p := range parts {
		for a := range bg {
			p.evidence[a] -= centring * bg[a] / scenes
		}
		beliefs[i] = softmax(p.evidence)
	}
	for range rounds {
		before := slices.Clone(beliefs)
		for i, p := range parts {
			logits := slices.Clone(p.evidence)
			for a := range logits {
				prior := novelty / float64(len(activities))
				for _, t := range ties[i] {
					prior += t.weight * parts[t.to].fit * before[t.to][a]
				}
				logits[a] += math.Log(prior)
			}
			beliefs[i] = softmax(logits)
		}
	}
	answers := make([]timeline.Answer, len(parts))
	for i, p := range parts {
		fit, total := p.fit, 1.0
		for _, t := range ties[i] {
			fit, total = fit+t.weight*parts[t.to].fit, total+t.weight
		}
		logs := slices.Clone(beliefs[i])
		for a := range logs {
			logs[a] = math.Log(logs[a])
		}
		answers[i] = timeline.Answer{Top: timeline.Rank(activities, logs, 1), Fit: fit / total}
	}
	return answers
}

func softmax(logits []float64) []float64 {
	shares, most, total := make([]float64, len(logits)), slices.Max(logits), 0.0
	for i, logit := range logits {
		shares[i] = math.Exp(logit - most)
		total += shares[i]
	}
	for i := range shares {
		shares[i] /= total
	}
	return shares
}
