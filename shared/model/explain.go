package model

import (
	"errors"
	"fmt"
	"slices"

	"egolens/shared/feature"
	"egolens/shared/svm"
	"egolens/shared/timeline"
)

// Explanation says where an activity's score came from.
type Explanation struct {
	// Score is the SVM's decision value, and exactly the sum of the shares.
	Score  float64 `json:"score"`
	Shares []Share `json:"shares"`
}

// Share is what one region of one stream added in one part of the window.
// With centring, a region that looks like the average example adds nothing.
type Share struct {
	Stream feature.Streams `json:"stream"`
	// Region is a name from feature.Regions, and Part one from the recipe's
	// Pooling.Parts.
	Region string  `json:"region"`
	Part   string  `json:"part"`
	Value  float64 `json:"value"`
}

// Explain splits an activity's score for a window into shares.
func (m *Model) Explain(window []feature.Sample, label string, v View) (Explanation, error) {
	activity := slices.Index(m.classes, label)
	if activity < 0 || label == "" {
		return Explanation{}, fmt.Errorf("the model was not taught %q; ask about one of its activities", label)
	}
	if err := m.Recipe.check(window); err != nil {
		return Explanation{}, err
	}
	r := m.Recipe.row(window)
	linear, ok := m.windows.judge(m.Recipe.view(v, r)).classifier.(*machine)
	if !ok {
		return Explanation{}, errors.New("only an SVM's score splits into shares; train with the classifier svm")
	}
	var e Explanation
	linear.terms(activity, r, func(s int, b block, term float64) {
		at := slices.IndexFunc(e.Shares, func(share Share) bool {
			return share.Stream == streamNames[s] && share.Region == b.region && share.Part == b.part
		})
		if at < 0 {
			at, e.Shares = len(e.Shares), append(e.Shares, Share{Stream: streamNames[s], Region: b.region, Part: b.part})
		}
		e.Shares[at].Value += term
		e.Score += term
	})
	return e, nil
}

// Neighbour is a window of an example.
type Neighbour struct {
	ID   int           `json:"id"`
	Span timeline.Span `json:"span"`
	// Similarity is the streams' mean correlation: 1 for the same window.
	Similarity float64 `json:"similarity"`
}

// Nearest returns the taught window that is most like this one, among those of
// one activity or, for "", of all. It reports false if there is none to compare.
func (t *Trainer) Nearest(window []feature.Sample, label string, v View) (nearest Neighbour, found bool) {
	if t.recipe.check(window) != nil {
		return Neighbour{}, false
	}
	r := t.recipe.row(window).sketched()
	streams := t.recipe.view(v, r)
	for _, e := range t.all() {
		if label != "" && e.label != label {
			continue
		}
		for _, taught := range e.windows {
			var sum, count float64
			for s, sketch := range taught.sketches {
				if has(streams, s) && sketch != nil && r.sketches[s] != nil {
					sum, count = sum+float64(svm.Dot(sketch, r.sketches[s])), count+1
				}
			}
			if count > 0 && (!found || sum/count > nearest.Similarity) {
				nearest, found = Neighbour{e.id, taught.span, sum / count}, true
			}
		}
	}
	return nearest, found
}
