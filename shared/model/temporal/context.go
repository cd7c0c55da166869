// Package temporal is the kind of model that follows a video along time. It
// learns from whole recordings, in which "no activity" is a class like the others.
//
// A linear SVM scores each sample from the means of several stretches before and
// after it. The episodes are then the cut that best fits both those scores and
// the grammar: which activity follows which, and for how long.
package temporal

import (
	"math"
	"slices"

	"egolens/shared/feature"
	"egolens/shared/vec"
)

// block is a stretch of samples whose mean is scored. From and To, both included,
// count units of time from the sample that is being scored.
type block struct {
	From, To int
	// weight is its share of a row's squared length, beside the other blocks'.
	weight float64
}

// A unit is an eighth of a usual episode, so these reach about two episodes each way.
var (
	bothSides = []block{{-1, 1, 2}, {-4, -1, 1}, {1, 4, 1}, {-9, -3, 0.7}, {3, 9, 0.7}, {-20, -8, 0.3}, {8, 20, 0.3}}
	pastOnly  = []block{{-1, 0, 2}, {-4, -1, 1}, {-9, -3, 0.7}, {-20, -8, 0.3}}
)

const (
	unitsPerEpisode = 8
	// maxUnit, in samples, bounds the memory that scoring takes.
	maxUnit = 32
	// blockReach is the most units that a block lies from its sample.
	blockReach = 20
	// sceneReach is the units on each side of a sample whose mean is its scene.
	sceneReach = 120
)

// layout says which samples are read to score one.
type layout struct {
	// Unit is the samples in a unit of time.
	Unit int
	// Relative has the scene's mean taken from each block, which leaves only what
	// changes. That suits short actions in a scene that differs between recordings.
	Relative bool
	// live has only the past read.
	live bool
}

func (l layout) blocks() []block {
	if l.live {
		return pastOnly
	}
	return bothSides
}

// reach returns how many samples before and after one are read.
func (l layout) reach() (before, after int) {
	if before = blockReach; l.Relative {
		before = sceneReach
	}
	if l.live {
		return before * l.Unit, 0
	}
	return before * l.Unit, before * l.Unit
}

// addBlock adds to dst what a block holds for sample t of a series. It reads
// len(dst) values of each sample, beginning with the one at offset.
func (l layout) addBlock(dst []float32, s *series, t int, b block, offset int) {
	s.addMean(dst, 1, t+b.From*l.Unit, t+b.To*l.Unit, offset)
	if l.Relative {
		before, after := l.reach()
		s.addMean(dst, -1, t-before, t+after, offset)
	}
}

// series holds the running sums of some vectors, so that any stretch's mean costs the same.
type series struct {
	// sums[i] is the sum of the vectors before number first + i.
	sums  [][]float64
	first int
}

// len counts the vectors that were added, forgotten ones too.
func (s *series) len() int { return s.first + max(len(s.sums)-1, 0) }

func (s *series) add(vector []float32) {
	if s.sums == nil {
		s.sums = [][]float64{make([]float64, len(vector))}
	}
	sum := slices.Clone(s.sums[len(s.sums)-1])
	for i, value := range vector {
		sum[i] += float64(value)
	}
	s.sums = append(s.sums, sum)
}

// forget drops the vectors before number t.
func (s *series) forget(t int) {
	if t > s.first {
		s.sums, s.first = s.sums[t-s.first:], t
	}
}

// addMean adds to dst a multiple of the mean of the vectors from one number to
// another, both included. A number beyond an end of the series stands for that end.
func (s *series) addMean(dst []float32, factor float64, from, to, offset int) {
	at := func(t int) int { return min(max(t, s.first), s.len()-1) - s.first }
	low, high := s.sums[at(from)][offset:], s.sums[at(to)+1][offset:]
	factor /= float64(at(to) + 1 - at(from))
	for i := range dst {
		dst[i] += float32(factor * (high[i] - low[i]))
	}
}

// rooted returns a vector's signed square roots, with each stream scaled to unit length.
func rooted(spec feature.Spec, vector []float32) []float32 {
	out := make([]float32, len(vector))
	for i, value := range vector {
		out[i] = float32(math.Copysign(math.Sqrt(math.Abs(float64(value))), float64(value)))
	}
	for _, stream := range spec.Streams.List() {
		vec.Normalise(1, spec.Slice(out, stream))
	}
	return out
}
