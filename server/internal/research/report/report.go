// Package report presents evaluations: as text for a terminal, and as one
// self-contained HTML page. An Evaluation is also the JSON form.
package report

import (
	"cmp"
	"fmt"
	"slices"

	"egolens/shared/eval"
	"egolens/shared/recipes"
	"egolens/shared/timeline"
)

// Splits that hold out no group.
const (
	ByRandom     = "random"
	ByStratified = "stratified"
)

// Evaluation is one recipe's held-out score on one dataset.
type Evaluation struct {
	eval.Report
	// RandomAccuracy is the score on a random split, where that was not the split asked for.
	RandomAccuracy *float64 `json:"randomAccuracy,omitempty"`
	Dataset        string   `json:"dataset"`
	// By is what was held out: a column, "episode", ByRandom or ByStratified.
	By    string `json:"by"`
	Folds int    `json:"folds"`
	// Shots, unless nil, is the most episodes of each activity that a fold was taught.
	Shots *int `json:"shots,omitempty"`
	// Name tells the recipes of a comparison apart.
	Name        string         `json:"name"`
	Recipe      recipes.Recipe `json:"recipe"`
	Warnings    []string       `json:"warnings"`
	Predictions []Prediction   `json:"predictions"`
}

// Prediction is the held-out answer for one example.
type Prediction struct {
	Path string `json:"path"`
	// Span is the stretch of a video, or nil for a photo or a whole video.
	*timeline.Span
	Label     string           `json:"label"`
	Predicted string           `json:"predicted"`
	Group     string           `json:"group"`
	Episode   string           `json:"episode"`
	Top       []timeline.Guess `json:"top"`
}

// Mistakes returns up to n wrong answers, the most confident first and no two
// from one episode.
func (e Evaluation) Mistakes(n int) []Prediction {
	wrong := slices.DeleteFunc(slices.Clone(e.Predictions), func(p Prediction) bool { return p.Predicted == p.Label })
	slices.SortStableFunc(wrong, func(a, b Prediction) int { return cmp.Compare(b.Top[0].Confidence, a.Top[0].Confidence) })
	var worst []Prediction
	for _, p := range wrong {
		if len(worst) < n && !slices.ContainsFunc(worst, func(q Prediction) bool { return q.Episode == p.Episode }) {
			worst = append(worst, p)
		}
	}
	return worst
}

// Confusion is a pair of activities and how often one was taken for the other.
type Confusion struct {
	Label, Predicted string
	Count            int
}

// Confusions returns the n commonest.
func (e Evaluation) Confusions(n int) []Confusion {
	var all []Confusion
	for i, row := range e.Confusion {
		for j, count := range row {
			if i != j && count > 0 {
				all = append(all, Confusion{e.Activities[i].Label, e.Activities[j].Label, count})
			}
		}
	}
	slices.SortStableFunc(all, func(a, b Confusion) int { return b.Count - a.Count })
	return all[:min(n, len(all))]
}

// WeakestGroups returns all groups if there are at most n, and otherwise the n
// with the most mistakes.
func (e Evaluation) WeakestGroups(n int) []eval.GroupScore {
	if len(e.Groups) <= n {
		return e.Groups
	}
	return slices.SortedStableFunc(slices.Values(e.Groups), func(a, b eval.GroupScore) int {
		return (b.Examples - b.Correct) - (a.Examples - a.Correct)
	})[:n]
}

// Split says in words what was held out, and how much was taught.
func (e Evaluation) Split() string {
	switch {
	case e.Shots == nil:
		return e.heldOut()
	case e.Untaught():
		return "from words alone"
	case *e.Shots == 1:
		return e.heldOut() + ", taught one episode of each activity"
	}
	return fmt.Sprintf("%s, taught up to %d episodes of each activity", e.heldOut(), *e.Shots)
}

func (e Evaluation) heldOut() string {
	switch {
	case e.By == ByRandom:
		return fmt.Sprintf("split at random into %d folds", e.Folds)
	case e.By == ByStratified:
		return "15% of each activity held out at random"
	case e.Folds < len(e.Groups):
		return fmt.Sprintf("held out by %s, in %d folds", e.By, e.Folds)
	}
	return fmt.Sprintf("each %s held out in turn", e.By)
}

// Flatters reports whether near copies may lie on both sides of the split.
func (e Evaluation) Flatters() bool {
	return (e.By == ByRandom || e.By == ByStratified) && !e.Untaught()
}

// Untaught reports whether the answers come from words alone.
func (e Evaluation) Untaught() bool { return e.Shots != nil && *e.Shots == 0 }

// Ranked reports whether there are enough activities for the top five to miss one.
func (e Evaluation) Ranked() bool { return len(e.Activities) > timeline.TopCount }

// leads reports whether none of some evaluations is more accurate than e.
func (e Evaluation) leads(all []Evaluation) bool {
	return !slices.ContainsFunc(all, func(other Evaluation) bool { return other.Accuracy > e.Accuracy })
}

func percent(share float64) string { return fmt.Sprintf("%.1f%%", 100*share) }
