package diary

import (
	"math"
	"slices"

	"egolens/shared/timeline"
)

const (
	// MaxPause is the longest time between two photos that still counts as worn.
	MaxPause = 5 * Minute
	// loneInterval is what a photo stands for when no others show the camera's pace.
	loneInterval = 30 * Second
	// shortestUnclear is the fewest dark or covered frames that make a stretch.
	// Fewer are a passing hand or doorway, and belong to the event around them.
	shortestUnclear = 3
	// eventPenalty is the price of a cut, in squared distance between centred unit vectors.
	eventPenalty = 2.5
)

// Frame is what Cut needs to know of one picture.
type Frame struct {
	Time       int64
	Visibility Visibility
	// Vector describes its appearance. It is nil until that is known.
	Vector []float32
}

// Cut returns the worn time of one camera's frames, which are in time order,
// cut into events and into dark and covered stretches. A frame lasts until the
// next, or for the camera's usual interval before a pause. Cut centres the
// vectors in place. While any is missing, it cuts only where the visibility changes.
func Cut(frames []Frame) Track[Visibility] {
	ends := endsOf(frames)
	visibility := steadyVisibility(frames)
	seen := centre(frames)

	var stretches Track[Visibility]
	for first, end := 0, 1; first < len(frames); first, end = end, end+1 {
		for end < len(frames) && visibility[end] == visibility[first] && ends[end-1] == frames[end].Time {
			end++
		}
		starts := []int{0}
		if seen && visibility[first] == Clear {
			var vectors [][]float32
			for _, frame := range frames[first:end] {
				vectors = append(vectors, frame.Vector)
			}
			starts = timeline.Partition(vectors, eventPenalty)
		}
		for _, start := range starts {
			stretches = stretches.Paint(Span{frames[first+start].Time, ends[end-1]}, visibility[first])
		}
	}
	return stretches
}

func endsOf(frames []Frame) []int64 {
	var steps []int64
	for i := 1; i < len(frames); i++ {
		if step := frames[i].Time - frames[i-1].Time; step > 0 && step <= MaxPause {
			steps = append(steps, step)
		}
	}
	usual := loneInterval
	if slices.Sort(steps); len(steps) > 0 {
		usual = steps[len(steps)/2]
	}
	ends := make([]int64, len(frames))
	for i, frame := range frames {
		ends[i] = frame.Time + usual
		if i+1 < len(frames) && frames[i+1].Time-frame.Time <= MaxPause {
			ends[i] = frames[i+1].Time
		}
	}
	return ends
}

// steadyVisibility gives each run of unclear frames one visibility: its commonest, or
// Clear if it is short and there is anything else.
func steadyVisibility(frames []Frame) []Visibility {
	visibility := slices.Repeat([]Visibility{Clear}, len(frames))
	for first := 0; first < len(frames); first++ {
		end, dark := first, 0
		for ; end < len(frames) && frames[end].Visibility != Clear; end++ {
			if frames[end].Visibility == Dark {
				dark++
			}
		}
		commonest := Covered
		if 2*dark >= end-first {
			commonest = Dark
		}
		for i := first; i < end && end-first >= min(shortestUnclear, len(frames)); i++ {
			visibility[i] = commonest
		}
		first = end
	}
	return visibility
}

// centre takes the mean from every vector and scales it to unit length. It
// reports whether all frames have one.
func centre(frames []Frame) bool {
	if len(frames) == 0 || slices.ContainsFunc(frames, func(m Frame) bool { return m.Vector == nil }) {
		return false
	}
	mean := make([]float32, len(frames[0].Vector))
	for _, frame := range frames {
		for i, value := range frame.Vector {
			mean[i] += value / float32(len(frames))
		}
	}
	for _, frame := range frames {
		before := length(frame.Vector)
		for i := range frame.Vector {
			frame.Vector[i] -= mean[i]
		}
		// The floor keeps the noise of an unchanging scene from being blown up into events.
		scale(frame.Vector, 1/max(length(frame.Vector), before/2))
	}
	return true
}

// length is a vector's length, and never quite 0.
func length(vector []float32) float64 {
	square := 1e-30
	for _, value := range vector {
		square += float64(value) * float64(value)
	}
	return math.Sqrt(square)
}

func scale(vector []float32, factor float64) {
	for i := range vector {
		vector[i] *= float32(factor)
	}
}
