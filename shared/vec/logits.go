package vec

import (
	"math"
	"slices"
)

// LogSumExp returns the logarithm of the sum of the exponentials of at least one value.
func LogSumExp(values []float64) float64 {
	most, sum := slices.Max(values), 0.0
	for _, value := range values {
		sum += math.Exp(value - most)
	}
	return most + math.Log(sum)
}

// ArgMax returns the index of the first greatest of at least one value.
func ArgMax(values []float64) int { return max(slices.Index(values, slices.Max(values)), 0) }

// Mean returns the mean of at least one vector.
func Mean(vectors [][]float32) []float32 {
	sum := make([]float32, len(vectors[0]))
	for _, vector := range vectors {
		AddScaled(sum, 1/float32(len(vectors)), vector)
	}
	return sum
}
