// Package recipes says how to get from footage to labels: which vectors to take,
// how to pool and scale them, what classifies them, and how answers are smoothed.
package recipes

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"egolens/shared/feature"
	"egolens/shared/pool"
	"egolens/shared/timeline"
)

// Scaling says how a pooled vector is scaled.
type Scaling string

// The scalings. All but Unscaled give a vector of unit length.
const (
	Joined    Scaling = "joined"  // the streams together, as in the video paper
	PerStream Scaling = "streams" // each stream alike
	Root      Scaling = "root"    // signed square roots, then each stream's parts alike
	Unscaled  Scaling = "none"
)

// Classifier names what turns a vector into scores.
type Classifier string

// The classifiers.
const (
	SVM     Classifier = "svm"     // linear, one against all
	Forest  Classifier = "forest"  // a random forest on the recipe's Inputs
	Network Classifier = "network" // the trained network's own softmax
	Words   Classifier = "words"   // the activities' names and descriptions, corrected by any examples
)

// Inputs says what a forest reads. FC6 and the softmax, prob, come from the
// network's fully connected layers after they were trained on the examples.
type Inputs string

// The choices of inputs.
const (
	Vector     Inputs = "vector"
	Prob       Inputs = "prob"
	FC6        Inputs = "fc6"
	FC6Prob    Inputs = "fc6+prob"
	VectorProb Inputs = "vector+prob"
)

// MaxWindow is the most seconds that a window may last.
const MaxWindow = 60

// Recipe says how to get from footage to labels.
type Recipe struct {
	Name string       `json:"name"`
	Spec feature.Spec `json:"spec"`
	// Rate is the number of samples a second. At 0 the recipe is for photos:
	// each sample is scored alone.
	Rate float64 `json:"rate"`
	// Window is the seconds that are scored at a time, live or along a
	// recording. At 0 the model learns only from whole clips, and its windows are
	// as long as its median clip. That is enough to score other clips.
	Window  float64     `json:"window"`
	Pooling pool.Method `json:"pooling"`
	Scaling Scaling     `json:"scaling"`
	// Centre has an SVM subtract the mean of the activities' means, and scale
	// what is left to a mean square length of 1.
	Centre     bool       `json:"centre"`
	Classifier Classifier `json:"classifier"`
	// C is an SVM's cost of errors. MotionWeight, between 0 and 1, is that
	// stream's part of each dot product. Where one is 0, cross-validation
	// within the training examples chooses it.
	C            float64 `json:"c"`
	MotionWeight float64 `json:"motionWeight"`
	// ByTake has the rows of a take share an SVM's cost, so that a long take
	// weighs no more than a short one.
	ByTake bool `json:"byTake,omitzero"`
	// Inputs is for a forest. Empty stands for Vector.
	Inputs Inputs `json:"inputs,omitempty"`
	// FineTune trains all fully connected layers, not only the last.
	FineTune  bool               `json:"fineTune,omitzero"`
	Smoothing timeline.Smoothing `json:"smoothing"`
}

// ForPhotos reports whether each sample is scored alone.
func (r Recipe) ForPhotos() bool { return r.Rate == 0 }

// VideoRate is the samples a second to take of moving pictures. A recipe for photos takes one.
func (r Recipe) VideoRate() float64 { return cmp.Or(r.Rate, 1) }

// PhotoSpec is the spec to extract photos with. A photo's motion is unknown
// rather than none, so its vector holds appearance alone.
func (r Recipe) PhotoSpec() feature.Spec { return r.Spec.Appearance() }

// NeedsTuner reports whether the network's fully connected layers are trained
// and run, which only the commands can do.
func (r Recipe) NeedsTuner() bool {
	return r.Classifier == Network || r.Classifier == Forest && r.Inputs != "" && r.Inputs != Vector
}

// FeedsFC6 reports whether a pooled row is what VGG16's fully connected layers read.
func (r Recipe) FeedsFC6() bool {
	return r.Spec == feature.Spec{Backbone: "vgg16", Layer: feature.Pool5, Streams: feature.Appearance} &&
		r.Scaling == Unscaled && len(r.Pooling.Parts()) == 1
}

// Validate reports why nothing can be trained with this recipe.
func (r Recipe) Validate() error {
	if err := errors.Join(r.Spec.Validate(), r.Pooling.Validate()); err != nil {
		return err
	}
	switch {
	case !(r.Rate >= 0 && r.Rate <= timeline.MaxRate):
		return fmt.Errorf("a rate of %g samples a second is out of range; use one up to %d", r.Rate, timeline.MaxRate)
	case r.ForPhotos() && r.Spec.Streams.HasMotion():
		return errors.New("photos have no motion; use the appearance stream, or a recipe for video")
	case !(r.Window >= 0 && r.Window <= MaxWindow):
		return fmt.Errorf("a window of %g s is out of range; use one up to %d s, or 0 for whole clips", r.Window, MaxWindow)
	case !slices.Contains([]Scaling{Joined, PerStream, Root, Unscaled}, r.Scaling):
		return fmt.Errorf("unknown scaling %q; use joined, streams, root or none", r.Scaling)
	case !slices.Contains([]Classifier{SVM, Forest, Network, Words}, r.Classifier):
		return fmt.Errorf("unknown classifier %q; use svm, forest, network or words", r.Classifier)
	case r.Classifier == Words && (!r.Spec.Streams.HasAppearance() || r.PhotoSpec() != feature.Words):
		return fmt.Errorf("words can be compared only with the appearance that %s gives; use that backbone, or another recipe", feature.Words.Backbone)
	case r.C != 0 && !(r.C >= 1e-6 && r.C <= 1e6):
		return fmt.Errorf("a C of %g is out of range; use one from 0.000001 to 1000000, or 0 to have it chosen", r.C)
	case !(r.MotionWeight >= 0 && r.MotionWeight < 1):
		return fmt.Errorf("a motion weight of %g is out of range; use one between 0 and 1, or 0 to have it chosen", r.MotionWeight)
	case !slices.Contains([]Inputs{"", Vector, Prob, FC6, FC6Prob, VectorProb}, r.Inputs):
		return fmt.Errorf("unknown forest inputs %q; use vector, prob, fc6, fc6+prob or vector+prob", r.Inputs)
	case r.NeedsTuner() && r.FineTune && !r.FeedsFC6():
		return errors.New("fine-tuning needs VGG16's unscaled pool5, of appearance alone; turn it off to train only a last layer")
	case !(r.Smoothing.Penalty >= 0 && r.Smoothing.Gap >= 0):
		return errors.New("smoothing cannot be negative; use 0 for none")
	}
	return nil
}
