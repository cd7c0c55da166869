package windowed

import (
	"context"
	"slices"

	"egolens/shared/feature"
	"egolens/shared/model/rejection"
	"egolens/shared/model/scoring"
	"egolens/shared/model/sections"
	"egolens/shared/recipes"
)

const parametersTag = "parameters"

// Encode writes the scorer as JSON. Then, for windows and for clips, it writes
// the prototypes' sketches and each classifier's own sections.
func (s *Scorer) Encode(w *sections.Writer) {
	w.JSON(parametersTag, s)
	for _, rows := range s.rowScorers() {
		rows.Prototypes.Encode(w)
		for _, c := range rows.Classifiers {
			c.Classifier.Encode(w)
		}
	}
}

// Decoder reads the sections of one classifier of these streams.
type Decoder func(ctx context.Context, f scoring.File, streams feature.Streams) (Classifier, error)

// Kind returns the kind of model whose classifiers are read by decode, from sections with these tags.
func Kind(decode Decoder, tags ...string) scoring.Kind {
	return scoring.Kind{Tags: append(tags, parametersTag, rejection.Tag), Decode: func(ctx context.Context, f scoring.File) (scoring.Scorer, error) {
		return decode.Scorer(ctx, f)
	}}
}

// Scorer reads the sections that Scorer.Encode wrote.
func (decode Decoder) Scorer(ctx context.Context, f scoring.File) (_ *Scorer, err error) {
	s, views := &Scorer{Recipe: f.Recipe}, Views(f.Recipe)
	if f.Classes < 2 || f.JSON(parametersTag, s) != nil || s.Window < 0 || s.Window > recipes.MaxWindow ||
		!s.Windows.has(f.Classes, views) || s.Clips != nil && !s.Clips.has(f.Classes, views[:1]) {
		return nil, sections.ErrDamaged
	}
	for _, rows := range s.rowScorers() {
		if err := rows.Prototypes.Decode(f.Reader, f.Recipe); err != nil {
			return nil, err
		}
		for _, c := range rows.Classifiers {
			if c.Classifier, err = decode(ctx, f, c.Streams); err != nil {
				return nil, err
			}
		}
	}
	return s, nil
}

// has reports whether there are prototypes for each class, and a calibration for each view.
func (s *RowScorer) has(classes int, views []feature.Streams) bool {
	return s != nil && len(s.Prototypes) == classes &&
		slices.EqualFunc(s.Classifiers, views, func(c *Calibrated, streams feature.Streams) bool {
			return c != nil && c.Streams == streams && c.Sharpness > 0
		})
}
