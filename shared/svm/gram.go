package svm

import (
	"context"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"egolens/shared/parallel"
	"egolens/shared/vec"
)

// A block of rows, cut to a chunk of values, stays in the processor's
// second-level cache while every earlier row passes it once.
const (
	blockRows = 32
	chunkLen  = 2048
)

// Gram holds the dot product of each of a growing list of vectors with each.
// The zero value is empty.
type Gram struct {
	lower [][]float32 // row i has the products with rows 0 to i
}

// Unpack returns the matrix whose Packed products these are.
func Unpack(products []float32) (g Gram) {
	for n := 1; n <= len(products); n++ {
		g.lower, products = append(g.lower, products[:n]), products[n:]
	}
	return g
}

// Packed returns the products of each of the first n rows with those up to itself, one row after another.
func (g *Gram) Packed(n int) []float32 { return slices.Concat(g.lower[:n]...) }

// Len is the number of rows that it has taken in.
func (g *Gram) Len() int { return len(g.lower) }

// At returns the dot product of rows i and j.
func (g *Gram) At(i, j int) float32 { return g.lower[max(i, j)][min(i, j)] }

// Grow takes in the rows that follow those it already has. A nil row counts as
// zero; the others have one length. On an error the matrix is as it was. yield
// is as for parallel.Checkpoint.
func (g *Gram) Grow(ctx context.Context, rows [][]float32, yield func()) error {
	known := len(g.lower)
	if known == len(rows) {
		return nil
	}
	lower := make([][]float32, len(rows))
	copy(lower, g.lower)
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for end := len(rows); end > known; end -= blockRows { // The longest first, so that workers end together.
		group.Go(func() error { return fill(ctx, lower, rows[:end], max(end-blockRows, known), yield) })
	}
	if err := group.Wait(); err != nil {
		return err
	}
	g.lower = lower
	return nil
}

// Keep drops all rows but these, which are numbered anew from 0. Those that it
// has not taken in yet must come last, and are passed over.
func (g *Gram) Keep(rows []int) {
	var lower [][]float32
	for n, i := range rows {
		if i >= len(g.lower) {
			break
		}
		lower = append(lower, make([]float32, n+1))
		for m, j := range rows[:n+1] {
			lower[n][m] = g.At(i, j)
		}
	}
	g.lower = lower
}

// fill computes lower[i] for the rows from first on, two against two at a time.
func fill(ctx context.Context, lower, rows [][]float32, first int, yield func()) error {
	length := 0
	for i := first; i < len(rows); i++ {
		lower[i], length = make([]float32, i+1), max(length, len(rows[i]))
	}
	earlier, own := pairUp(rows[:first], 0), pairUp(rows, first)
	all := slices.Concat(earlier, own)
	for from := 0; from < length; from += chunkLen {
		to := min(from+chunkLen, length)
		for n, js := range all {
			if n%(blockRows/2) == 0 {
				if err := parallel.Checkpoint(ctx, yield); err != nil {
					return err
				}
			}
			for _, is := range own[max(n-len(earlier), 0):] {
				products := vec.Dots(rows[is[0]][from:to], rows[is[len(is)-1]][from:to], rows[js[0]][from:to], rows[js[len(js)-1]][from:to])
				for a, i := range is {
					for b, j := range js {
						if j <= i {
							lower[i][j] += products[a][b]
						}
					}
				}
			}
		}
	}
	return nil
}

// pairUp returns the indexes of the rows that are not nil, from first on, in
// twos. The last may stand alone.
func pairUp(rows [][]float32, first int) [][]int {
	var indexes []int
	for i := first; i < len(rows); i++ {
		if rows[i] != nil {
			indexes = append(indexes, i)
		}
	}
	return slices.Collect(slices.Chunk(indexes, 2))
}
