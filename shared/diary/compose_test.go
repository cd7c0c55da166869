package diary

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func mins(start, end int64) Span { return Span{start * Minute, end * Minute} }

// describe writes each event as its minutes and its activity or view. A proposal has a question mark.
func describe(events []Event) string {
	var parts []string
	for _, e := range events {
		what := string(e.Visibility)
		if e.Activity != "" {
			what = e.Activity + map[bool]string{true: "?"}[e.Proposed]
		}
		parts = append(parts, fmt.Sprintf("%d-%d %s", e.Start/Minute, e.End/Minute, what))
	}
	return strings.Join(parts, ", ")
}

func TestCompose(t *testing.T) {
	proposal := func(activity string) Label { return Label{Activity: activity, Proposed: true, Confidence: 0.8} }
	camera := Layer{
		Recording: 1,
		Stretches: Track[Visibility]{{mins(0, 10), Clear}, {mins(10, 30), Clear}, {mins(30, 40), Dark}, {mins(50, 60), Clear}},
		Proposals: Track[Label]{{mins(0, 10), proposal("eat")}, {mins(10, 40), proposal("walk")}},
	}
	for name, c := range map[string]struct {
		layers  []Layer
		strokes []Stroke
		want    string
	}{
		"as cut": {want: "0-10 eat?, 10-30 walk?, 30-40 dark, 40-50 gap, 50-60 clear"},
		"a label hides proposals, and never covers dark time or a gap": {
			strokes: []Stroke{{Verb: Assign, Span: mins(20, 55), Activity: "read"}},
			want:    "0-10 eat?, 10-20 walk?, 20-30 read, 30-40 dark, 40-50 gap, 50-55 read, 55-60 clear",
		},
		"clearing brings the proposal back, in one piece": {
			strokes: []Stroke{{Verb: Assign, Span: mins(15, 20), Activity: "read"}, {Verb: Assign, Span: mins(0, 60)}},
			want:    "0-10 eat?, 10-30 walk?, 30-40 dark, 40-50 gap, 50-60 clear",
		},
		"a merged event has the proposal of most of it, and can be split again": {
			strokes: []Stroke{{Verb: Merge, Span: mins(0, 30)}, {Verb: Split, Span: mins(25, 26)}},
			want:    "0-25 walk?, 25-30 walk?, 30-40 dark, 40-50 gap, 50-60 clear",
		},
		"a sliver of one proposal joins the next": {
			strokes: []Stroke{{Verb: Assign, Span: Span{0, 5*Minute - 250}, Activity: "eat"}},
			layers:  []Layer{{Proposals: Track[Label]{{Span{5 * Minute, 10*Minute - 250}, proposal("read")}}}},
			want:    "0-4 eat, 4-10 read?, 10-30 walk?, 30-40 dark, 40-50 gap, 50-60 clear",
		},
		"a second camera counts once, and sees for a dark one": {
			layers: []Layer{{Recording: 2, Stretches: Track[Visibility]{{mins(0, 5), Covered}, {mins(25, 45), Clear}}}},
			want:   "0-10 eat?, 10-25 walk?, 25-40 walk?, 40-45 clear, 45-50 gap, 50-60 clear",
		},
	} {
		t.Run(name, func(t *testing.T) {
			require.Equal(t, c.want, describe(Compose(append([]Layer{camera}, c.layers...), c.strokes)))
		})
	}
}

func TestCutMarksPausesAndDarkness(t *testing.T) {
	var moments []Frame
	for minute, look := range "aaaa.aaaabbbbbbb...bb        bbb" {
		switch moment := (Frame{Time: int64(minute) * Minute, Visibility: Clear, Vector: []float32{1, 0}}); look {
		case 'b':
			moment.Vector = []float32{0, 1}
			fallthrough
		case 'a':
			moments = append(moments, moment)
		case '.':
			moment.Visibility = Dark
			moments = append(moments, moment)
		}
	}
	events := Compose([]Layer{{Stretches: Cut(moments)}}, nil)
	require.Equal(t, "0-9 clear, 9-16 clear, 16-19 dark, 19-21 clear, 21-29 gap, 29-32 clear", describe(events))
	require.Equal(t, Budget{Days: 1, Wear: 24, Dark: 3, Unlabelled: 21, Activities: []Amount{}}, DayBudget("", events))
}

func TestKappa(t *testing.T) {
	label := func(start, end int64, activity string) Event {
		return Event{Span: mins(start, end), Visibility: Clear, Label: Label{Activity: activity}}
	}
	// The table [[20, 5], [10, 15]] has pₒ = 0.7 and pₑ = 0.5, so κ = 0.4.
	agreement := Compare(
		[]Event{label(0, 25, "yes"), label(25, 60, "no")},
		[]Event{label(0, 20, "yes"), label(20, 25, "no"), label(25, 35, "yes"), label(35, 50, "no")},
	)
	require.InDelta(t, 0.4, *agreement.Kappa, 1e-12)
	require.Equal(t, [2]float64{50, 35}, [2]float64{agreement.Both, agreement.Agreed})
	require.Equal(t, []Difference{{mins(20, 25), "yes", "no"}, {mins(25, 35), "no", "yes"}, {mins(50, 60), "no", ""}}, agreement.Differences)

	same := []Event{label(0, 10, "yes")}
	require.Nil(t, Compare(same, same).Kappa)
	require.Nil(t, Compare(same, nil).Kappa)
}
