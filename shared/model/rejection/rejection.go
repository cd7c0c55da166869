// Package rejection tells when a row is "none of these". A classifier cannot do
// that alone, because it only compares the activities with each other. So a row
// must also resemble the examples of the activity that it is given.
package rejection

import (
	"math"
	"slices"

	"egolens/shared/feature"
	"egolens/shared/model/calibration"
	"egolens/shared/model/pooled"
	"egolens/shared/model/trainset"
	"egolens/shared/vec"
)

// An activity's limit is the lowest of three, which follow from the similarities
// of its own held-out rows.
const (
	limitOfMedian = 0.78 // this share of their median
	limitSlack    = 0.04 // this far below 95% of them
	// highestLimit leaves room for other people and other light after takes that
	// were all much alike.
	highestLimit = 0.66
	// Levelled frames keep about this much of their look in a tenth of the light, and other scenes reach about 0.35.
	highestLevelledAppearance = 0.5
	// Levelled flow is the same in any light, and 19 of 20 visitors' windows are this much like one teacher's.
	highestLevelledMotion = 0.75
)

// singleTakeMotion is how far the limit of a single take's levelled motion lies from the other activities towards the take itself.
const singleTakeMotion = 0.4

// A similarity, a contrast or a score that is higher by this much multiplies the odds of a fit by e.
const (
	similarityStep = 0.025
	contrastStep   = 0.04
	scoreStep      = 0.1
)

// Prototypes has a prototype for each activity and stream.
type Prototypes [][2]Prototype

// Prototype is what the examples of one activity are like in one stream.
type Prototype struct {
	// Sketch is the mean of the rows' sketches, scaled to unit length. It is
	// zero where no row has the stream.
	Sketch []float32 `json:"-"`
	// Limit is the similarity to Sketch below which a row is something else.
	Limit float64 `json:"limit"`
	// Contrast is nil but for the motion of an activity that several people have shown.
	Contrast *Contrast `json:"contrast,omitempty"`
}

// Fit returns scoring.Scores.Fit for a sketched row, to which a classifier of
// these streams gave these scores. The top score must reach the threshold, unless
// that is nil, and each stream must reach its prototype's limits. Whichever does
// so by the least decides.
func (p Prototypes) Fit(row *pooled.Row, streams feature.Streams, scores []float64, threshold *float64) float64 {
	top, logOdds := slices.Max(scores), math.Inf(1)
	if threshold != nil {
		logOdds = (top - *threshold) / scoreStep
	}
	for s, prototype := range p[max(slices.Index(scores, top), 0)] {
		if !pooled.Has(streams, s) || row.Sketches[s] == nil {
			continue
		}
		logOdds = min(logOdds, LogOdds(float64(vec.Dot(row.Sketches[s], prototype.Sketch)), prototype.Limit))
		if c := prototype.Contrast; c != nil {
			logOdds = min(logOdds, (float64(vec.Dot(row.Sketches[s], c.Weights))-c.Limit)/contrastStep)
		}
	}
	return logOdds
}

// Learn returns the prototypes of a set of sketched rows.
func Learn(set *trainset.Set) Prototypes {
	p := make(Prototypes, len(set.Activities))
	for a, contrast := range learnContrasts(set) {
		for s := range p[a] {
			if pooled.Has(set.Recipe.Spec.Streams, s) {
				p[a][s] = learnOne(set, a, s)
			}
		}
		p[a][pooled.Motion].Contrast = contrast
	}
	return p
}

func learnOne(set *trainset.Set, activity, s int) Prototype {
	var own, others []*trainset.Entry
	for i, e := range set.Entries {
		switch {
		case e.Sketches[s] == nil:
		case set.Labels[i] == activity:
			own = append(own, e)
		default:
			others = append(others, e)
		}
	}
	total := sumSketches(own, s, pooled.SketchLen(pooled.Len(set.Recipe, s)))
	p := Prototype{Sketch: slices.Clone(total), Limit: -1}
	if len(own) == 0 {
		return p
	}
	vec.Normalise(1, p.Sketch)

	// Each group, or else each take, is compared with the mean of the rest.
	parts := trainset.Partition(own, (*trainset.Entry).Group)
	if len(parts) < 2 {
		parts = trainset.Partition(own, (*trainset.Entry).Take)
	}
	var similar []float64
	for _, part := range parts {
		rest := slices.Clone(total)
		if len(parts) > 1 {
			vec.AddScaled(rest, -1, sumSketches(part, s, len(total)))
		}
		vec.Normalise(1, rest)
		similar = append(similar, similarities(part, s, rest)...)
	}
	highest, rise := highestLimit, 0.0
	switch spec := set.Recipe.Spec; {
	case s == pooled.Appearance && spec.Levelled:
		highest = highestLevelledAppearance
	case s == pooled.Motion && spec.Flow.Levelled:
		highest, rise = highestLevelledMotion, singleTakeMotion
	}
	p.Limit = Limit(similar, highest)
	if len(parts) < 2 && len(others) > 0 {
		// A single take does not show how much the next will differ. So the next
		// need only be about as similar as the other activities' rows are.
		usual := calibration.Quantile(similarities(others, s, p.Sketch), 0.5)
		p.Limit = min(p.Limit, usual+rise*(1-usual))
	}
	return p
}

// Limit returns the similarity below which footage is something else, from
// the similarities of held-out examples. It is at most highest.
func Limit(similar []float64, highest float64) float64 {
	return min(limitOfMedian*calibration.Quantile(similar, 0.5), calibration.Quantile(similar, 0.05)-limitSlack, highest)
}

// LogOdds turns a similarity and its limit into a scoring.Scores.Fit.
func LogOdds(similarity, limit float64) float64 { return (similarity - limit) / similarityStep }

func sumSketches(entries []*trainset.Entry, s, length int) []float32 {
	sum := make([]float32, length)
	for _, e := range entries {
		vec.AddScaled(sum, 1, e.Sketches[s])
	}
	return sum
}

func similarities(entries []*trainset.Entry, s int, sketch []float32) []float64 {
	values := make([]float64, len(entries))
	for i, e := range entries {
		values[i] = float64(vec.Dot(e.Sketches[s], sketch))
	}
	return values
}
