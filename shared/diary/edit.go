package diary

import "slices"

// Verb is what a stroke does.
type Verb string

// The verbs.
const (
	// Assign gives a span an activity, or with an empty one takes its label away.
	Assign Verb = "label"
	// Split cuts an event in two at the span's start.
	Split Verb = "split"
	// Merge makes one event of a span, as far as its labels and views allow.
	Merge Verb = "merge"
)

// Stroke is one step of a person's editing. Labels are kept as the strokes that
// made them, so that leaving one out undoes it and spares everyone else's.
type Stroke struct {
	Verb Verb
	Span
	Activity string
	By       string
	// Edit numbers the edit that the stroke is part of.
	Edit int64
}

// Labels plays strokes in order, and returns the one that labels each time.
func Labels(strokes []Stroke) Track[Stroke] {
	var labels Track[Stroke]
	for _, stroke := range strokes {
		switch {
		case stroke.Verb != Assign:
		case stroke.Activity == "":
			labels = labels.Erase(stroke.Span)
		default:
			labels = labels.Paint(stroke.Span, stroke)
		}
	}
	return labels
}

// recut plays strokes over the automatic cuts, which are sorted. It returns the
// cuts that remain, and the spans that were merged.
func recut(cuts []int64, strokes []Stroke) ([]int64, Track[int]) {
	var merged Track[int]
	for n, stroke := range strokes {
		switch stroke.Verb {
		case Split:
			at, _ := slices.BinarySearch(cuts, stroke.Start)
			cuts = slices.Insert(cuts, at, stroke.Start)
		case Merge:
			first, _ := slices.BinarySearch(cuts, stroke.Start+1)
			end, _ := slices.BinarySearch(cuts, stroke.End)
			cuts = slices.Delete(cuts, first, max(first, end))
			merged = merged.Paint(stroke.Span, n)
		case Assign:
		}
	}
	return cuts, merged
}
