package library

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/shared/diary"
)

// BenchmarkLabelsOverLabels saves a table of labels, in no order, over another, and opens their day.
func BenchmarkLabelsOverLabels(b *testing.B) {
	for _, ranges := range []int64{5000, 20_000, 50_000} {
		f := newFixture(b)
		generate(f, []diary.Date{date}, 2000)
		worn := f.open(ownersDay).Recordings[0].Span
		step := worn.Len() / ranges
		save := func(offset int64) {
			var marks []Mark
			for _, i := range rand.Perm(int(ranges)) {
				start := worn.Start + int64(i)*step + offset
				marks = append(marks, Mark{diary.Span{Start: start, End: start + step/2}, fmt.Sprint("scene ", rand.IntN(scenes))})
			}
			require.NoError(b, failure(f.Edit(b.Context(), Edit{Verb: Label, Marks: marks, Force: true})))
		}
		save(0)
		save(step / 3)
		timeEach(b, fmt.Sprint(ranges), 1, func(int) error { return failure(f.Timeline(b.Context(), ownersDay)) })
	}
}
