package workspace

import (
	"egolens/shared/feature"
	"egolens/shared/recipes"
	"egolens/wasm/project"
	"egolens/wasm/samples"
)

// Draft is a take in the making. It is no part of the workspace until Keep.
type Draft struct {
	project.Take
	// ActivityName stands in for an empty Activity, and may be new. Without
	// either, the take shows no activity.
	ActivityName string
	Recipe       recipes.Recipe

	records project.Records
	origin  float64 // the time of the first sample
	vectors []byte
	lacking bool // some sample has no vector
}

// Draft starts a take like this one. It refuses at once what Keep would refuse
// of a take that lasts some seconds, so that nobody performs in vain.
func (w *Workspace) Draft(like project.Take, activityName string, seconds float64) (*Draft, error) {
	like.ID, like.Pictures = project.NewID(), true
	d := &Draft{Take: like, ActivityName: activityName, Recipe: w.project.Recipe, records: project.Records{}}
	trial, next := *d, w.project.Clone()
	trial.Samples, trial.Duration, trial.End = 1, seconds, seconds
	if err := trial.addTo(&next); err != nil {
		return nil, err
	}
	return d, next.Validate()
}

// Spec is that of the draft's vectors.
func (d *Draft) Spec() feature.Spec { return d.Take.Spec(d.Recipe) }

// Add appends a sample, with or without its vector.
func (d *Draft) Add(sample samples.Sample) {
	if d.Samples == 0 {
		if d.origin = sample.Time; d.Video != "" {
			d.At = d.origin
		}
	}
	sample.Time -= d.origin
	d.records[d.FrameKey(d.Samples)] = sample.Encode()
	d.vectors, d.lacking = project.AppendSample(d.vectors, sample.Feature()), d.lacking || sample.Spec != d.Spec()
	d.Samples++
	d.Duration = sample.Time + 1/d.Recipe.VideoRate()
	d.End = d.Duration
}

// Keep adds a finished draft to the project, and returns the step. The take waits
// for its vectors if it lacks some, or if the project's network has changed meanwhile.
func (w *Workspace) Keep(e Edit, d *Draft) (string, error) {
	if e.Records = d.records; !d.lacking && d.Recipe == w.project.Recipe {
		e.Records[d.VectorsKey()] = d.vectors
	}
	return w.Edit(e, d.addTo)
}

func (d *Draft) addTo(t *project.Teaching) (err error) {
	if d.Performer, err = t.Performer(d.Performer); err != nil {
		return err
	}
	switch {
	case d.Activity != "":
	case d.ActivityName != "":
		d.Activity, err = t.Ensure(d.ActivityName)
	default:
		d.Activity, err = t.EnsureNone()
	}
	t.Takes = append(t.Takes, d.Take)
	return err
}
