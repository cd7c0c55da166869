package temporal

import (
	"math"
	"slices"

	"egolens/shared/vec"
)

// settleAfter is how many of the longest pieces must follow a sample before its class is final.
const settleAfter = 2

// decoder finds the pieces, each of a class c and a length d, that maximise
//
//	Σ over pieces [ log P(c | the class before) + log P(d | c) + Σ over its samples evidence(c) ].
//
// This is Viterbi's algorithm for a semi-Markov model. It settles old samples as
// it goes, so its memory does not grow with the recording.
type decoder struct {
	follows, lasts [][]float64
	// boundaries has one before the first unsettled sample, and one after each.
	boundaries []boundary
}

// boundary is what is known at a point between two samples. Each slice is by class.
type boundary struct {
	total []float64 // of all evidence before it
	// ended is the best score with a piece that ends here, and length is that piece's.
	ended  []float64
	length []int
	// begun is the best score with a piece that begins here, less total, and after is the class before that piece.
	begun []float64
	after []int
}

func newBoundary(classes int) boundary {
	return boundary{make([]float64, classes), make([]float64, classes), make([]int, classes), make([]float64, classes), make([]int, classes)}
}

func newDecoder(follows, lasts [][]float64) *decoder {
	return &decoder{follows, lasts, []boundary{newBoundary(len(follows))}}
}

// add takes a sample's evidence for each class, and returns the classes of the samples that are now settled.
func (d *decoder) add(evidence []float64) []int {
	now, n, longest := newBoundary(len(evidence)), len(d.boundaries), len(d.lasts[0])
	for c := range evidence {
		best := math.Inf(-1)
		for length := 1; length <= min(longest, n); length++ {
			if score := d.boundaries[n-length].begun[c] + d.lasts[c][length-1]; score > best {
				best, now.length[c] = score, length
			}
		}
		now.total[c] = d.boundaries[n-1].total[c] + evidence[c]
		now.ended[c] = best + now.total[c]
	}
	for c := range evidence {
		now.begun[c] = math.Inf(-1)
		for before, ended := range now.ended {
			if score := ended + d.follows[before][c] - now.total[c]; score > now.begun[c] {
				now.begun[c], now.after[c] = score, before
			}
		}
	}
	if d.boundaries = append(d.boundaries, now); n < (settleAfter+1)*longest {
		return nil
	}
	settled := d.best()[:longest]
	d.boundaries = slices.Delete(d.boundaries, 0, longest)
	return settled
}

// best returns the class of each unsettled sample, supposing that the recording ends now.
func (d *decoder) best() []int {
	classes := make([]int, len(d.boundaries)-1)
	end := len(classes)
	for class := vec.ArgMax(d.boundaries[end].ended); end > 0; class = d.boundaries[end].after[class] {
		start := max(end-d.boundaries[end].length[class], 0)
		for ; end > start; end-- {
			classes[end-1] = class
		}
	}
	return classes
}
