package model

import (
	"slices"

	"egolens/shared/feature"
	"egolens/shared/timeline"
)

// stage is the part of a model that scores rows of one length: clips or windows.
type stage struct {
	// Judges has one for each view, the recipe's own first.
	Judges   []*judge `json:"judges"`
	Familiar familiar `json:"familiar"`
}

// Choice is what training settled on.
type Choice struct {
	C            float64 `json:"c,omitzero"`
	MotionWeight float64 `json:"motionWeight,omitzero"`
	// Unconverged means that an SVM stopped at svm.MaxPasses. A lower C helps.
	Unconverged bool `json:"unconverged,omitzero"`
}

// judge is a calibrated classifier.
type judge struct {
	Streams feature.Streams `json:"streams"`
	Choice
	// Sharpness turns scores into log-probabilities.
	Sharpness float64 `json:"sharpness"`
	// Doubt is the top score below which the answer is "none of these".
	Doubt *float64 `json:"doubt,omitempty"`

	classifier classifier
}

type classifier interface {
	// scores returns each row's score for each activity.
	scores(rows []*row) ([][]float64, error)
}

// mix returns the streams' weights. A row's streams share a square length of
// 1, so equal weights leave it as it is.
func (j *judge) mix(r Recipe) mix {
	count := float64(r.Spec.Streams.Count())
	switch j.Streams {
	case feature.Appearance:
		return mix{count, 0}
	case feature.Motion:
		return mix{0, count}
	default:
		return mix{count * (1 - j.MotionWeight), count * j.MotionWeight}
	}
}

// views returns the choices of streams that a model has judges for.
func (r Recipe) views() []feature.Streams {
	if r.Spec.Streams == feature.Both && r.Classifier == SVM {
		return []feature.Streams{feature.Both, feature.Appearance, feature.Motion}
	}
	return []feature.Streams{r.Spec.Streams}
}

// view returns the streams that a row is judged by: a photo by appearance, and
// video as asked where the model can.
func (r Recipe) view(v View, row *row) feature.Streams {
	if row.vectors[1] == nil {
		v.Streams = feature.Appearance
	}
	if slices.Contains(r.views(), v.Streams) {
		return v.Streams
	}
	return r.Spec.Streams
}

func (s *stage) judge(streams feature.Streams) *judge {
	return s.Judges[slices.IndexFunc(s.Judges, func(j *judge) bool { return j.Streams == streams })]
}

// ask returns the answers of the judge of these streams.
func (s *stage) ask(streams feature.Streams, activities []string, rows []*row, sensitivity float64) ([]timeline.Moment, error) {
	j := s.judge(streams)
	scores, err := j.classifier.scores(rows)
	if err != nil {
		return nil, err
	}
	return s.moments(j, activities, rows, scores, sensitivity), nil
}

// moments turns a judge's scores into answers.
func (s *stage) moments(j *judge, activities []string, rows []*row, scores [][]float64, sensitivity float64) []timeline.Moment {
	moments := make([]timeline.Moment, len(rows))
	for i, r := range rows {
		top := slices.Max(scores[i])
		moments[i] = timeline.Moment{
			Span: r.span,
			Top:  timeline.Rank(activities, scores[i], j.Sharpness),
			Fit:  s.Familiar.fit(j, r, max(slices.Index(scores[i], top), 0), top, sensitivity),
		}
	}
	return moments
}
