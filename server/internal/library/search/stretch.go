package search

import (
	"cmp"
	"slices"
	"sort"

	"egolens/server/internal/library/store"
	"egolens/shared/diary"
)

const (
	// A picture's dot product may lie below that of its stretch's best by margin, and by no
	// more than marginShare of it. Without the second limit a poor match would spread over hours.
	margin      = 0.04
	marginShare = 0.4
	// longestLapse is the most pictures in a row that a stretch passes over although
	// they do not match, as when the wearer looks away.
	longestLapse = 4
)

// stretches groups the scope's pictures, which are in time order, around those that are wanted.
func (s Scope) stretches(pictures []Picture, wanted func(Picture) bool) (stretches []Stretch) {
	for events := s.Events; len(events) > 0; {
		n := 1
		for n < len(events) && events[n].Start == events[n-1].End && events[n].Value == events[0].Value {
			n++
		}
		count, _ := slices.BinarySearchFunc(pictures, events[n-1].End, func(p Picture, end int64) int { return cmp.Compare(p.Time, end) })
		r := run{events: events[:n], pictures: pictures[:count]}
		// Photos that hold no time are in the order of their names, and may have nothing to do with each other.
		if s.Recording.Kind == store.Photos && s.Recording.Untimed {
			stretches = append(stretches, r.singles(wanted)...)
		} else {
			stretches = append(stretches, r.stretches(wanted)...)
		}
		events, pictures = events[n:], pictures[count:]
	}
	return stretches
}

// run is events that touch, with their pictures.
type run struct {
	events   diary.Track[string]
	pictures []Picture
}

// peaks returns the indices of the wanted pictures, best first.
func (r run) peaks(wanted func(Picture) bool) (peaks []int) {
	for i, picture := range r.pictures {
		if wanted(picture) {
			peaks = append(peaks, i)
		}
	}
	slices.SortFunc(peaks, func(a, b int) int { return bestFirst(r.pictures[a], r.pictures[b]) })
	return peaks
}

func (r run) singles(wanted func(Picture) bool) (stretches []Stretch) {
	for _, i := range r.peaks(wanted) {
		stretches = append(stretches, Stretch{Span: r.span(i, i), Best: r.pictures[i]})
	}
	return stretches
}

// stretches grows a stretch around each wanted picture that is in none yet, from the
// best down. A picture starts none if its own event has a much better one, because
// it is then only the surroundings of that.
func (r run) stretches(wanted func(Picture) bool) (stretches []Stretch) {
	taken := make([]bool, len(r.pictures))
	// floors holds, by the start of each event that a stretch has reached, the floor of the first that did.
	floors := map[int64]float32{}
	for _, peak := range r.peaks(wanted) {
		best := r.pictures[peak]
		if taken[peak] {
			continue
		}
		if floor, reached := floors[r.event(peak).Start]; reached && best.Dot < floor {
			continue
		}
		floor := best.Dot - min(margin, marginShare*max(0, best.Dot))
		first, last := r.reach(peak, -1, floor, taken), r.reach(peak, +1, floor, taken)
		for i := first; i <= last; i++ {
			taken[i] = true
			event := r.event(i).Start
			floors[event] = cmp.Or(floors[event], floor)
		}
		stretches = append(stretches, Stretch{Span: r.span(first, last), Best: best})
	}
	return stretches
}

// reach returns the furthest picture from a peak, in one direction, to which its stretch extends.
func (r run) reach(peak, direction int, floor float32, taken []bool) int {
	end := peak
	for i, lapse := peak+direction, 0; i >= 0 && i < len(taken) && !taken[i]; i += direction {
		apart := (r.pictures[i].Time - r.pictures[end].Time) * int64(direction)
		switch {
		case lapse > longestLapse || lapse > 0 && apart > diary.MaxPause:
			return end
		case r.pictures[i].Dot >= floor:
			end, lapse = i, 0
		default:
			lapse++
		}
	}
	return end
}

// event returns the span of the event that holds a picture.
func (r run) event(picture int) diary.Span {
	i := sort.Search(len(r.events), func(i int) bool { return r.events[i].End > r.pictures[picture].Time })
	return r.events[i].Span
}

// span runs from one picture to the end of another, which lasts until the next picture or the end of its event.
func (r run) span(first, last int) diary.Span {
	end := r.event(last).End
	if last+1 < len(r.pictures) {
		end = min(end, r.pictures[last+1].Time)
	}
	return diary.Span{Start: r.pictures[first].Time, End: max(end, r.pictures[last].Time+1)}
}
