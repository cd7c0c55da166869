package report

import (
	"fmt"
	"io"
	"slices"
	"strconv"
)

const (
	// textMatrixWidth is the most columns that the matrix's counts may take. A
	// wider one would wrap, so the commonest confusions stand in for it.
	textMatrixWidth = 80
	textConfusions  = 12
	textGroups      = 25
)

// WriteText writes one evaluation in full, or several as a table that compares them.
func WriteText(w io.Writer, evaluations ...Evaluation) error {
	t, first := newTerminal(w), evaluations[0]
	t.line(bold, "%s: %d examples, %s", first.Dataset, first.Examples, first.Split())
	if len(evaluations) > 1 {
		t.comparison(evaluations)
		return t.flush(w)
	}
	t.line(faint, "%s: %s", first.Name, Describe(first.Recipe))
	t.headline(first)
	t.activities(first)
	if matrixWidth(first) <= textMatrixWidth {
		t.matrix(first)
	} else {
		t.confusions(first)
	}
	t.groups(first)
	return t.flush(w)
}

func interval(e Evaluation) string {
	return fmt.Sprintf("%.1f to %s", 100*e.Interval[0], percent(e.Interval[1]))
}

func (t *terminal) headline(e Evaluation) {
	var rows [][]cell
	add := func(s style, name string, share float64, note string) {
		rows = append(rows, []cell{words(s, name), figure(s, percent(share)), words(faint, note)})
	}
	const flatters = "may flatter: near copies fall on both sides"
	add(bold, "Accuracy", e.Accuracy, fmt.Sprintf("%d of %d; 95%% interval %s", e.Correct, e.Examples, interval(e)))
	if e.Flatters() {
		rows = append(rows, []cell{{}, {}, words(faint, flatters)})
	}
	add(plain, "Chance", e.Chance, "always naming the commonest activity")
	if e.RandomAccuracy != nil {
		add(plain, "Random split", *e.RandomAccuracy, flatters)
	}
	if e.Ranked() {
		add(plain, "Top five", e.TopFive, "")
	}
	add(plain, "Macro precision", e.MacroPrecision, `mean per-class precision, or "AP"`)
	add(plain, "Macro recall", e.MacroRecall, "")
	add(plain, "Macro F1", e.MacroF1, "")
	t.section(rows)
}

func heads(first string, figures ...string) []cell {
	row := []cell{words(faint, first)}
	for _, name := range figures {
		row = append(row, figure(faint, name))
	}
	return row
}

func (t *terminal) activities(e Evaluation) {
	rows := [][]cell{heads("Activity", "Examples", "Precision", "Recall", "F1")}
	for _, a := range e.Activities {
		rows = append(rows, []cell{
			words(plain, a.Label), figure(plain, a.Examples),
			figure(plain, percent(a.Precision)), figure(plain, percent(a.Recall)), figure(plain, percent(a.F1)), bar(a.F1),
		})
	}
	t.section(rows)
}

func matrixWidth(e Evaluation) (width int) {
	for _, counts := range e.Confusion {
		width += 2 + max(2, len(strconv.Itoa(slices.Max(counts))))
	}
	return width
}

func (t *terminal) matrix(e Evaluation) {
	rows := [][]cell{heads("Label ↓  Answer →")}
	for i, counts := range e.Confusion {
		rows[0] = append(rows[0], figure(faint, fmt.Sprintf("%2d", i+1)))
		row := []cell{words(plain, fmt.Sprintf("%2d %s", i+1, e.Activities[i].Label))}
		for j, count := range counts {
			switch {
			case count == 0:
				row = append(row, figure(faint, "·"))
			case i == j:
				row = append(row, figure(green, count))
			default:
				row = append(row, figure(red, count))
			}
		}
		rows = append(rows, row)
	}
	t.section(rows)
}

func (t *terminal) confusions(e Evaluation) {
	rows := [][]cell{{words(faint, "Label"), words(faint, "Taken for"), figure(faint, "Times")}}
	for _, c := range e.Confusions(textConfusions) {
		rows = append(rows, []cell{words(plain, c.Label), words(plain, c.Predicted), figure(red, c.Count)})
	}
	t.section(rows)
}

func (t *terminal) groups(e Evaluation) {
	if len(e.Groups) < 2 || len(e.Groups) == e.Examples {
		return
	}
	rows := [][]cell{heads("Group", "Examples", "Accuracy")}
	shown := e.WeakestGroups(textGroups)
	for _, g := range shown {
		rows = append(rows, []cell{words(plain, g.Name), figure(plain, g.Examples), figure(plain, percent(g.Accuracy)), bar(g.Accuracy)})
	}
	t.section(rows)
	if len(shown) < len(e.Groups) {
		t.line(faint, "  These %d of %d have the most mistakes; --json lists all.", len(shown), len(e.Groups))
	}
}

func (t *terminal) comparison(evaluations []Evaluation) {
	rows := [][]cell{heads("Recipe", "Accuracy", "95% interval", "Precision", "Recall", "F1")}
	ranked := evaluations[0].Ranked()
	if ranked {
		rows[0] = append(rows[0], figure(faint, "Top five"))
	}
	if evaluations[0].RandomAccuracy != nil {
		rows[0] = append(rows[0], figure(faint, "Random split"))
	}
	for _, e := range evaluations {
		s := plain
		if e.leads(evaluations) {
			s = bold
		}
		row := []cell{words(s, e.Name), figure(s, percent(e.Accuracy)), figure(faint, interval(e))}
		for _, share := range []float64{e.MacroPrecision, e.MacroRecall, e.MacroF1} {
			row = append(row, figure(plain, percent(share)))
		}
		if ranked {
			row = append(row, figure(plain, percent(e.TopFive)))
		}
		if e.RandomAccuracy != nil {
			row = append(row, figure(faint, percent(*e.RandomAccuracy)))
		}
		rows = append(rows, row)
	}
	t.section(rows)
	t.WriteByte('\n')
	t.line(faint, "  Precision, recall and F1 are means over the activities. Chance is %s.", percent(evaluations[0].Chance))
}
