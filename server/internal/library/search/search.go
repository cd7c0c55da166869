// Package search finds the stretches of footage that a phrase describes.
//
// Each indexed moment has a sketch of its vector, a quarter of the size. A search
// reads the sketches from the database and keeps none, so it holds little memory,
// and a moment that is deleted is gone from every later search. The package checks
// no access: package library tells it where to look.
package search

import (
	"cmp"
	"slices"
	"sort"

	"egolens/server/internal/library/analysis"
	"egolens/server/internal/library/store"
	"egolens/shared/diary"
	"egolens/shared/model/words"
	"egolens/shared/vec"
)

const (
	// GoodMatch is the least value of words.Query.Match at which a picture matches well.
	GoodMatch = 0.5
	// closest is how many pictures, picked by their sketches, are compared in full.
	closest = 500
)

// Add lets words find a moment, given its vector of analysis.Index.
func Add(tx store.Tx, moment int64, vector []float32) error {
	return store.SaveWordSketch(tx, moment, newSketch(vector))
}

// Scope is where to look in one recording.
type Scope struct {
	Recording store.Recording
	// Events holds the time to search, cut into events. A stretch runs on from one
	// event into the next only if they touch and have the same value.
	Events diary.Track[string]
}

// Stretch is a run of moments that match a query about as well as its best one.
type Stretch struct {
	diary.Span
	// Scope is the index of the scope that holds it.
	Scope int
	// Best is its best moment.
	Best Picture
}

// Picture is an indexed moment, and the dot product of its vector with a query's.
type Picture struct {
	Moment, Time int64
	Dot          float32
}

// Find returns the stretches that match a query well, and those that hold any
// of the closest pictures whether they do or not, best first.
func Find(tx store.Tx, query words.Query, scopes []Scope) ([]Stretch, error) {
	table, pictures := newTable(query.Vector), make([][]Picture, len(scopes))
	for i, scope := range scopes {
		var err error
		if pictures[i], err = scope.score(tx, table); err != nil {
			return nil, err
		}
	}
	least, err := rescore(tx, query.Vector, pictures)
	if err != nil {
		return nil, err
	}
	good := func(p Picture) bool { return query.Match(float64(p.Dot)) >= GoodMatch }
	wanted := func(p Picture) bool { return p.Dot >= least || good(p) }

	var stretches []Stretch
	for i, scope := range scopes {
		for _, stretch := range scope.stretches(pictures[i], wanted) {
			stretch.Scope = i
			stretches = append(stretches, stretch)
		}
	}
	byBest := func(a, b Stretch) int { return bestFirst(a.Best, b.Best) }
	slices.SortFunc(stretches, byBest)
	// Only good matches take part, so a search that has none is not talked into any.
	err = rerank(tx, stretches[:sort.Search(len(stretches), func(i int) bool { return !good(stretches[i].Best) })])
	slices.SortFunc(stretches, byBest)
	return stretches, err
}

func bestFirst(a, b Picture) int {
	return cmp.Or(cmp.Compare(b.Dot, a.Dot), cmp.Compare(a.Moment, b.Moment))
}

// score returns the scope's pictures in time order, with the dot products that their sketches give.
func (s Scope) score(tx store.Tx, table *table) (pictures []Picture, err error) {
	if len(s.Events) == 0 {
		return nil, nil
	}
	reach := s.Events[0].Union(s.Events[len(s.Events)-1].Span)
	err = s.Recording.EachWordSketch(tx, reach, sketchLen, func(moment, time int64, sketch []byte) {
		if _, ok := s.Events.At(time); ok {
			pictures = append(pictures, Picture{moment, time, table.dot(sketch)})
		}
	})
	slices.SortFunc(pictures, func(a, b Picture) int { return cmp.Compare(a.Time, b.Time) })
	return pictures, err
}

// rescore gives the closest pictures their exact dot products, and returns the least of those.
func rescore(tx store.Tx, phrase []float32, pictures [][]Picture) (least float32, err error) {
	var best []*Picture
	cutoff := float32(-2)
	trim := func() {
		if slices.SortFunc(best, func(a, b *Picture) int { return bestFirst(*a, *b) }); len(best) > closest {
			best, cutoff = best[:closest], best[closest].Dot
		}
	}
	for _, some := range pictures {
		for i := range some {
			if some[i].Dot <= cutoff {
				continue
			}
			if best = append(best, &some[i]); len(best) == 2*closest {
				trim()
			}
		}
	}
	trim()

	least = 2
	for _, picture := range best {
		vector, err := analysis.Index.Vector(tx, picture.Moment)
		if err != nil {
			return 0, err
		}
		picture.Dot = vec.Dot(phrase, vector)
		least = min(least, picture.Dot)
	}
	return least, nil
}
