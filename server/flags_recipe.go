package main

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/alecthomas/kong"

	"egolens/shared/feature"
	"egolens/shared/pool"
	"egolens/shared/recipes"
)

// recipeVars has what the help of these flags refers to.
var recipeVars = kong.Vars{"backbones": feature.BackboneChoices()}

// specFlags choose a recipe and change how it makes vectors. A flag that is not
// given is nil, and leaves its part as the recipe has it.
type specFlags struct {
	Recipe         string              `group:"Recipe" placeholder:"NAME" help:"The recipe to start from: default, words, timeline, mmsp-tpmm or fc6-forest."`
	Backbone       *string             `group:"Recipe" placeholder:"NAME" help:"${backbones}."`
	Layer          *feature.Layer      `group:"Recipe" placeholder:"NAME" help:"What is read from the backbone: mmsp, mean, pool5, fc6, fc7, mmsp+fc7, embedding for siglip2, or mean+mmsp for the pair."`
	Size           *int                `group:"Recipe" placeholder:"PIXELS" help:"The side of the pictures that the backbone gets; 0 for its own."`
	Streams        *feature.Streams    `group:"Recipe" placeholder:"NAME" help:"appearance, motion or both."`
	Flow           *feature.FlowMethod `group:"Recipe" placeholder:"NAME" help:"The optical flow method: farneback or dis."`
	Steady         *bool               `group:"Recipe" negatable:"" help:"Subtract the camera's own motion from the flow."`
	LevelLight     *bool               `group:"Recipe" negatable:"" help:"Level the frames' light, so that a dim room looks like a bright one."`
	Rate           *float64            `group:"Recipe" placeholder:"N" help:"Samples a second of video, up to 10."`
	AppearanceRate *float64            `group:"Recipe" placeholder:"N" help:"How many of them get a new appearance; 0 for all."`
	onnxFlags
}

// recipeFlags have a flag for every part of a recipe.
type recipeFlags struct {
	specFlags
	Window       *float64            `group:"Recipe" placeholder:"SECONDS" help:"The length of the windows that are scored; 0 for whole clips."`
	Pooling      *pool.Method        `group:"Recipe" placeholder:"NAME" help:"Pooling over time: tpmm, max, mean, pot or adaptive."`
	Scaling      *recipes.Scaling    `group:"Recipe" placeholder:"NAME" help:"joined, streams, root or none."`
	Centre       *bool               `group:"Recipe" negatable:"" help:"Subtract the training examples' mean."`
	Classifier   *recipes.Classifier `group:"Recipe" placeholder:"NAME" help:"svm, forest, network or words."`
	Cost         *float64            `group:"Recipe" aliases:"c" placeholder:"C" help:"The SVM's C; 0 chooses it by inner cross-validation."`
	MotionWeight *float64            `group:"Recipe" placeholder:"W" help:"The motion stream's weight; 0 chooses it by inner cross-validation."`
	Inputs       *recipes.Inputs     `group:"Recipe" placeholder:"NAME" help:"What the forest reads: vector, prob, fc6, fc6+prob or vector+prob."`
	FineTune     *bool               `group:"Recipe" negatable:"" help:"Train all fully connected layers, not the last alone."`
	Smoothing    *float64            `group:"Recipe" placeholder:"PENALTY" help:"What a change of activity costs, in log-likelihood; 0 for no smoothing."`
	Gap          *float64            `group:"Recipe" placeholder:"SECONDS" help:"The longest pause that smoothing may cross."`
}

func override[T any](part, flag *T) {
	if flag != nil {
		*part = *flag
	}
}

func (f specFlags) apply(r *recipes.Recipe) (err error) {
	if f.Backbone != nil && f.ONNX != "" {
		return errors.New("--backbone and --onnx each name the network; leave one of them out")
	}
	if f.Backbone != nil {
		r.Spec = r.Spec.WithBackbone(*f.Backbone)
	}
	if r.Spec, err = f.withONNX(r.Spec); err != nil {
		return err
	}
	f.applyToNetwork(&r.Spec)
	f.applyToStreams(&r.Spec)
	override(&r.Rate, f.Rate)
	return nil
}

func (f specFlags) applyToNetwork(s *feature.Spec) {
	override(&s.Layer, f.Layer)
	own := feature.Network{Backbone: s.Backbone, Layer: s.Layer, Custom: s.Custom}
	if s.Network(feature.Appearance).Len() == 0 { // some layers exist only at the backbone's own side
		s.Side = 0
	}
	if override(&s.Side, f.Size); s.Side == own.Shape().Side { // one spelling, since specs are compared
		s.Side = 0
	}
}

func (f specFlags) applyToStreams(s *feature.Spec) {
	level := s.Levelled || s.Flow.Levelled
	if f.Streams != nil && *f.Streams != s.Streams {
		only := s.Only(*f.Streams)
		if only.Streams.HasAppearance() {
			only.AppearanceRate = s.AppearanceRate
		}
		*s = only
	}
	override(&level, f.LevelLight)
	if s.Streams.HasAppearance() {
		override(&s.AppearanceRate, f.AppearanceRate)
		s.Levelled = level && s.Layer != feature.Embedding // words describe the light too
	}
	if s.Streams.HasMotion() {
		s.Flow.Method, s.Flow.Levelled = cmp.Or(s.Flow.Method, feature.Farneback), level
		override(&s.Flow.Method, f.Flow)
		override(&s.Flow.Steady, f.Steady)
	}
}

func (f recipeFlags) apply(r *recipes.Recipe) error {
	override(&r.Window, f.Window)
	override(&r.Pooling, f.Pooling)
	override(&r.Scaling, f.Scaling)
	override(&r.Centre, f.Centre)
	override(&r.Classifier, f.Classifier)
	override(&r.C, f.Cost)
	override(&r.MotionWeight, f.MotionWeight)
	override(&r.Inputs, f.Inputs)
	override(&r.FineTune, f.FineTune)
	override(&r.Smoothing.Penalty, f.Smoothing)
	override(&r.Smoothing.Gap, f.Gap)
	return f.specFlags.apply(r)
}

// usesWords reports whether the flags choose a recipe for words.
func (f recipeFlags) usesWords() bool {
	if f.Classifier != nil {
		return *f.Classifier == recipes.Words
	}
	return f.Recipe == "words"
}

// recipe returns the recipe for a dataset of photos or of video. Each later set
// of flags overrides those before it.
func (f recipeFlags) recipe(photos bool, later ...recipeFlags) (recipes.Recipe, error) {
	name := cmp.Or(f.Recipe, "default")
	for _, flags := range later {
		name = cmp.Or(flags.Recipe, name)
	}
	r, err := recipes.Find(name, photos)
	if err != nil {
		return r, err
	}
	for _, flags := range append([]recipeFlags{f}, later...) {
		if err := flags.apply(&r); err != nil {
			return r, err
		}
	}
	if r.ForPhotos() && !photos {
		return r, fmt.Errorf("the recipe %s takes no samples from video; give it a --rate, or use default or mmsp-tpmm", name)
	}
	return r, r.Validate()
}
