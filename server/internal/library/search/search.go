// Package search finds the stretches of footage that a phrase describes.
//
// Each indexed moment has a sketch of its vector, a quarter of the size. A search
// reads the sketches from the database and keeps none, so it holds little memory,
// and a moment that is deleted is gone from every later search. The package checks
// no access: package library tells it where to look.
package search

import "egolens/server/internal/library/store"

// Add lets words find a moment, given its vector of feature.Words.
func Add(tx store.Tx, moment int64, vector []float32) error {
	return store.SaveWordSketch(tx, moment, newSketch(vector))
}
