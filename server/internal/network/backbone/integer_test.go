package backbone

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/shared/feature"
)

// The graphs are tested by running them, in package inference.

func TestRoundStaysWithinItsLimitAndHalfAStep(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, limit := range []int8{63, 127} {
		for _, spread := range []float64{0, 1e-9, 1, 1e9} {
			values, rounded := make([]float32, 500), make([]int8, 500)
			for i := range values {
				values[i] = float32(spread * random.NormFloat64())
			}
			step := Round(rounded, values, limit)
			require.Positive(t, step)
			require.LessOrEqual(t, slices.Max(rounded), limit)
			require.GreaterOrEqual(t, slices.Min(rounded), -limit)
			for i, value := range values {
				require.InDelta(t, value, step*float32(rounded[i]), 0.501*float64(step))
			}
		}
	}
}

func TestEveryBackboneHasADefinition(t *testing.T) {
	for _, b := range feature.Backbones {
		require.Contains(t, builtIn, b.Name)
		require.Equal(t, b.Heads != nil, builtIn[b.Name].head != nil, b.Name)
	}
}
