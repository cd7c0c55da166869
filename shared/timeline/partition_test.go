package timeline

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
)

// partitionCost is Partition's objective, straight from its definition.
func partitionCost(vectors [][]float32, starts []int, penalty float64) (cost float64) {
	for i, start := range starts {
		segment := vectors[start:]
		if i+1 < len(starts) {
			segment = vectors[start:starts[i+1]]
		}
		for d := range vectors[0] {
			var mean float64
			for _, vector := range segment {
				mean += float64(vector[d]) / float64(len(segment))
			}
			for _, vector := range segment {
				cost += math.Pow(float64(vector[d])-mean, 2)
			}
		}
		cost += penalty
	}
	return cost
}

func TestPartitionIsAsGoodAsTryingEveryOne(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 100 {
		vectors := make([][]float32, 1+rng.IntN(9))
		for i := range vectors {
			vectors[i] = []float32{rng.Float32(), rng.Float32(), float32(rng.IntN(2))}
		}
		penalty, least := rng.Float64(), math.Inf(1)
		for cuts := range 1 << (len(vectors) - 1) {
			starts := []int{0}
			for i := 1; i < len(vectors); i++ {
				if cuts>>(i-1)&1 == 1 {
					starts = append(starts, i)
				}
			}
			least = min(least, partitionCost(vectors, starts, penalty))
		}
		require.InDelta(t, least, partitionCost(vectors, Partition(vectors, penalty), penalty), 1e-4)
	}
}

func TestPartitionLeavesALongSteadyStretchWhole(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	vectors := make([][]float32, 5*maxStarts)
	for i := range vectors {
		vectors[i] = []float32{rng.Float32() / 10, float32(i / (4 * maxStarts))}
	}
	require.Equal(t, []int{0, 4 * maxStarts}, Partition(vectors, 2))
}
