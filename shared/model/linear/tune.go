package linear

import (
	"cmp"
	"context"

	"egolens/shared/feature"
	"egolens/shared/model/calibration"
	"egolens/shared/model/scoring"
	"egolens/shared/model/trainset"
	"egolens/shared/model/windowed"
)

// The values that cross-validation tries. The first is kept unless another
// lowers the held-out loss by clearGain, so that chance does not decide.
var (
	motionWeights = []float64{0.6, 0.35, 0.85}
	costs         = []float64{8, 2, 32}
)

const (
	clearGain = 0.01
	// These two bound the time that cross-validation takes: the most rows that
	// it uses, and the most SVMs (activities × folds) for each value that it tries.
	maxTuningRows = 480
	maxTuningSVMs = 96
	// usualSharpness turns decision values into logits where nothing can be held out.
	usualSharpness = 3
)

// tune returns the choices and the calibration for each view, with no Classifier
// yet. The first view is the recipe's own, and chooses C for all.
func tune(ctx context.Context, set *trainset.Set, views []feature.Streams) ([]*windowed.Calibrated, error) {
	v, err := newValidation(ctx, set)
	if err != nil {
		return nil, err
	}
	r := set.Recipe
	best := &windowed.Calibrated{Streams: views[0], Choice: scoring.Choice{C: cmp.Or(r.C, costs[0])}}
	if best.Streams == feature.Both {
		best.MotionWeight = cmp.Or(r.MotionWeight, motionWeights[0])
	}
	least, err := v.calibrate(ctx, best)
	consider := func(c, motionWeight float64) {
		if err != nil {
			return
		}
		other := &windowed.Calibrated{Streams: best.Streams, Choice: scoring.Choice{C: c, MotionWeight: motionWeight}}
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
	all := []*windowed.Calibrated{best}
	for _, streams := range views[1:] {
		all = append(all, &windowed.Calibrated{Streams: streams, Choice: scoring.Choice{C: best.C}})
		if err == nil {
			_, err = v.calibrate(ctx, all[len(all)-1])
		}
	}
	return all, err
}

// validation is a set's folds, ready to be solved many times.
type validation struct {
	set     *trainset.Set
	folds   []trainset.Fold
	kernels []*kernels
}

func newValidation(ctx context.Context, set *trainset.Set) (v validation, err error) {
	set = set.Thinned(maxTuningRows)
	if v.folds = set.Folds(); v.folds == nil {
		return v, nil
	}
	v.folds = v.folds[:min(len(v.folds), max(maxTuningSVMs/len(set.Activities), 1))]
	if v.set, err = set.WithProducts(ctx); err != nil {
		return v, err
	}
	for _, f := range v.folds {
		v.kernels = append(v.kernels, newKernels(v.set.Subset(f.Train), trainset.Pick(v.set.Entries, f.Test)))
	}
	return v, nil
}

// calibrate sets c's sharpness and threshold from its held-out scores, and returns their loss.
func (v validation) calibrate(ctx context.Context, c *windowed.Calibrated) (loss float64, _ error) {
	var held calibration.HeldOut
	for f, k := range v.kernels {
		scores, err := k.scores(ctx, c)
		if err != nil {
			return 0, err
		}
		held.Add(v.set, v.folds[f], scores)
	}
	c.Sharpness, loss = held.Sharpness(usualSharpness)
	c.Threshold = held.Threshold()
	return loss, nil
}
