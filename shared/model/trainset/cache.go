package trainset

import (
	"context"
	"slices"
	"sync"

	"egolens/shared/model/pooled"
	"egolens/shared/svm"
)

// maxGramRows bounds a Gram matrix, whose memory grows with its square.
const maxGramRows = 4096

// Cache keeps the dot products of some rows from one training to the next, so
// that each is computed once. The zero value is empty.
type Cache struct {
	mu      sync.Mutex
	entries []*Entry
	grams   [2]svm.Gram
}

// Add takes a row, which has its sketches. It must not run beside any other call.
func (c *Cache) Add(source *Source, row *pooled.Row) *Entry {
	c.entries = append(c.entries, &Entry{Row: row, Source: source, place: len(c.entries)})
	return c.entries[len(c.entries)-1]
}

// Supply brings the dot products up to date, and gives them to a set of the
// cache's entries. It gives none where the cache's rows outnumber their
// dimensions, because an SVM is then cheaper to train on the rows themselves.
func (c *Cache) Supply(ctx context.Context, s *Set) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.compact()
	if len(c.entries) > min(len(s.Recipe.Pooling.Parts())*s.Recipe.Spec.Len(), maxGramRows) {
		c.grams = [2]svm.Gram{}
		return nil
	}
	s.grams = &c.grams
	return c.grow(ctx, s.Yield)
}

func (c *Cache) grow(ctx context.Context, yield func()) error {
	for s := range c.grams {
		vectors := make([][]float32, len(c.entries))
		for i, e := range c.entries {
			vectors[i] = e.Vectors[s]
		}
		if err := c.grams[s].Grow(ctx, vectors, yield); err != nil {
			return err
		}
	}
	return nil
}

// compact drops the entries that were removed.
func (c *Cache) compact() {
	removed := func(e *Entry) bool { return e.Row == nil }
	if slices.ContainsFunc(c.entries, removed) {
		c.entries = slices.DeleteFunc(c.entries, removed)
		c.renumber()
	}
}

// renumber has the Gram matrices follow the entries' present order.
func (c *Cache) renumber() {
	kept := make([]int, len(c.entries))
	for i, e := range c.entries {
		kept[i], e.place = e.place, i
	}
	for s := range c.grams {
		c.grams[s].Keep(kept)
	}
}
