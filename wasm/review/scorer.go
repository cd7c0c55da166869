package review

import (
	"egolens/shared/feature"
	"egolens/shared/model"
	"egolens/shared/recipes"
	"egolens/shared/timeline"
)

// scorer cuts samples into episodes, as a model.Recording does.
type scorer interface {
	Add(samples ...feature.Sample) error
	Finish() error
	Episodes() []timeline.Episode
	Summary() timeline.Answer
}

// scorer returns one that has seen no sample yet.
func (r *review) scorer() scorer {
	m := r.model
	if r.kind == Photos && !m.Recipe.ForPhotos() && !m.Recipe.Spec.Streams.HasMotion() {
		return &photoByPhoto{m, timeline.NewSmoother(m.Activities, recipes.WordsPhotos().Smoothing)}
	}
	return m.Recording(m.View)
}

// photoByPhoto scores photos with a model for video without motion. That model
// cannot tell a photo from a frame, and would pool a burst of them into one window.
type photoByPhoto struct {
	model *model.Model
	*timeline.Smoother
}

func (p *photoByPhoto) Add(samples ...feature.Sample) error {
	for _, sample := range samples {
		answer, err := p.model.Classify([]feature.Sample{sample}, p.model.View)
		if err != nil {
			return err
		}
		p.Smoother.Add(answer)
	}
	return nil
}

func (*photoByPhoto) Finish() error { return nil }
