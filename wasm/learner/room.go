package learner

import (
	"fmt"
	"slices"

	"egolens/shared/feature"
	"egolens/wasm/project"
)

// maxMoved is how many of each activity's takes, the latest, are moved to a new room.
const maxMoved = 6

// move carries takes into the room of the latest adapting take.
//
// That take alone would teach the new room to one activity, and leave the
// others "none of these" there. But how it looks beside the earlier takes of
// its activity shows what the room changes, so the model also learns the other
// activities' earlier takes with their appearance shifted by that much.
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

// room names all that the shift depends on.
func (m move) room() string {
	cuts := []cut{cutOf(m.adapting)}
	for _, take := range m.before {
		cuts = append(cuts, cutOf(take))
	}
	return fmt.Sprint(cuts)
}

// shift returns what the new room adds to appearance, on average.
func (l *Learner) shift(m move) ([]float32, error) {
	shift := make([]float32, l.recipe.Spec.StreamLen())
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
