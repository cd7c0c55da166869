// Package analysis decides which vectors the Library takes from a recording,
// and cuts the recording into events by them.
package analysis

import (
	"egolens/server/internal/library/store"
	"egolens/shared/feature"
	"egolens/shared/recipes"
)

// Appearance is the sampling that every moment has: one vector of its thumbnail.
// Events, the search for similar moments and the learning of photos use it. A
// moment costs 2.5 KB and about 10 ms, which suits a Library of half a million.
var Appearance = store.Sampling{Spec: feature.Spec{Backbone: "efficientnet-b0", Layer: feature.Mean, Streams: feature.Appearance}}

// Index is the sampling in which pictures can be compared with words. A vector
// costs ten times as much as one of Appearance, so package index takes them in the background.
var Index = store.Sampling{Spec: feature.Words}

// Recipe is how the Library learns a kind of recording. Video has the
// Studio's recipe, so that their models need the same vectors.
func Recipe(kind store.Kind) recipes.Recipe {
	if kind == store.Video {
		return recipes.DefaultVideo()
	}
	if kind == store.Words {
		return recipes.WordsPhotos()
	}
	recipe := recipes.FastPhotos()
	// Events are cut already, so a change of activity within one needs strong evidence.
	recipe.Spec, recipe.Smoothing.Penalty = Appearance.Spec, 10
	// A take's photos are near copies, so together they weigh as one example. With
	// a take or two of each activity, cross-validation has nothing to choose C by.
	recipe.ByTake, recipe.C = true, 1
	return recipe
}

// Sampling returns the vectors that a recipe needs of a kind of recording.
func Sampling(kind store.Kind, recipe recipes.Recipe) store.Sampling {
	if kind == store.Video {
		return store.Sampling{Spec: recipe.Spec, Rate: recipe.Rate}
	}
	return store.Sampling{Spec: recipe.PhotoSpec()}
}

// LearntSampling returns the vectors that the Library's own models of a kind learn from. See also Needs.Recipe.
func LearntSampling(kind store.Kind) store.Sampling { return Sampling(kind, Recipe(kind)) }
