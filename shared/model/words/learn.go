package words

import (
	"context"
	"maps"
	"math"
	"slices"

	"egolens/shared/model/calibration"
	"egolens/shared/model/pooled"
	"egolens/shared/model/trainset"
	"egolens/shared/model/windowed"
	"egolens/shared/parallel"
	"egolens/shared/vec"
)

const (
	// sameMeaning is the kinship from which an everyday activity is one of the model's own, and no rival.
	sameMeaning = 0.9
	// A lead is that on this share of an activity's examples, and leadMargin logits more.
	leadQuantile = 0.9
	leadMargin   = 1
	// Where more than mostAhead classes led, the margin grows so that together they weigh as that many.
	mostAhead = 4
	// A lesson's Limit lies limitSlack below the median similarity of its takes to
	// each other, or below usualSimilarity, which is that of a second take after a first.
	limitSlack      = 0.16
	usualSimilarity = 0.9
	// maxLessonRows bounds the rows that leads and limits are measured on.
	maxLessonRows = 1000
)

// Learn returns the classes, which are the meanings' activities and the set's
// in sorted order, and their scorer. The set may be empty. motion is nil, or an
// SVM that was trained on the same set. The caller sets the scorer's lengths.
func Learn(ctx context.Context, meanings []Meaning, set *trainset.Set, motion *windowed.Scorer) ([]string, *Scorer, error) {
	byActivity := map[string]Meaning{}
	for _, activity := range set.Activities {
		byActivity[activity] = Meaning{}
	}
	for _, m := range meanings {
		byActivity[m.Activity] = Meaning{Senses: slices.Concat(byActivity[m.Activity].Senses, m.Senses)}
	}
	classes := slices.Sorted(maps.Keys(byActivity))
	s := &Scorer{recipe: set.Recipe, motion: motion}
	for _, activity := range classes {
		s.Concepts = append(s.Concepts, newConcept(byActivity[activity]))
	}
	s.addRivals()
	for _, m := range meanings {
		if class, _ := slices.BinarySearch(classes, m.Activity); m.Narrow {
			clear(s.Kinship[class])
		}
	}
	if len(set.Entries) == 0 {
		return classes, s, nil
	}

	var taught []concept
	for _, activity := range set.Activities {
		class, _ := slices.BinarySearch(classes, activity)
		s.Lessons, taught = append(s.Lessons, lesson{Class: class}), append(taught, s.Concepts[class])
	}
	weights, biases, err := regress(ctx, set, taught)
	if err != nil {
		return nil, nil, err
	}
	sample := set.Thinned(maxLessonRows)
	return classes, s, parallel.For(len(s.Lessons), func(a int) error {
		var own []*trainset.Entry
		for i, e := range sample.Entries {
			if sample.Labels[i] == a {
				own = append(own, e)
			}
		}
		l := &s.Lessons[a]
		l.weights, l.Bias, l.Leads = weights[a], biases[a], s.leads(l.Class, own)
		l.prototype, l.Limit = prototype(own)
		return parallel.Checkpoint(ctx, set.Yield)
	})
}

// addRivals appends the everyday activities that no class stands for, and a view of nothing.
func (s *Scorer) addRivals() {
	gists := make([][]float32, len(s.Concepts))
	for class, c := range s.Concepts {
		gists[class] = c.gist()
	}
	s.Kinship = make([][]float32, len(gists))
	for r, rival := range append(slices.Clip(everydayConcepts()), blankConcepts()[0]) {
		gist, kinship := rival.gist(), make([]float32, len(gists))
		for class := range gists {
			kinship[class] = min(max(vec.Dot(gist, gists[class]), 0), 1)
		}
		if slices.Max(kinship) >= sameMeaning && r < len(everydayConcepts()) {
			continue
		}
		s.Concepts = append(s.Concepts, rival)
		for class := range gists {
			s.Kinship[class] = append(s.Kinship[class], kinship[class])
		}
	}
}

// leads returns by how much each concept's logit must fall to stay behind a class's on its examples.
func (s *Scorer) leads(class int, examples []*trainset.Entry) []float32 {
	gaps := make([][]float64, len(s.Concepts))
	for _, e := range examples {
		logits := logitsOf(s.Concepts, e.Picture)
		for c, logit := range logits {
			gaps[c] = append(gaps[c], logit-logits[class])
		}
	}
	// The classes that led must stay behind together, or many of them would leave no activity likely.
	ahead := 0.0
	for c := range s.Kinship {
		if c != class && calibration.Quantile(gaps[c], leadQuantile) > 0 {
			ahead++
		}
	}
	leads := make([]float32, len(gaps))
	for c := range leads {
		margin := float64(leadMargin)
		if c < len(s.Kinship) && c != class {
			margin += math.Log(max(ahead/mostAhead, 1))
		}
		leads[c] = float32(max(calibration.Quantile(gaps[c], leadQuantile)+margin, 0))
	}
	return leads
}

// prototype returns the sketch of an activity's mean example, and the lesson's Limit.
func prototype(examples []*trainset.Entry) (sketch []float32, limit float64) {
	sum := func(entries []*trainset.Entry) []float32 {
		total := make([]float32, len(entries[0].Picture))
		for _, e := range entries {
			vec.AddScaled(total, 1, e.Picture)
		}
		return total
	}
	total, takes := sum(examples), trainset.Partition(examples, (*trainset.Entry).Take)
	if len(takes) < 2 {
		return pooled.Sketch(total), usualSimilarity - limitSlack
	}
	var similarities []float64
	for _, take := range takes {
		rest := slices.Clone(total)
		vec.AddScaled(rest, -1, sum(take))
		vec.Normalise(1, rest)
		for _, e := range take {
			similarities = append(similarities, float64(vec.Dot(e.Picture, rest)))
		}
	}
	return pooled.Sketch(total), min(calibration.Quantile(similarities, 0.5), usualSimilarity) - limitSlack
}
