package diary

import "slices"

const (
	// shortestGap is the least time without footage that is shown as a gap.
	shortestGap = Minute
	// longestSliver is the longest proposal that is taken for a boundary that the model missed slightly.
	longestSliver = Second / 2
)

// Layer is one recording's part of a day.
type Layer struct {
	Recording int64
	// Stretches is its worn time, cut into events.
	Stretches Track[Visibility]
	Proposals Track[Label]
}

// Compose lays a day's recordings on one timeline and plays its strokes over
// them. Where cameras overlap the time counts once: a clear picture leads, and
// after that the later layer. A person's label hides any proposal.
func Compose(layers []Layer, strokes []Stroke) []Event {
	footage, proposals := overlay(layers)
	labels := Labels(strokes)
	var cuts []int64
	for _, piece := range footage {
		cuts = append(cuts, piece.Start)
	}
	edges := slices.Concat(edgesOf(footage), edgesOf(labels), edgesOf(proposals))
	cuts, merged := recut(cuts, strokes)
	proposals = unify(proposals, merged)
	edges = slices.Concat(edges, cuts, edgesOf(merged))
	slices.Sort(edges)
	edges = slices.Compact(edges)

	events := []Event{}
	for i := 1; i < len(edges); i++ {
		span := Span{edges[i-1], edges[i]}
		shot, worn := footage.At(span.Start)
		if !worn {
			continue
		}
		event := Event{Span: span, Visibility: shot.visibility, Recording: shot.recording}
		if shot.visibility == Clear {
			event.Label, _ = proposals.At(span.Start)
			if stroke, ok := labels.At(span.Start); ok {
				event.Label = Label{Activity: stroke.Activity, By: stroke.By}
			}
		}
		_, cut := slices.BinarySearch(cuts, span.Start)
		events = follow(events, event, cut)
	}
	return events
}

// Shown returns the recording that Compose shows at each time.
func Shown(layers []Layer) (shown Track[int64]) {
	footage, _ := overlay(layers)
	for _, piece := range footage {
		shown = append(shown, Piece[int64]{piece.Span, piece.Value.recording})
	}
	return shown.Joined()
}

// shot is the recording that is shown at some time, where several may have run.
type shot struct {
	recording  int64
	visibility Visibility
}

func overlay(layers []Layer) (Track[shot], Track[Label]) {
	var (
		unclear, seen []Piece[shot]
		proposals     []Piece[Label]
	)
	for _, layer := range layers {
		for _, stretch := range layer.Stretches {
			if piece := (Piece[shot]{stretch.Span, shot{layer.Recording, stretch.Value}}); stretch.Value == Clear {
				seen = append(seen, piece)
			} else {
				unclear = append(unclear, piece)
			}
		}
		proposals = append(proposals, layer.Proposals...)
	}
	return Flatten(append(unclear, seen...)), Flatten(proposals)
}

// unify gives each merged span a single proposal: the activity with the most
// confidence in it, weighted by time.
func unify(proposals Track[Label], merged Track[int]) Track[Label] {
	var unified Track[Label]
	for _, merge := range merged {
		var best Label
		shares := map[string]float64{}
		for _, piece := range proposals.Within(merge.Span) {
			label := piece.Value
			shares[label.Activity] += label.Confidence * float64(piece.Len()) / float64(merge.Len())
			if label.Confidence = shares[label.Activity]; label.Confidence >= best.Confidence {
				best = label
			}
		}
		unified = append(unified, Piece[Label]{merge.Span, best})
	}
	return proposals.under(unified)
}

// follow adds the next event, as a part of the last unless they differ or are cut apart.
func follow(events []Event, next Event, cut bool) []Event {
	if len(events) == 0 {
		return append(events, next)
	}
	last := &events[len(events)-1]
	if !cut && last.Proposed && next.Proposed && last.End == next.Start {
		// A sliver is not worth a person's look, so it goes with the proposal beside it.
		if next.Len() <= longestSliver {
			next.Label = last.Label
		} else if last.Len() <= longestSliver {
			last.Label = next.Label
		}
	}
	if !cut && last.continuedBy(next) {
		last.extend(next)
		return events
	}
	if gap := (Span{last.End, next.Start}); gap.Len() >= shortestGap {
		events = append(events, Event{Span: gap, Visibility: Gap})
	}
	return append(events, next)
}

func edgesOf[T comparable](track Track[T]) []int64 {
	edges := make([]int64, 0, 2*len(track))
	for _, piece := range track {
		edges = append(edges, piece.Start, piece.End)
	}
	return edges
}
