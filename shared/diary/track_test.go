package diary

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestTrackAgreesWithPaintingEachMillisecond(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		var (
			track Track[int]
			each  [40]int
			all   []Piece[int]
		)
		for range 12 {
			span, value := Span{rng.Int64N(40), rng.Int64N(41)}, rng.IntN(3)
			if value == 0 {
				track = track.Erase(span)
			} else {
				track = track.Paint(span, value)
			}
			all = append(all, Piece[int]{span, value})
			for at := span.Start; at < span.End; at++ {
				each[at] = value
			}
		}
		window := Span{rng.Int64N(40), rng.Int64N(41)}
		joined, within, flat, gaps := track.Joined(), track.Within(window), Flatten(all), track.Gaps(window)
		for at, want := range each {
			got, _ := joined.At(int64(at))
			require.Equal(t, want, got)
			_, inside := within.At(int64(at))
			require.Equal(t, want != 0 && window.Holds(int64(at)), inside)
			got, _ = flat.At(int64(at))
			require.Equal(t, want, got)
			require.Equal(t, want == 0 && window.Holds(int64(at)), slices.ContainsFunc(gaps, func(gap Span) bool { return gap.Holds(int64(at)) }))
		}
		for i, piece := range joined {
			require.False(t, piece.Empty())
			require.True(t, i == 0 || joined[i-1].End < piece.Start || joined[i-1].End == piece.Start && joined[i-1].Value != piece.Value)
		}
	}
}
