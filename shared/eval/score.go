package eval

import (
	"math"
	"slices"

	"egolens/shared/timeline"
)

// Outcome is what a model that had not seen an example made of it.
type Outcome struct {
	// Example is the index of the example.
	Example int    `json:"example"`
	Label   string `json:"label"`
	Group   string `json:"group"`
	// Top holds one to five activities, the model's answer first.
	Top []timeline.Guess `json:"top"`
}

// Predicted is the model's answer.
func (o Outcome) Predicted() string { return o.Top[0].Label }

// Right reports whether the answer is the example's label.
func (o Outcome) Right() bool { return o.Predicted() == o.Label }

// Report sums up outcomes. Shares run from 0 to 1. As in scikit-learn, a share
// of nothing is 0, and a macro mean runs over each activity that is some
// example's label or answer.
type Report struct {
	Accuracy float64 `json:"accuracy"`
	Examples int     `json:"examples"`
	Correct  int     `json:"correct"`
	// Interval holds the true accuracy with 95% confidence.
	Interval [2]float64 `json:"interval"`
	// Chance is the accuracy of always naming the commonest activity.
	Chance  float64 `json:"chance"`
	TopFive float64 `json:"topFive"`
	// MacroPrecision is the mean per-class precision, the video paper's "AP".
	MacroPrecision float64 `json:"macroPrecision"`
	MacroRecall    float64 `json:"macroRecall"`
	MacroF1        float64 `json:"macroF1"`
	// Activities are sorted by label, Groups in order of first use.
	Activities []ActivityScore `json:"activities"`
	Groups     []GroupScore    `json:"groups"`
	// Confusion[i][j] counts the examples of Activities[i] answered with Activities[j].
	Confusion [][]int `json:"confusion"`
}

// ActivityScore is one activity's row of a Report.
type ActivityScore struct {
	Label     string  `json:"label"`
	Examples  int     `json:"examples"`
	Precision float64 `json:"precision"`
	Recall    float64 `json:"recall"`
	F1        float64 `json:"f1"`
}

// GroupScore is one group's row of a Report.
type GroupScore struct {
	Name     string  `json:"name"`
	Examples int     `json:"examples"`
	Correct  int     `json:"correct"`
	Accuracy float64 `json:"accuracy"`
}

// Score sums up outcomes.
func Score(outcomes []Outcome) Report {
	r := Report{Examples: len(outcomes), Groups: scoreGroups(outcomes)}
	labels := make([]string, 0, 2*len(outcomes))
	for _, o := range outcomes {
		labels = append(labels, o.Label, o.Predicted())
	}
	slices.Sort(labels)
	labels = slices.Compact(labels)

	r.Confusion = make([][]int, len(labels))
	for i := range labels {
		r.Confusion[i] = make([]int, len(labels))
	}
	inTop := 0
	for _, o := range outcomes {
		i, _ := slices.BinarySearch(labels, o.Label)
		j, _ := slices.BinarySearch(labels, o.Predicted())
		r.Confusion[i][j]++
		if slices.ContainsFunc(o.Top, func(g timeline.Guess) bool { return g.Label == o.Label }) {
			inTop++
		}
	}

	r.Activities = make([]ActivityScore, len(labels))
	for i, label := range labels {
		hits, examples, answers := r.Confusion[i][i], 0, 0
		for j := range labels {
			examples += r.Confusion[i][j]
			answers += r.Confusion[j][i]
		}
		a := ActivityScore{label, examples, share(hits, answers), share(hits, examples), share(2*hits, examples+answers)}
		r.Activities[i] = a
		r.Correct += hits
		r.Chance = max(r.Chance, share(examples, r.Examples))
		r.MacroPrecision += a.Precision
		r.MacroRecall += a.Recall
		r.MacroF1 += a.F1
	}
	n := float64(max(len(labels), 1))
	r.MacroPrecision, r.MacroRecall, r.MacroF1 = r.MacroPrecision/n, r.MacroRecall/n, r.MacroF1/n
	r.Accuracy, r.TopFive = share(r.Correct, r.Examples), share(inTop, r.Examples)
	r.Interval = wilson(r.Accuracy, effectiveSize(r))
	return r
}

func scoreGroups(outcomes []Outcome) []GroupScore {
	names := make([]string, len(outcomes))
	for i, o := range outcomes {
		names[i] = o.Group
	}
	groups := []GroupScore{}
	for _, members := range partition(names) {
		correct := 0
		for _, i := range members {
			if outcomes[i].Right() {
				correct++
			}
		}
		groups = append(groups, GroupScore{names[members[0]], len(members), correct, share(correct, len(members))})
	}
	return groups
}

// effectiveSize is the number of independent examples that would pin the
// accuracy down as well as these do. A group's examples tend to be right or
// wrong together, so the spread between groups counts (Kish's design effect).
func effectiveSize(r Report) float64 {
	n, groups := float64(r.Examples), float64(len(r.Groups))
	var squares float64
	for _, g := range r.Groups {
		residual := float64(g.Correct) - r.Accuracy*float64(g.Examples)
		squares += residual * residual
	}
	if groups < 2 || squares == 0 {
		return n
	}
	variance := groups / (groups - 1) * squares / (n * n)
	return min(n, r.Accuracy*(1-r.Accuracy)/variance)
}

// wilson returns Wilson's 95% score interval for a share p of n trials.
func wilson(p, n float64) [2]float64 {
	if n == 0 {
		return [2]float64{0, 1}
	}
	const z = 1.959963984540054
	centre := (p + z*z/(2*n)) / (1 + z*z/n)
	reach := z * math.Sqrt(p*(1-p)/n+z*z/(4*n*n)) / (1 + z*z/n)
	return [2]float64{max(0, min(p, centre-reach)), min(1, max(p, centre+reach))}
}

func share(part, whole int) float64 {
	return float64(part) / float64(max(whole, 1))
}
