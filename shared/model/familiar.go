package model

import (
	"math"
	"math/bits"
	"slices"

	"egolens/shared/feature"
	"egolens/shared/svm"
)

// How an activity's limit follows from its held-out rows' similarities.
const (
	limitOfMedian = 0.78 // at most this part of their median
	limitSlack    = 0.04 // and this far below nearly all of them
	// highestLimit allows for other people and other light where all takes
	// are much alike.
	highestLimit = 0.66
)

// familiar knows, by activity and stream, what its examples are like. An SVM
// cannot tell that: it only compares the activities with each other.
type familiar [][2]prototype

type prototype struct {
	// sketch is the mean of the rows' sketches, scaled to unit length. It is
	// zero where no row has the stream.
	sketch []float32
	// Limit is the similarity to sketch below which a row is something else.
	Limit float64 `json:"limit"`
}

// sketchLen is short enough that a sketch never gives its vector back, even
// for an activity with one example.
func sketchLen(vectorLen int) int { return min((vectorLen+3)/4, 2048) }

// sketch folds a vector, less its own mean, into a shorter one of unit length.
// The dot product of two sketches estimates the vectors' correlation.
func sketch(vector []float32) []float32 {
	if vector == nil {
		return nil
	}
	var sum float64
	for _, value := range vector {
		sum += float64(value)
	}
	mean, out := float32(sum/float64(len(vector))), make([]float32, sketchLen(len(vector)))
	for i, value := range vector {
		// Each value goes to a place and gets a sign that look random.
		hash := uint64(i+1) * 0x9e3779b97f4a7c15
		hash = (hash ^ hash>>32) * 0xd6e8feb86659fd93
		place, rest := bits.Mul32(uint32(hash>>32), uint32(len(out)))
		out[place] += float32(int32(rest>>30&2)-1) * (value - mean)
	}
	resize(1, out)
	return out
}

func (l *lesson) familiar() familiar {
	f := make(familiar, len(l.activities))
	for a := range f {
		for s := range f[a] {
			if has(l.recipe.Spec.Streams, s) {
				f[a][s] = l.prototype(a, s)
			}
		}
	}
	return f
}

func (l *lesson) prototype(activity, s int) prototype {
	var own, others []*entry
	for i, e := range l.entries {
		switch {
		case e.sketches[s] == nil:
		case l.labels[i] == activity:
			own = append(own, e)
		default:
			others = append(others, e)
		}
	}
	total := sumSketches(own, s, sketchLen(l.recipe.rowLen()))
	p := prototype{sketch: slices.Clone(total), Limit: -1}
	if len(own) == 0 {
		return p
	}
	resize(1, p.sketch)

	parts := partition(own, groupOf)
	if len(parts) < 2 {
		parts = partition(own, takeOf)
	}
	var similar []float64
	for _, part := range parts {
		rest := slices.Clone(total)
		if len(parts) > 1 {
			svm.AddScaled(rest, -1, sumSketches(part, s, len(total)))
		}
		resize(1, rest)
		similar = append(similar, similarities(part, s, rest)...)
	}
	p.Limit = min(limitOfMedian*quantile(similar, 0.5), quantile(similar, 0.05)-limitSlack, highestLimit)
	if len(parts) < 2 && len(others) > 0 {
		// One take says little about the next. Ask no more of that than of
		// the other activities' rows.
		p.Limit = min(p.Limit, quantile(similarities(others, s, p.sketch), 0.5))
	}
	return p
}

func sumSketches(entries []*entry, s, length int) []float32 {
	sum := make([]float32, length)
	for _, e := range entries {
		svm.AddScaled(sum, 1, e.sketches[s])
	}
	return sum
}

func similarities(entries []*entry, s int, sketch []float32) []float64 {
	values := make([]float64, len(entries))
	for i, e := range entries {
		values[i] = float64(svm.Dot(e.sketches[s], sketch))
	}
	return values
}

// partition returns the entries of each unit, in order of first use.
func partition(entries []*entry, unitOf func(*entry) unit) [][]*entry {
	var parts [][]*entry
	place := map[unit]int{}
	for _, e := range entries {
		if _, seen := place[unitOf(e)]; !seen {
			place[unitOf(e)], parts = len(parts), append(parts, nil)
		}
		parts[place[unitOf(e)]] = append(parts[place[unitOf(e)]], e)
	}
	return parts
}

// The change of similarity, and of score, that multiplies the odds of a fit by
// e, and the log-odds that the full range of View.Sensitivity adds each way.
const (
	similarityStep = 0.025
	scoreStep      = 0.1
	sensitivityArm = 8
)

// fit returns Moment.Fit for a row that a judge gave this top activity and
// score. The weakest sign decides.
func (f familiar) fit(j *judge, r *row, activity int, score, sensitivity float64) float64 {
	if sensitivity >= 1 {
		return 1
	}
	logOdds := math.Inf(1)
	if j.Doubt != nil {
		logOdds = (score - *j.Doubt) / scoreStep
	}
	for s, p := range f[activity] {
		if has(j.Streams, s) && r.sketches[s] != nil {
			logOdds = min(logOdds, (float64(svm.Dot(r.sketches[s], p.sketch))-p.Limit)/similarityStep)
		}
	}
	return 1 / (1 + math.Exp(-logOdds-sensitivityArm*sensitivity))
}

// Prototypes returns what an activity's examples look like: the direction of
// their mean Sketch, for each class of that name. It returns none if the model
// does not judge by appearance.
func (m *Model) Prototypes(activity string) (sketches [][]float32) {
	if !m.Recipe.Spec.Streams.HasAppearance() || m.View.Streams == feature.Motion {
		return nil
	}
	for class, name := range m.classes {
		if name == activity {
			sketches = append(sketches, slices.Clone(m.windows.Familiar[class][0].sketch))
		}
	}
	return sketches
}

// Sketch returns what a photo or a window looks like, as a vector of unit
// length to compare with Prototypes.
func (m *Model) Sketch(window []feature.Sample) ([]float32, error) {
	if err := m.Recipe.check(window); err != nil {
		return nil, err
	}
	return sketch(m.Recipe.row(window).vectors[0]), nil
}
