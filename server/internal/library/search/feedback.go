package search

import (
	"egolens/server/internal/library/analysis"
	"egolens/server/internal/library/store"
	"egolens/shared/vec"
)

const (
	// The best of the stretches lead, and up to reranked of them are compared with those.
	leading  = 10
	reranked = 100
	// feedback is the weight of a picture's likeness to the leading ones, beside its match with the words.
	feedback = 0.3
)

// rerank favours the stretches, given best first, that look like the leading ones,
// since those are mostly right. This is Rocchio's pseudo-relevance feedback. It
// changes their dot products, but not the mean of those, nor their order in the slice.
func rerank(tx store.Tx, stretches []Stretch) error {
	stretches = stretches[:min(reranked, len(stretches))]
	if len(stretches) <= leading {
		return nil
	}
	vectors := make([][]float32, len(stretches))
	for i, stretch := range stretches {
		var err error
		if vectors[i], err = analysis.Index.Vector(tx, stretch.Best.Moment); err != nil {
			return err
		}
	}
	all, towards := mean(vectors), mean(vectors[:leading])
	vec.AddScaled(towards, -1, all)
	for i, vector := range vectors {
		stretches[i].Best.Dot += feedback * (vec.Dot(vector, towards) - vec.Dot(all, towards))
	}
	return nil
}

func mean(vectors [][]float32) []float32 {
	sum := make([]float32, vectorLen)
	for _, vector := range vectors {
		vec.AddScaled(sum, 1/float32(len(vectors)), vector)
	}
	return sum
}
