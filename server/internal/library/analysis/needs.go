package analysis

import (
	"slices"

	"egolens/server/internal/library/store"
	"egolens/shared/feature"
	"egolens/shared/recipes"
)

// FormerVideo is the sampling that version 0.1.0 took from every video.
var FormerVideo = store.Sampling{
	Spec: feature.Spec{Backbone: "vgg16", Layer: feature.MMSP, Streams: feature.Both, Flow: feature.Flow{Method: feature.Farneback}},
	Rate: 4,
}

// Needs says which vectors an owner's recordings must have.
type Needs struct {
	// Outdated holds the IDs of the videos that have FormerVideo and not yet LearntSampling.
	// While there are any, the account learns from FormerVideo, so that all its labels teach.
	Outdated []int64
	models   []store.Model
}

// NeedsOf returns an owner's needs.
func NeedsOf(tx store.Tx, owner int64) (n Needs, err error) {
	if n.Outdated, err = FormerVideo.CompleteWithout(tx, owner, LearntSampling(store.Video)); err == nil {
		n.models, err = store.Models(tx, owner)
	}
	return n, err
}

// Recipe is how the account learns a kind of recording at present.
func (n Needs) Recipe(kind store.Kind) recipes.Recipe {
	recipe := Recipe(kind)
	if kind == store.Video && len(n.Outdated) > 0 {
		recipe.Spec, recipe.Rate = FormerVideo.Spec, FormerVideo.Rate
	}
	return recipe
}

// Samplings returns what the account needs of each recording of a kind, in the order to take them.
// LearntSampling comes first, so that a new video is never outdated. The Index is never
// among them, since no import waits for it.
func (n Needs) Samplings(kind store.Kind) []store.Sampling {
	needed := []store.Sampling{LearntSampling(kind)}
	more := []store.Sampling{Sampling(kind, n.Recipe(kind)), Appearance}
	if m := store.InUse(n.models, kind); m.Imported && m.Sampling != Index {
		more = append(more, m.Sampling)
	}
	for _, sampling := range more {
		if !slices.Contains(needed, sampling) {
			needed = append(needed, sampling)
		}
	}
	return needed
}

// Backlog returns the samplings that an import has yet to give a recording.
// It leaves out the one that an outdated video lacks, since no model waits for that.
func (n Needs) Backlog(tx store.Tx, r store.Recording) ([]store.Sampling, error) {
	needed := n.Samplings(r.Kind)
	if slices.Contains(n.Outdated, r.ID) {
		needed = needed[1:]
	}
	return lacking(tx, r, needed...)
}

// Ready reports whether a model of a sampling can learn from a recording, and propose for it.
func Ready(tx store.Tx, r store.Recording, sampling store.Sampling) (bool, error) {
	lacks, err := lacking(tx, r, sampling, Appearance)
	return !slices.ContainsFunc(lacks, func(s store.Sampling) bool { return s != Index }), err
}

func lacking(tx store.Tx, r store.Recording, samplings ...store.Sampling) (lacks []store.Sampling, _ error) {
	for _, sampling := range samplings {
		complete, err := sampling.Complete(tx, r)
		if err != nil {
			return nil, err
		}
		if !complete {
			lacks = append(lacks, sampling)
		}
	}
	return lacks, nil
}
