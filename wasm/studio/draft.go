package studio

import (
	"context"
	"errors"
	"iter"

	"egolens/shared/feature"
	"egolens/shared/model"
	"egolens/wasm/project"
)

// draft is a take in the making.
type draft struct {
	project.Take
	// activityName stands in for Take.Activity where that is empty, and may be new.
	activityName string
	recipe       model.Recipe
	records      project.Records
	origin       float64 // the time of the first sample
}

// draft starts a take like this one for the open project.
func (s *Studio) draft(ctx context.Context, take project.Take) (d *draft, err error) {
	err = s.look(ctx, func() error {
		if take.Activity != "" {
			if _, err := s.desk.Activity(take.Activity); err != nil {
				return err
			}
		}
		take.ID, take.Pictures = project.NewID(), true
		d = &draft{Take: take, recipe: s.desk.Recipe, records: project.Records{}}
		return nil
	})
	return d, err
}

func (d *draft) spec() feature.Spec { return d.Spec(d.recipe) }

// fill adds samples, and calls progress with the length so far.
func (d *draft) fill(samples iter.Seq2[sample, error], progress func(seconds float64)) error {
	for sample, err := range samples {
		if err != nil {
			return err
		}
		if d.Samples == 0 {
			d.origin = sample.Time
		}
		sample.Time -= d.origin
		d.records[d.FrameKey(d.Samples)] = sample.Encode()
		d.records[d.VectorsKey()] = project.AppendSample(d.records[d.VectorsKey()], sample.vector())
		d.Samples++
		d.Duration = sample.Time + 1/d.recipe.VideoRate()
		d.End = d.Duration
		progress(d.Duration)
	}
	return nil
}

// keep adds a finished draft to the project, as a step of that name. The job may be nil.
func (s *Studio) keep(ctx context.Context, name string, job *job, d *draft) error {
	return s.change(ctx, func() error {
		return s.desk.editRecords(step{name: name, job: job, records: d.records}, func(t *project.Teaching) (err error) {
			if t.Recipe != d.recipe {
				return errors.New("the network changed while the take was being made; make it again")
			}
			if d.Activity == "" {
				d.Activity, err = t.Ensure(d.activityName)
			}
			d.Performer = s.desk.performer(d.Performer)
			t.Takes = append(t.Takes, d.Take)
			return err
		})
	})
}
