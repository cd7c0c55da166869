// Package live names what a source sees, with the open project's model.
package live

import (
	"math"
	"slices"

	"egolens/shared/model"
	"egolens/shared/timeline"
	"egolens/wasm/media"
	"egolens/wasm/samples"
	"egolens/wasm/source"
	"egolens/wasm/training"
	"egolens/wasm/workspace"
)

// timelineSeconds is how much of the past the live timeline shows.
const timelineSeconds = 60

// Recogniser scores a source's samples as they come.
type Recogniser struct {
	workspace *workspace.Workspace
	trainer   *training.Trainer

	explaining *string // the label to explain, "" for the likeliest
	model      *model.Model
	scorer     *model.Live        // of model
	episodes   []timeline.Episode // whose labels are IDs
}

// Answer is one answered sample.
type Answer struct {
	// Time is in seconds since 1970, as are those of Episodes.
	Time float64 `json:"time"`
	// Captured is when the second frame was, in milliseconds since 1970.
	Captured float64 `json:"captured"`
	// Frame is the whole picture squeezed square, as the network sees it.
	Frame media.Picture  `json:"frame"`
	Flow  *media.Picture `json:"flow"`
	// Reading is nil without a model.
	Reading *Reading `json:"reading"`
	// Episodes are those of the last minute, oldest first.
	Episodes []workspace.Episode `json:"episodes"`
}

// Reading is what the model makes of the latest window.
type Reading struct {
	// Label is smoothed, so that it does not flicker. It is nil for "none of these".
	Label *string `json:"label"`
	// Scores are calibrated, and in the order of the model's labels. With None they sum to 1.
	Scores []float64 `json:"scores"`
	None   float64   `json:"none"`
	// Why is nil unless Explain has asked for it.
	Why *Why `json:"why"`
}

// New returns a recogniser that has seen nothing.
func New(w *workspace.Workspace, t *training.Trainer) *Recogniser {
	return &Recogniser{workspace: w, trainer: t}
}

// Restart forgets what has been seen.
func (r *Recogniser) Restart() { r.model, r.scorer, r.episodes = nil, nil, nil }

// Answer scores the window that ends with a source's latest sample.
func (r *Recogniser) Answer(src *source.Source, sample *samples.Live, flow []byte, captured float64) (answer Answer, err error) {
	answer = Answer{Time: sample.Time, Captured: captured, Frame: media.Picture{JPEG: sample.First}}
	if len(flow) > 0 {
		answer.Flow = &media.Picture{JPEG: flow}
	}
	if m := r.workspace.Model(); m != nil && sample.Spec == m.Recipe.Spec {
		answer.Reading, err = r.read(m, src, sample)
	}
	answer.Episodes = r.workspace.Episodes(r.episodes)
	return answer, err
}

func (r *Recogniser) read(m *model.Model, src *source.Source, sample *samples.Live) (*Reading, error) {
	fresh := []*samples.Live{sample}
	if r.model != m {
		// A new model starts with a whole window, so that the label does not waver.
		r.model, r.scorer = m, m.Live()
		fresh = slices.DeleteFunc(src.Recent(sample.Time-r.workspace.Window(), sample.Time), func(old *samples.Live) bool { return old.Spec != sample.Spec })
	}
	var moment timeline.Answer
	for _, sample := range fresh {
		var err error
		if moment, err = r.scorer.Add(sample.Feature(), m.View); err != nil {
			return nil, err
		}
	}

	p, labels := r.workspace.Project(), r.workspace.NamedModel().Activities
	reading := &Reading{Label: r.workspace.Label(moment.Label()), Scores: make([]float64, len(labels)), None: 1 - moment.Fit}
	for _, guess := range moment.Top {
		reading.Scores[slices.Index(labels, p.NameOf(guess.Label))] = guess.Confidence * moment.Fit
	}
	episode := timeline.Episode{Span: timeline.Span{Start: sample.Time, End: sample.Time + 1/m.Recipe.VideoRate()}, Label: moment.Label(), Confidence: reading.None}
	if reading.Label != nil {
		episode.Confidence = slices.Max(reading.Scores)
	}
	r.extend(episode)
	if r.explaining != nil {
		activity, _ := p.Named(*r.explaining)
		if !slices.Contains(m.Activities, activity.ID) {
			activity.ID = moment.Top[0].Label
		}
		reading.Why = r.explain(r.scorer.Window(), activity.ID, moment)
	}
	return reading, nil
}

// extend adds a reading to the timeline. A pause longer than a window stays empty.
func (r *Recogniser) extend(next timeline.Episode) {
	r.episodes = slices.DeleteFunc(r.episodes, func(e timeline.Episode) bool {
		return e.End < next.Start-timelineSeconds || e.Start >= next.Start
	})
	if n := len(r.episodes); n > 0 && math.Abs(next.Start-r.episodes[n-1].End) <= r.workspace.Window() {
		last := &r.episodes[n-1]
		if last.End = next.Start; last.Label == next.Label {
			last.End, last.Confidence = next.End, next.Confidence
			return
		}
	}
	r.episodes = append(r.episodes, next)
}
