package temporal

import (
	"context"
	"slices"

	"egolens/shared/model/scoring"
	"egolens/shared/model/sections"
)

// KindName is what the files of these models call their kind.
const KindName = "timeline"

const (
	parametersTag = "timeline"
	biasesTag     = "biases"
	planeTag      = "plane"
	lookTag       = "look"
)

// Kind reads these models from their files.
var Kind = scoring.Kind{Tags: []string{parametersTag, lookTag, biasesTag, planeTag}, Decode: decode}

// Encode writes the scorer as JSON, then the look's means, and then each classifier's biases and planes.
func (s *Scorer) Encode(w *sections.Writer) {
	w.JSON(parametersTag, s)
	for _, mean := range s.Look.means {
		w.Vector(lookTag, mean)
	}
	for _, c := range s.classifiers {
		w.Vector(biasesTag, c.biases)
		for _, plane := range c.planes {
			w.Vector(planeTag, plane)
		}
	}
}

func decode(_ context.Context, f scoring.File) (_ scoring.Scorer, err error) {
	s, classes := &Scorer{recipe: f.Recipe}, f.Classes+1
	if f.JSON(parametersTag, s) != nil || !s.isWhole(classes) {
		return nil, sections.ErrDamaged
	}
	s.Look.means = make([][]float32, classes)
	sketchLen := len(sketchOf(f.Recipe.Spec, make([]float32, f.Recipe.Spec.Len())))
	for class := range classes {
		if s.Look.means[class], err = f.Vector(lookTag, sketchLen); err != nil {
			return nil, err
		}
	}
	for i := range s.classifiers {
		c := &s.classifiers[i]
		c.layout = layout{s.Unit, s.Relative, i == 1}
		if c.biases, err = f.Vector(biasesTag, classes); err != nil {
			return nil, err
		}
		for range classes * len(c.blocks()) {
			plane, err := f.Vector(planeTag, f.Recipe.Spec.Len())
			if err != nil {
				return nil, err
			}
			c.planes = append(c.planes, plane)
		}
	}
	s.lasts = s.Grammar.lasts(s.Unit)
	return s, nil
}

// isWhole reports whether the parameters that were read fit each other and the header.
func (s *Scorer) isWhole(classes int) bool {
	const longestLog = 100 // far beyond the logarithm of any length
	return !s.recipe.ForPhotos() && s.Unit >= 1 && s.Unit <= maxUnit && s.Sharpness > 0 &&
		len(s.Grammar.Follows) == classes && len(s.Grammar.Lengths) == classes &&
		!slices.ContainsFunc(s.Grammar.Follows, func(row []float64) bool {
			return len(row) != classes || slices.Min(row) < -longestLog || slices.Max(row) > 0
		}) &&
		!slices.ContainsFunc(s.Grammar.Lengths, func(l [2]float64) bool { return l[0] < 0 || l[0] > longestLog || l[1] < leastSpread })
}
