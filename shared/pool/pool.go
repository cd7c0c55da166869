// Package pool summarises a series of vectors as a few vectors of the same
// length, its parts, however long the series is.
package pool

import (
	"fmt"
	"slices"

	"egolens/shared/vec"
)

// Method names a way to pool.
type Method string

// The methods.
const (
	// TPMM is the maximum over all N vectors, the mean of the first ⌊N/2⌋ and
	// the mean of the rest. With N = 1 all three are that vector.
	TPMM Method = "tpmm"
	// Max is the maximum over all.
	Max Method = "max"
	// Mean is the mean over all.
	Mean Method = "mean"
	// Series is Pooled Time Series: the maximum, the sum, and the sums and
	// counts of rises and of falls from each vector to the next.
	Series Method = "pot"
	// Adaptive is TPMM with the halves meeting where the content changes most.
	Adaptive Method = "adaptive"
)

// Methods lists every method.
var Methods = []Method{TPMM, Max, Mean, Series, Adaptive}

// Validate reports an unknown method.
func (m Method) Validate() error {
	if !slices.Contains(Methods, m) {
		return fmt.Errorf("unknown pooling %q; use tpmm, max, mean, pot or adaptive", m)
	}
	return nil
}

// Parts names the parts that Pool returns, in order.
func (m Method) Parts() []string {
	switch m {
	case Max:
		return []string{"peak"}
	case Mean:
		return []string{"mean"}
	case Series:
		return []string{"peak", "sum", "rises", "falls", "number of rises", "number of falls"}
	case Adaptive:
		return []string{"peak", "before the change", "after the change"}
	default:
		return []string{"peak", "first half", "second half"}
	}
}

// Pool returns the parts of a series, which holds at least one vector. All its
// vectors have one length.
func (m Method) Pool(series [][]float32) [][]float32 {
	switch m {
	case Max:
		return [][]float32{peak(series)}
	case Mean:
		return [][]float32{mean(series)}
	case Series:
		return append([][]float32{peak(series), sum(series)}, changes(series)...)
	case Adaptive:
		return tpmm(series, changePoint(series))
	default:
		return tpmm(series, len(series)/2)
	}
}

func tpmm(series [][]float32, split int) [][]float32 {
	return [][]float32{peak(series), mean(series[:max(split, 1)]), mean(series[split:])}
}

func peak(series [][]float32) []float32 {
	peak := slices.Clone(series[0])
	for _, vector := range series[1:] {
		vec.Max(peak, vector)
	}
	return peak
}

func sum(series [][]float32) []float32 {
	sum := slices.Clone(series[0])
	for _, vector := range series[1:] {
		vec.AddScaled(sum, 1, vector)
	}
	return sum
}

func mean(series [][]float32) []float32 {
	mean, share := sum(series), 1/float32(len(series))
	for i := range mean {
		mean[i] *= share
	}
	return mean
}

// changes returns the sums of the rises and of the falls, then their counts.
func changes(series [][]float32) [][]float32 {
	n := len(series[0])
	rises, falls, ups, downs := make([]float32, n), make([]float32, n), make([]float32, n), make([]float32, n)
	for t, vector := range series[1:] {
		for i, value := range vector {
			if step := value - series[t][i]; step > 0 {
				rises[i] += step
				ups[i]++
			} else if step < 0 {
				falls[i] -= step
				downs[i]++
			}
		}
	}
	return [][]float32{rises, falls, ups, downs}
}
