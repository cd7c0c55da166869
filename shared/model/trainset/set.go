// Package trainset holds the labelled rows that one model or one fold learns
// from, with their dot products, and splits them for cross-validation.
package trainset

import (
	"context"
	"slices"

	"egolens/shared/model/pooled"
	"egolens/shared/recipes"
	"egolens/shared/svm"
)

// Source is the example that a row was pooled from. Its fields are as in train.Example.
type Source struct {
	ID                         int
	Label, Group, Take, Person string
}

// Entry is a row in a Cache.
type Entry struct {
	// Row is set to nil to remove the entry from its cache.
	*pooled.Row
	Source *Source
	place  int    // its index in the cache's Gram matrices
	digest uint64 // of its vectors, or 0 until that is needed
}

// Set is the training rows of one model or fold. Everything that is learnt is
// computed from a Set, so nothing learnt can depend on a held-out row.
type Set struct {
	Recipe recipes.Recipe
	// Activities are sorted, and Labels has each entry's index among them.
	Activities []string
	Entries    []*Entry
	Labels     []int
	// Yield, unless nil, is to be called every few milliseconds of training.
	Yield func()

	grams *[2]svm.Gram // by stream, or nil
}

// New returns the set of these entries, under the labels that their sources have now.
func New(r recipes.Recipe, entries []*Entry, yield func()) *Set {
	s := &Set{Recipe: r, Entries: entries, Yield: yield}
	for _, e := range entries {
		s.Activities = append(s.Activities, e.Source.Label)
	}
	s.Activities = slices.Compact(slices.Sorted(slices.Values(s.Activities)))
	for _, e := range entries {
		label, _ := slices.BinarySearch(s.Activities, e.Source.Label)
		s.Labels = append(s.Labels, label)
	}
	return s
}

// Subset returns the set of the entries at these indexes. It keeps all the activities.
func (s *Set) Subset(indexes []int) *Set {
	sub := *s
	sub.Entries, sub.Labels = Pick(s.Entries, indexes), Pick(s.Labels, indexes)
	return &sub
}

// HasProducts reports whether Product may be called.
func (s *Set) HasProducts() bool { return s.grams != nil }

// Product returns the dot product of one stream of two entries of the same cache.
func (s *Set) Product(stream int, a, b *Entry) float32 { return s.grams[stream].At(a.place, b.place) }

// WithProducts returns the set itself if it has its dot products. Otherwise it
// computes them for a copy, whose entries are in a cache of their own.
func (s *Set) WithProducts(ctx context.Context) (*Set, error) {
	if s.HasProducts() {
		return s, nil
	}
	var own Cache
	for _, e := range s.Entries {
		own.Add(e.Source, e.Row)
	}
	with := *s
	with.Entries, with.grams = own.entries, &own.grams
	return &with, own.grow(ctx, s.Yield)
}

// Rows returns each entry's row.
func Rows(entries []*Entry) []*pooled.Row {
	rows := make([]*pooled.Row, len(entries))
	for i, e := range entries {
		rows[i] = e.Row
	}
	return rows
}

// Pick returns the elements at these indexes.
func Pick[T any](all []T, indexes []int) []T {
	picked := make([]T, len(indexes))
	for i, index := range indexes {
		picked[i] = all[index]
	}
	return picked
}
