package forest

import (
	"context"
	"slices"

	"egolens/shared/parallel"
)

const (
	// maxBins lets a value's bin fit a byte, so that splitting needs no
	// comparison sort and a column of 30,000 rows fits the fastest cache.
	maxBins = 256
	// cutSample is the most rows that a column's cuts are chosen from.
	cutSample = 2048
)

// column is one value of every row, reduced to its rank among the cuts.
type column struct {
	// cuts ascend. Bin b holds what is above cuts[b-1], up to cuts[b].
	cuts []float32
	bins []uint8
}

// bin turns rows into columns.
func bin(ctx context.Context, rows [][]float32, yield func()) ([]column, error) {
	const block = 16 // the columns that share a cache line
	columns := make([]column, len(rows[0]))
	err := parallel.For((len(columns)+block-1)/block, func(b int) error {
		if err := parallel.Checkpoint(ctx, yield); err != nil {
			return err
		}
		first, last := b*block, min((b+1)*block, len(columns))
		values := make([]float32, (last-first)*len(rows))
		for r, row := range rows {
			for c, value := range row[first:last] {
				values[c*len(rows)+r] = value
			}
		}
		for c := range last - first {
			columns[first+c] = newColumn(values[c*len(rows):][:len(rows)])
		}
		return nil
	})
	return columns, err
}

// newColumn spaces its cuts evenly among the distinct values, so that the many
// zeros after a ReLU take one bin. Up to maxBins distinct values stay apart.
func newColumn(values []float32) column {
	distinct := func(stride int) []float32 {
		var sample []float32
		for i := 0; i < len(values); i += stride {
			sample = append(sample, values[i])
		}
		slices.Sort(sample)
		return slices.Compact(sample)
	}
	stride := (len(values) + cutSample - 1) / cutSample
	levels := distinct(stride)
	if len(levels) < maxBins && stride > 1 {
		levels = distinct(1) // the sample may have missed rare values
	}

	c := column{cuts: make([]float32, min(len(levels), maxBins)-1), bins: make([]uint8, len(values))}
	for i := range c.cuts {
		above := (i + 1) * len(levels) / (len(c.cuts) + 1)
		c.cuts[i] = between(levels[above-1], levels[above])
	}
	for i, value := range values {
		if value > levels[0] {
			b, _ := slices.BinarySearch(c.cuts, value)
			c.bins[i] = uint8(b)
		}
	}
	return c
}

// threshold returns a value midway between two bins.
func (c column) threshold(below, above uint8) float32 {
	return between(c.cuts[below], c.cuts[above-1])
}

// between returns the midpoint of low <= high, or low if no float lies between.
func between(low, high float32) float32 {
	if middle := float32((float64(low) + float64(high)) / 2); middle < high {
		return middle
	}
	return low
}
