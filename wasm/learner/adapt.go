package learner

import (
	"fmt"
	"slices"

	"egolens/shared/feature"
	"egolens/wasm/project"
)

// maxMoved is how many of each activity's takes, the latest, are moved to a new scene.
const maxMoved = 6

// move makes earlier takes look as if they were recorded in a new scene: that of
// the latest take that was recorded to adapt the model.
//
// By itself, that take would teach the new scene to one activity, and the others
// would be "none of these" there. But its difference from the earlier takes of
// the same activity shows what the scene changes. So the model also learns the
// other activities' earlier takes with that difference added to their appearance.
type move struct {
	adapting project.Take
	before   []project.Take // of the same activity
	moved    []int          // the indexes of the takes to shift
}

func planMove(t project.Teaching) (m move) {
	counts := map[string]int{}
	for i, take := range slices.Backward(t.Takes) {
		switch {
		case take.Origin == project.Adaptation:
			if m.adapting.ID == "" {
				m.adapting = take
			}
		case m.adapting.ID == "" || counts[take.Activity] == maxMoved:
		case take.Activity == m.adapting.Activity:
			m.before = append(m.before, take)
			counts[take.Activity]++
		default:
			m.moved = append(m.moved, i)
			counts[take.Activity]++
		}
	}
	if len(m.before) == 0 || !t.Recipe.Spec.Streams.HasAppearance() {
		return move{}
	}
	return m
}

// scene names all that the shift depends on.
func (m move) scene() string {
	cuts := []cut{cutOf(m.adapting)}
	for _, take := range m.before {
		cuts = append(cuts, cutOf(take))
	}
	return fmt.Sprint(cuts)
}

// shift returns what the new scene adds to appearance, on average.
func (l *Learner) shift(m move) ([]float32, error) {
	shift := make([]float32, l.recipe.PhotoSpec().Len())
	for i, take := range append([]project.Take{m.adapting}, m.before...) {
		samples, err := l.samples(take)
		if err != nil {
			return nil, err
		}
		weight := 1 / float32(len(samples))
		if i > 0 {
			weight /= -float32(len(m.before))
		}
		for _, sample := range samples {
			for n := range shift {
				shift[n] += weight * sample.Vector[n]
			}
		}
	}
	return shift, nil
}

// shiftAll adds shift to each sample's appearance. A value that was not
// negative stays so, as most networks put out none that is.
func shiftAll(samples []feature.Sample, shift []float32) {
	for _, sample := range samples {
		for n, by := range shift {
			sample.Vector[n] = max(sample.Vector[n]+by, min(sample.Vector[n], 0))
		}
	}
}
