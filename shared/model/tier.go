package model

import (
	"context"
	"slices"
	"sync"

	"egolens/shared/svm"
)

// maxGramRows bounds a Gram matrix, whose memory grows with its square.
const maxGramRows = 4096

// entry is a row of an example.
type entry struct {
	*row    // nil once the example is removed
	example *example
	place   int // in its tier
}

// tier holds the rows of one length, clips or windows, and their dot products.
type tier struct {
	mu      sync.Mutex
	entries []*entry
	grams   [2]svm.Gram
}

func (t *tier) add(e *example, r *row) *entry {
	t.entries = append(t.entries, &entry{r, e, len(t.entries)})
	return t.entries[len(t.entries)-1]
}

// products brings the Gram matrices up to date and returns them. It returns
// nil where the rows outnumber their dimensions, so that solving for the
// weights directly is cheaper.
func (t *tier) products(ctx context.Context, dimensions int) (*[2]svm.Gram, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.compact()
	if len(t.entries) > min(dimensions, maxGramRows) {
		t.forget()
		return nil, nil
	}
	return &t.grams, t.grow(ctx)
}

func (t *tier) grow(ctx context.Context) error {
	for s := range t.grams {
		vectors := make([][]float32, len(t.entries))
		for i, e := range t.entries {
			vectors[i] = e.vectors[s]
		}
		if err := t.grams[s].Grow(ctx, vectors); err != nil {
			return err
		}
	}
	return nil
}

func (t *tier) forget() { t.grams = [2]svm.Gram{} }

// compact drops the entries of removed examples.
func (t *tier) compact() {
	removed := func(e *entry) bool { return e.row == nil }
	if !slices.ContainsFunc(t.entries, removed) {
		return
	}
	t.entries = slices.DeleteFunc(t.entries, removed)
	kept := make([]int, len(t.entries))
	for i, e := range t.entries {
		kept[i], e.place = e.place, i
	}
	for s := range t.grams {
		t.grams[s].Keep(kept)
	}
}
