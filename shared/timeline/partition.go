package timeline

import (
	"math"
	"slices"
)

// maxStarts bounds the starts that Partition keeps in view. Only a very long
// stretch without change reaches it, and then the least promising is dropped.
const maxStarts = 512

// Partition cuts a series of vectors into the segments that minimise
//
//	Σ_segments ( Σ_t ‖x_t − segment's mean‖² + penalty )
//
// and returns the index at which each segment starts. This is optimal
// partitioning (Jackson et al. 2005), pruned as in PELT (Killick et al. 2012).
func Partition(vectors [][]float32, penalty float64) []int {
	if len(vectors) == 0 {
		return nil
	}
	// Σ‖x‖² is the same for every partition, so a segment costs −‖Σx‖²/n.
	type start struct {
		index  int
		before float64   // the least cost of all that precedes it
		sum    []float32 // of the vectors since
		cost   float64
	}
	var (
		starts []start
		best   float64
		last   = make([]int, len(vectors)) // where the best partition's last segment starts
	)
	for t, vector := range vectors {
		starts = append(starts, start{index: t, before: best, sum: make([]float32, len(vector))})
		best = math.Inf(1)
		worst := 0
		for i := range starts {
			s := &starts[i]
			s.cost = s.before + penalty - addAndSquare(s.sum, vector)/float64(t+1-s.index)
			if s.cost < best {
				best, last[t] = s.cost, s.index
			}
			if s.cost > starts[worst].cost {
				worst = i
			}
		}
		if len(starts) > maxStarts {
			starts = slices.Delete(starts, worst, worst+1)
		}
		// A start that is more than a penalty behind can never be best again.
		starts = slices.DeleteFunc(starts, func(s start) bool { return s.cost > best+penalty })
	}

	var cuts []int
	for end := len(vectors); end > 0; end = last[end-1] {
		cuts = append(cuts, last[end-1])
	}
	slices.Reverse(cuts)
	return cuts
}

// addAndSquare adds vector to sum and returns the sum's squared length.
func addAndSquare(sum, vector []float32) float64 {
	var square float32
	for i, value := range vector[:len(sum)] {
		sum[i] += value
		square += sum[i] * sum[i]
	}
	return float64(square)
}
