package pool

// changePoint returns the k for which the means of series[:k] and series[k:]
// leave the least squared error. That is the k with the largest
//
//	‖Σ_{t<k} (x_t − mean)‖² / (k (N − k)).
//
// A series that never changes is split in the middle.
func changePoint(series [][]float32) int {
	n, centre := len(series), mean(series)
	drift := make([]float32, len(centre))
	best, most := n/2, 0.0
	for k := 1; k < n; k++ {
		var gain float64
		for i, value := range series[k-1] {
			drift[i] += value - centre[i]
			gain += float64(drift[i] * drift[i])
		}
		if gain /= float64(k * (n - k)); gain > most {
			best, most = k, gain
		}
	}
	return best
}
