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
	// shortestUnclear is the fewest dark or covered moments that make a stretch.
	// Fewer are a passing hand or doorway, and belong to the event around them.
	shortestUnclear = 3
	// eventPenalty is the price of a cut, in squared distance between centred unit vectors.
	eventPenalty = 2.5
)

// Moment is a photo, or a second of video.
type Moment struct {
	Time int64
	View View
	// Vector says what it looks like. It is nil until that is known.
	Vector []float32
}

// Cut returns the worn time of one camera's moments, which are in time order,
// cut into events and into dark and covered stretches. A moment lasts until the
// next, or for the camera's usual interval before a pause. Cut centres the
// vectors in place. While any is missing, it cuts only where the view changes.
func Cut(moments []Moment) Track[View] {
	ends := endsOf(moments)
	views := steadyViews(moments)
	seen := centre(moments)

	var stretches Track[View]
	for first, end := 0, 1; first < len(moments); first, end = end, end+1 {
		for end < len(moments) && views[end] == views[first] && ends[end-1] == moments[end].Time {
			end++
		}
		starts := []int{0}
		if seen && views[first] == Clear {
			var vectors [][]float32
			for _, moment := range moments[first:end] {
				vectors = append(vectors, moment.Vector)
			}
			starts = timeline.Partition(vectors, eventPenalty)
		}
		for _, start := range starts {
			stretches = stretches.Paint(Span{moments[first+start].Time, ends[end-1]}, views[first])
		}
	}
	return stretches
}

func endsOf(moments []Moment) []int64 {
	var steps []int64
	for i := 1; i < len(moments); i++ {
		if step := moments[i].Time - moments[i-1].Time; step > 0 && step <= MaxPause {
			steps = append(steps, step)
		}
	}
	usual := loneInterval
	if slices.Sort(steps); len(steps) > 0 {
		usual = steps[len(steps)/2]
	}
	ends := make([]int64, len(moments))
	for i, moment := range moments {
		ends[i] = moment.Time + usual
		if i+1 < len(moments) && moments[i+1].Time-moment.Time <= MaxPause {
			ends[i] = moments[i+1].Time
		}
	}
	return ends
}

// steadyViews gives each run of unclear moments one view: its commonest, or
// Clear if it is short and there is anything else.
func steadyViews(moments []Moment) []View {
	views := slices.Repeat([]View{Clear}, len(moments))
	for first := 0; first < len(moments); first++ {
		end, dark := first, 0
		for ; end < len(moments) && moments[end].View != Clear; end++ {
			if moments[end].View == Dark {
				dark++
			}
		}
		view := Covered
		if 2*dark >= end-first {
			view = Dark
		}
		for i := first; i < end && end-first >= min(shortestUnclear, len(moments)); i++ {
			views[i] = view
		}
		first = end
	}
	return views
}

// centre takes the mean from every vector and scales it to unit length. It
// reports whether all moments have one.
func centre(moments []Moment) bool {
	if len(moments) == 0 || slices.ContainsFunc(moments, func(m Moment) bool { return m.Vector == nil }) {
		return false
	}
	mean := make([]float32, len(moments[0].Vector))
	for _, moment := range moments {
		for i, value := range moment.Vector {
			mean[i] += value / float32(len(moments))
		}
	}
	for _, moment := range moments {
		before := length(moment.Vector)
		for i := range moment.Vector {
			moment.Vector[i] -= mean[i]
		}
		// The floor keeps the noise of an unchanging scene from being blown up into events.
		scale(moment.Vector, 1/max(length(moment.Vector), before/2))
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
