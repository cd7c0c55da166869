// Package windowed makes a scoring.Scorer of any classifier of pooled rows. It
// cuts footage into windows, and scores each window without regard to the others.
package windowed

import (
	"egolens/shared/feature"
	"egolens/shared/model/pooled"
	"egolens/shared/model/scoring"
	"egolens/shared/parallel"
	"egolens/shared/recipes"
)

// Scorer is a scoring.Scorer. Its JSON keys are those of version 1 of the model file.
type Scorer struct {
	Recipe recipes.Recipe `json:"-"`
	// Window and LongestClip are as in scoring.Info.
	Window      float64 `json:"window"`
	LongestClip float64 `json:"longest"`
	// A pooled maximum grows with the number of samples, so windows and whole
	// clips are learnt apart. Clips is nil if no clip outlasted a window, and
	// has only the recipe's own view.
	Windows *RowScorer `json:"windows"`
	Clips   *RowScorer `json:"clips,omitempty"`
}

// Info names the kind after the recipe's classifier.
func (s *Scorer) Info() scoring.Info {
	all := s.rowScorers()
	return scoring.Info{
		Kind: string(s.Recipe.Classifier), Views: Views(s.Recipe), Window: s.Window, LongestClip: s.LongestClip,
		Choice: all[len(all)-1].Classifiers[0].Choice,
	}
}

func (s *Scorer) rowScorers() []*RowScorer {
	if s.Clips == nil {
		return []*RowScorer{s.Windows}
	}
	return []*RowScorer{s.Windows, s.Clips}
}

// Clip scores a clip as one row if it has learnt to, and otherwise by its windows.
func (s *Scorer) Clip(clip []feature.Sample, r scoring.Request) ([]scoring.Scores, error) {
	if s.Clips != nil && !s.Recipe.IsPhoto(clip[0]) && r.Streams == s.Recipe.Spec.Streams {
		return s.score(s.Clips, r, clip)
	}
	return s.score(s.Windows, r, s.Recipe.Windows(clip)...)
}

// Live scores the window that ends with each sample.
func (s *Scorer) Live() scoring.Live { return s.slider().Live() }

// Recording scores each photo, or overlapping windows of video.
func (s *Scorer) Recording(r scoring.Request) scoring.Recording { return s.slider().Recording(r) }

func (s *Scorer) slider() Slider {
	return Slider{s.Recipe, s.Window, func(r scoring.Request, windows ...[]feature.Sample) ([]scoring.Scores, error) {
		return s.score(s.Windows, r, windows...)
	}}
}

// ScoreWindow scores a window that is already pooled, by the recipe's own streams.
func (s *Scorer) ScoreWindow(row *pooled.Row) (scoring.Scores, error) {
	return s.scoreRow(s.Windows, scoring.Request{Streams: s.Recipe.Spec.Streams}, *row)
}

// score pools and scores each window, on all cores.
func (s *Scorer) score(with *RowScorer, r scoring.Request, windows ...[]feature.Sample) ([]scoring.Scores, error) {
	out := make([]scoring.Scores, len(windows))
	return out, parallel.For(len(windows), func(i int) (err error) {
		out[i], err = s.scoreRow(with, r, *pooled.New(s.Recipe, windows[i]))
		return err
	})
}

// scoreRow takes a copy of the row, because it may sketch it.
func (s *Scorer) scoreRow(with *RowScorer, r scoring.Request, row pooled.Row) (scoring.Scores, error) {
	c := with.classifier(ViewFor(s.Recipe, &row, r.Streams))
	scores, err := c.Classifier.Scores([]*pooled.Row{&row})
	switch {
	case err != nil:
		return scoring.Scores{}, err
	case r.SkipFit:
		return c.Calibrate(&row, scores[0], nil), nil
	}
	return c.Calibrate(row.Sketched(), scores[0], with.Prototypes), nil
}

// Explain asks the classifier that would score the window.
func (s *Scorer) Explain(window []feature.Sample, class int, r scoring.Request) (scoring.Explanation, error) {
	row := pooled.New(s.Recipe, window)
	return s.Windows.classifier(ViewFor(s.Recipe, row, r.Streams)).Classifier.Explain(row, class)
}

// Prototype returns that of a class's windows.
func (s *Scorer) Prototype(class int) []float32 {
	return s.Windows.Prototypes[class][pooled.Appearance].Sketch
}
