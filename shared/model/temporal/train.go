package temporal

import (
	"context"
	"errors"
	"math"
	"slices"

	"egolens/shared/feature"
	"egolens/shared/model/calibration"
	"egolens/shared/recipes"
	"egolens/shared/timeline"
)

// unknown stands in for the class of a sample that has no label.
const unknown = -1

// Recording is a video with its labels, ready to be learnt from.
type Recording struct {
	group   string
	vectors [][]float32
	labels  []*string
}

// NewRecording takes a whole video's samples, and keeps a copy of each. The
// cross-validation within training holds out whole groups, such as people.
//
// A stretch with the label "" shows no activity. Time that lies in no stretch
// is unknown, and serves only as context. Of two stretches that overlap, the later in the list counts.
func NewRecording(r recipes.Recipe, group string, samples []feature.Sample, stretches []timeline.Stretch) (*Recording, error) {
	if err := r.Check(samples); err != nil {
		return nil, err
	}
	if r.IsPhoto(samples[0]) {
		return nil, errPhotos
	}
	recording, middles := &Recording{group: group}, make([]float64, len(samples))
	for i, sample := range samples {
		recording.vectors, middles[i] = append(recording.vectors, rooted(r.Spec, sample.Vector)), sample.Time+0.5/r.Rate
	}
	recording.labels = timeline.LabelsAt(stretches, middles)
	return recording, nil
}

var errPhotos = errors.New("a model along time takes only video; for photos, train another without --timeline")

// Learnable reports whether the recordings' samples have at least two classes, as Train needs.
func Learnable(recordings []*Recording) bool {
	_, classes := classesOf(recordings)
	return len(slices.Compact(slices.Sorted(slices.Values(append(slices.Concat(classes...), unknown))))) > 2
}

// Train returns the activities, sorted, and their scorer. yield is as for parallel.Checkpoint.
// The scorer finds the episodes itself, so its model's recipe should have no smoothing penalty.
func Train(ctx context.Context, r recipes.Recipe, recordings []*Recording, yield func()) ([]string, *Scorer, error) {
	if !Learnable(recordings) {
		return nil, nil, errors.New("the labels give nothing to tell apart; label a second activity, or leave some time with none")
	}
	activities, classes := classesOf(recordings)
	s := &Scorer{recipe: r, Unit: unitOf(classes)}
	s.Grammar = learnGrammar(len(activities)+1, s.Unit, classes)
	s.lasts = s.Grammar.lasts(s.Unit)

	l, err := newLearner(ctx, r.Spec, recordings, classes, len(activities)+1, yield)
	if err != nil {
		return nil, nil, err
	}
	s.Look = l.look()
	least := math.Inf(1)
	for _, relative := range []bool{false, true} {
		sharpness, loss, err := l.validate(ctx, layout{Unit: s.Unit, Relative: relative})
		if err != nil {
			return nil, nil, err
		}
		// On one short recording the two tie, and rounding must not choose: with
		// the scene taken away, an activity that goes on for long fades into none.
		const tie = 1e-3
		if loss < least-tie {
			least, s.Relative, s.Sharpness = loss, relative, sharpness
		}
	}
	for i, live := range []bool{false, true} {
		if s.classifiers[i], err = l.classifier(ctx, layout{s.Unit, s.Relative, live}); err != nil {
			return nil, nil, err
		}
	}
	return activities, s, nil
}

// classesOf returns the activities, and each sample's class: its activity's
// index, the one after the last for no activity, or unknown.
func classesOf(recordings []*Recording) (activities []string, classes [][]int) {
	for _, recording := range recordings {
		for _, label := range slices.Compact(slices.Clone(recording.labels)) {
			if label != nil && *label != "" {
				activities = append(activities, *label)
			}
		}
	}
	activities = slices.Compact(slices.Sorted(slices.Values(activities)))
	for _, recording := range recordings {
		own := make([]int, len(recording.labels))
		for t, label := range recording.labels {
			switch {
			case label == nil:
				own[t] = unknown
			case *label == "":
				own[t] = len(activities)
			default:
				own[t], _ = slices.BinarySearch(activities, *label)
			}
		}
		classes = append(classes, own)
	}
	return activities, classes
}

// unitOf returns the samples in a unit of time, from the median length of an episode.
func unitOf(recordings [][]int) int {
	var lengths []float64
	for _, classes := range recordings {
		for _, r := range runsOf(classes) {
			if r.class != unknown {
				lengths = append(lengths, float64(r.length))
			}
		}
	}
	return min(max(int(math.Round(calibration.Quantile(lengths, 0.5)/unitsPerEpisode)), 1), maxUnit)
}
