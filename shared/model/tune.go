package model

import (
	"cmp"
	"context"

	"egolens/shared/feature"
)

// The values that cross-validation tries. The first stands unless another
// lowers the held-out loss by clearGain, so that chance does not decide.
var (
	motionWeights = []float64{0.6, 0.35, 0.85}
	costs         = []float64{8, 2, 32}
)

const (
	clearGain = 0.01
	// The rows that are cross-validated, and the machines that each trial
	// trains, one for each activity and fold, are bounded, and so is the time.
	maxTuningRows     = 480
	maxTuningMachines = 96
)

// tune returns a calibrated judge for each view, still without its machine.
// The first view is the recipe's own, and chooses C for all.
func (l *lesson) tune(ctx context.Context, views []feature.Streams) ([]*judge, error) {
	v, err := l.validation(ctx)
	if err != nil {
		return nil, err
	}
	r := l.recipe
	best := &judge{Streams: views[0], Choice: Choice{C: cmp.Or(r.C, costs[0])}}
	if best.Streams == feature.Both {
		best.MotionWeight = cmp.Or(r.MotionWeight, motionWeights[0])
	}
	least, err := v.calibrate(ctx, best)
	consider := func(c, motionWeight float64) {
		if err != nil {
			return
		}
		other := &judge{Streams: best.Streams, Choice: Choice{C: c, MotionWeight: motionWeight}}
		var loss float64
		if loss, err = v.calibrate(ctx, other); loss < least-clearGain {
			best, least = other, loss
		}
	}
	if r.MotionWeight == 0 && best.Streams == feature.Both {
		for _, weight := range motionWeights[1:] {
			consider(best.C, weight)
		}
	}
	if r.C == 0 {
		for _, c := range costs[1:] {
			consider(c, best.MotionWeight)
		}
	}
	judges := []*judge{best}
	for _, streams := range views[1:] {
		judges = append(judges, &judge{Streams: streams, Choice: Choice{C: best.C}})
		if err == nil {
			_, err = v.calibrate(ctx, judges[len(judges)-1])
		}
	}
	return judges, err
}

// validation is a lesson's inner folds, ready to be solved many times.
type validation struct {
	lesson  *lesson
	folds   []fold
	kernels []*kernels
}

func (l *lesson) validation(ctx context.Context) (*validation, error) {
	l = l.thinned(maxTuningRows)
	v := &validation{lesson: l, folds: l.folds()}
	v.folds = v.folds[:min(len(v.folds), max(maxTuningMachines/len(l.activities), 1))]
	if l.grams == nil && v.folds != nil {
		var own tier
		for i, e := range l.entries {
			l.entries[i] = own.add(e.example, e.row)
		}
		if err := own.grow(ctx); err != nil {
			return nil, err
		}
		l.grams = &own.grams
	}
	for _, f := range v.folds {
		v.kernels = append(v.kernels, l.subset(f.train).kernels(pick(l.entries, f.test)))
	}
	return v, nil
}

// calibrate fits a judge's calibration to its held-out scores, and returns the loss.
func (v *validation) calibrate(ctx context.Context, j *judge) (float64, error) {
	var held heldOut
	for f, k := range v.kernels {
		scores, err := k.scores(ctx, j.mix(v.lesson.recipe), j.C)
		if err != nil {
			return 0, err
		}
		held.add(v.lesson, v.folds[f], scores)
	}
	var loss float64
	j.Sharpness, loss = held.sharpness(usualSharpness)
	j.Doubt = held.doubt()
	return loss, nil
}
