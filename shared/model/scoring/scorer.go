// Package scoring says what a kind of model must provide: a Scorer, which turns
// samples into scores, and a Kind, which reads that scorer from a file.
//
// A scorer knows its classes by number alone. Package model does the rest, alike
// for every kind: it checks the samples, names the classes, applies the
// sensitivity, and smooths the answers over time.
package scoring

import (
	"context"

	"egolens/shared/fclayers"
	"egolens/shared/feature"
	"egolens/shared/model/sections"
	"egolens/shared/recipes"
)

// Scorer is what a model has learnt. It never changes, and is safe for
// concurrent use. All samples that it gets have passed its recipe's Check.
type Scorer interface {
	Info() Info
	// Clip scores a clip, or photos, of one activity. It returns scores for the
	// whole or for its parts, in time order. Their blend is the clip's answer.
	Clip(clip []feature.Sample, r Request) ([]Scores, error)
	// Live and Recording return scorers that have seen no sample yet.
	Live() Live
	Recording(r Request) Recording
	// Explain splits a class's score for a window into shares, or returns ErrNoShares.
	Explain(window []feature.Sample, class int, r Request) (Explanation, error)
	// Prototype returns the direction of the mean appearance sketch (see package
	// pooled) of a class's examples, or nil. The caller does not change it.
	Prototype(class int) []float32
	// Encode adds the sections that the Kind's Decode reads.
	Encode(w *sections.Writer)
}

// Live scores a camera's samples as they come, from the past alone.
type Live interface {
	// Add returns the scores at this sample. Samples may be missing, and time
	// may step back.
	Add(sample feature.Sample, r Request) (Scores, error)
	// Window returns the samples that were last scored. It is valid until the next Add.
	Window() []feature.Sample
}

// Recording scores a video or a series of photos from start to end. Its scores
// come in time order, one for each photo. It may hold them back until it has
// seen later samples. A kind that finds the episodes itself puts each one's
// class on top, and has a recipe with no smoothing penalty.
type Recording interface {
	// Add takes the next samples, and returns the scores that are now settled.
	Add(samples []feature.Sample) ([]Scores, error)
	// Finish returns the remaining scores.
	Finish() ([]Scores, error)
}

// Request says what is wanted of a scorer.
type Request struct {
	// Streams is one of Info.Views.
	Streams feature.Streams
	// SkipFit means that Scores.Fit will not be read, so it need not be computed.
	SkipFit bool
}

// Info describes a scorer.
type Info struct {
	// Kind is the scorer's name in package model's table of kinds.
	Kind string
	// Views are the streams that it can score by, the recipe's own first.
	Views []feature.Streams
	// Window is the seconds of video that one score stands for.
	Window float64
	// LongestClip is the seconds of the longest clip that it learnt from.
	LongestClip float64
	// Choice is what training settled on for whole clips or photos.
	Choice Choice
	// KnowsIdle says that it has been taught what no activity looks like.
	KnowsIdle bool
	// Untaught says of each class whether it had no example. It may be nil if all had some.
	Untaught []bool
}

// Choice is what training settled on, where the recipe left it open.
type Choice struct {
	C            float64 `json:"c,omitzero"`
	MotionWeight float64 `json:"motionWeight,omitzero"`
	// Unconverged means that an SVM stopped at svm.MaxPasses. A lower C helps.
	Unconverged bool `json:"unconverged,omitzero"`
}

// Kind says how to read one kind of scorer from a model file.
type Kind struct {
	// Tags lists the sections that it knows. A file with any other is from a newer egolens.
	Tags   []string
	Decode func(ctx context.Context, f File) (Scorer, error)
}

// File is a model file whose header has been read and checked.
type File struct {
	*sections.Reader
	Recipe  recipes.Recipe
	Classes int
	// Tuner is nil outside the commands.
	Tuner fclayers.Tuner
}
