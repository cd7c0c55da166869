package diary

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestTrackAgreesWithPaintingEachMillisecond(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		var (
			track Track[int]
			each  [40]int
		)
		for range 12 {
			span, value := Span{rng.Int64N(40), rng.Int64N(41)}, rng.IntN(3)
			if value == 0 {
				track = track.Erase(span)
			} else {
				track = track.Paint(span, value)
			}
			for at := span.Start; at < span.End; at++ {
				each[at] = value
			}
		}
		window := Span{rng.Int64N(40), rng.Int64N(41)}
		joined, within := track.Joined(), track.Within(window)
		for at, want := range each {
			got, _ := joined.At(int64(at))
			require.Equal(t, want, got)
			_, inside := within.At(int64(at))
			require.Equal(t, want != 0 && window.Holds(int64(at)), inside)
		}
		for i, piece := range joined {
			require.False(t, piece.Empty())
			require.True(t, i == 0 || joined[i-1].End < piece.Start || joined[i-1].End == piece.Start && joined[i-1].Value != piece.Value)
		}
	}
}
