package diary

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestComposeAgreesWithEditingEachMinute(t *testing.T) {
	const length = 30
	rng := rand.New(rand.NewPCG(3, 4))
	camera := Layer{Stretches: Track[Visibility]{{mins(0, 10), Clear}, {mins(10, 20), Clear}, {mins(20, length), Clear}}}
	for range 500 {
		var (
			strokes  []Stroke
			activity [length]string
			cut      = [length]bool{0: true, 10: true, 20: true}
		)
		for range rng.IntN(16) {
			start := rng.Int64N(length)
			end := start + 1 + rng.Int64N(length-start)
			stroke := Stroke{Verb: []Verb{Assign, Assign, Split, Merge}[rng.IntN(4)], Span: mins(start, end), Activity: []string{"", "eat", "walk"}[rng.IntN(3)]}
			strokes = append(strokes, stroke)
			for at := start; at < end; at++ {
				switch stroke.Verb {
				case Assign:
					activity[at] = stroke.Activity
				case Split:
					cut[start] = true
				case Merge:
					cut[at] = cut[at] && at == start
				}
			}
		}

		var want []Event
		for at := range int64(length) {
			if cut[at] || activity[at] != activity[at-1] {
				want = append(want, Event{Span: mins(at, at), Visibility: Clear, Label: Label{Activity: activity[at]}})
			}
			want[len(want)-1].End += Minute
		}
		require.Equal(t, want, Compose([]Layer{camera}, strokes), "%v", strokes)
	}
}

// BenchmarkLabelsOverLabels opens a day on which one table of labels was
// imported over another, and compares the two tables as coders.
func BenchmarkLabelsOverLabels(b *testing.B) {
	for _, ranges := range []int64{2000, 20_000, 100_000} {
		step := 20 * Hour / ranges
		camera := []Layer{{Stretches: Track[Visibility]{{Span{0, 20 * Hour}, Clear}}}}
		var strokes []Stroke
		for table := range int64(2) {
			for i := range ranges {
				start := i*step + table*step/3
				strokes = append(strokes, Stroke{Verb: Assign, Span: Span{start, start + step/2}, Activity: fmt.Sprint((i + table) % 7)})
			}
		}
		b.Run(fmt.Sprint("compose/", ranges), func(b *testing.B) {
			for b.Loop() {
				Compose(camera, strokes)
			}
		})
		b.Run(fmt.Sprint("compare/", ranges), func(b *testing.B) {
			first, second := Compose(camera, strokes[:ranges]), Compose(camera, strokes[ranges:])
			for b.Loop() {
				Compare(first, second)
			}
		})
	}
}
