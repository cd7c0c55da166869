package vec

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestCombine(t *testing.T) {
	rows, coefficients := make([][]float32, 7), []float32{1, -2, 3, 0, 5, -6, 7}
	rng := rand.New(rand.NewPCG(1, 1))
	for i := range rows {
		for range 21 {
			rows[i] = append(rows[i], rng.Float32())
		}
	}
	got := slices.Repeat([]float32{1}, 21)
	Combine(got, coefficients, rows)
	for j := range got {
		want := 1.0
		for i, row := range rows {
			want += float64(coefficients[i] * row[j])
		}
		require.InDelta(t, want, got[j], 1e-5)
	}
}

func TestAShortDotProductRoundsAlikeAtAnyAddress(t *testing.T) {
	x, ones := []float32{1, 1e8, 3, -1e8, 5, 7}, slices.Repeat([]float32{1}, 6)
	for offset := range 4 {
		moved := append(make([]float32, offset, 16), x...)[offset:]
		require.Equal(t, math.Float32bits(Dot(ones, x)), math.Float32bits(Dot(ones, moved)), "at offset %d", offset)
	}
}
