package words

import (
	"context"
	"slices"

	"egolens/shared/feature"
	"egolens/shared/model/linear"
	"egolens/shared/model/pooled"
	"egolens/shared/model/scoring"
	"egolens/shared/model/sections"
	"egolens/shared/model/windowed"
	"egolens/shared/recipes"
)

const (
	parametersTag = "words"
	senseTag      = "sense"
	lessonTag     = "lesson"
)

// Kind reads these models from their files.
var Kind = scoring.Kind{Tags: append([]string{parametersTag, senseTag, lessonTag}, linear.Kind.Tags...), Decode: decode}

// Encode writes the scorer as JSON, each sense, each lesson's weights and prototype,
// and then any SVM. The rivals are written too, so that a model's answers do not
// change when the everyday code book does.
func (s *Scorer) Encode(w *sections.Writer) {
	w.JSON(parametersTag, s)
	for _, c := range s.Concepts {
		for _, sense := range c.senses {
			w.Vector(senseTag, sense)
		}
	}
	for _, l := range s.Lessons {
		w.Vector(lessonTag, l.weights)
		w.Vector(lessonTag, l.prototype)
	}
	if s.motion != nil {
		s.motion.Encode(w)
	}
}

func decode(ctx context.Context, f scoring.File) (_ scoring.Scorer, err error) {
	s, length := &Scorer{recipe: f.Recipe}, feature.Words.Len()
	if f.JSON(parametersTag, s) != nil || !s.isWhole(f.Classes) {
		return nil, sections.ErrDamaged
	}
	for i := range s.Concepts {
		c := &s.Concepts[i]
		for range c.Offsets {
			sense, err := f.Vector(senseTag, length)
			if err != nil {
				return nil, err
			}
			c.senses = append(c.senses, sense)
		}
	}
	for i := range s.Lessons {
		l := &s.Lessons[i]
		if l.weights, err = f.Vector(lessonTag, length); err != nil {
			return nil, err
		}
		if l.prototype, err = f.Vector(lessonTag, pooled.SketchLen(length)); err != nil {
			return nil, err
		}
	}
	if !f.Done() {
		f.Classes = len(s.Lessons)
		s.motion, err = windowed.Decoder(linear.Decode).Scorer(ctx, f)
	}
	return s, err
}

// isWhole reports whether the parameters that were read fit each other and the header.
func (s *Scorer) isWhole(classes int) bool {
	return s.recipe.Classifier == recipes.Words && s.Window >= 0 && s.Window <= recipes.MaxWindow && len(s.Kinship) == classes && len(s.Concepts) > classes &&
		!slices.ContainsFunc(s.Kinship, func(rivals []float32) bool { return classes+len(rivals) != len(s.Concepts) }) &&
		!slices.ContainsFunc(s.Concepts, func(c concept) bool { return len(c.Offsets) == 0 }) &&
		!slices.ContainsFunc(s.Lessons, func(l lesson) bool { return l.Class < 0 || l.Class >= classes || len(l.Leads) != len(s.Concepts) })
}
