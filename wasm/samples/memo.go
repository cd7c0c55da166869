package samples

import (
	"cmp"
	"context"
	"iter"
	"math"
	"slices"
	"sync"

	"egolens/shared/feature"
	"egolens/shared/link"
	"egolens/shared/parallel"
	"egolens/wasm/clock"
	"egolens/wasm/project"
)

// maxMemoBytes bounds a Memo, as a page never gives memory back.
const maxMemoBytes = 128 << 20

// Memo keeps in memory the vectors of a file's first samples, so that neither
// another look at the file nor a take of it extracts them again. It is safe for concurrent use.
type Memo struct {
	Spec  feature.Spec
	Pause *clock.Pause

	mu    sync.Mutex
	kept  []kept
	whole bool // it has all of the file's samples
}

type kept struct {
	time   float64
	values []byte // as 16-bit floats, which is how they came
}

func (k kept) vector() []float32 {
	vector, _ := feature.Float16.Parse(k.values) // Append wrote them
	return vector
}

func (m *Memo) snapshot() (_ []kept, whole bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.kept, m.whole
}

// Extract yields the samples that are kept, without their frames, and then extracts
// the rest. pairsAfter returns those later than a time, which is -1 for all.
func (m *Memo) Extract(ctx context.Context, l *link.Link, pairsAfter func(time float64) iter.Seq2[project.Pair, error]) iter.Seq2[Sample, error] {
	return func(yield func(Sample, error) bool) {
		known, whole := m.snapshot()
		last, pause := -1.0, m.Pause.NewYield()
		for _, k := range known {
			if last = k.time; !yield(Sample{project.Pair{Time: k.time}, m.Spec, k.vector()}, parallel.Checkpoint(ctx, pause)) {
				return
			}
		}
		if whole {
			return
		}
		count := len(known)
		for sample, err := range Extract(ctx, l, m.Spec, pairsAfter(last)) {
			if count++; err == nil {
				m.keep(count-1, sample)
			}
			if !yield(sample, err) {
				return
			}
		}
		m.mu.Lock()
		defer m.mu.Unlock()
		m.whole = ctx.Err() == nil && len(m.kept) == count
	}
}

// keep stores the nth sample, if it is the next and there is room.
func (m *Memo) keep(n int, sample Sample) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if n == len(m.kept) && (n+1)*len(sample.Vector)*int(feature.Float16) <= maxMemoBytes {
		m.kept = append(m.kept, kept{sample.Time, feature.Float16.Append(nil, sample.Vector)})
	}
}

// Fill yields pairs of the same file as samples, each with its vector if that is kept. It allows a nil memo.
func (m *Memo) Fill(pairs iter.Seq2[project.Pair, error]) iter.Seq2[Sample, error] {
	const instant = 1e-4 // seconds
	return func(yield func(Sample, error) bool) {
		for pair, err := range pairs {
			sample := Sample{Pair: pair}
			if m != nil {
				known, _ := m.snapshot()
				i, _ := slices.BinarySearchFunc(known, pair.Time-instant, func(k kept, time float64) int { return cmp.Compare(k.time, time) })
				if i < len(known) && math.Abs(known[i].time-pair.Time) <= instant {
					sample.Spec, sample.Vector = m.Spec, known[i].vector()
				}
			}
			if !yield(sample, err) {
				return
			}
		}
	}
}
