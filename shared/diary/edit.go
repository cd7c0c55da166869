package diary

import (
	"cmp"
	"slices"
)

// Verb is what a stroke does.
type Verb string

// The verbs.
const (
	// Assign gives a span an activity, or with an empty one takes its label away.
	Assign Verb = "label"
	// Split cuts an event in two at the span's start.
	Split Verb = "split"
	// Merge makes one event of a span, as far as its labels and visibility allow.
	Merge Verb = "merge"
)

// Stroke is one step of a person's editing. Labels are kept as the strokes that
// made them, so that leaving one out undoes it and spares everyone else's.
type Stroke struct {
	Verb Verb
	Span
	Activity string
	By       string
	// ByOwner is false for a guest's stroke.
	ByOwner bool
	// Edit numbers the edit that the stroke is part of.
	Edit int64
}

// Labels plays strokes in order, and returns the one that labels each time.
func Labels(strokes []Stroke) Track[Stroke] {
	latest := Flatten(numbered(strokes, Assign))
	labels := make(Track[Stroke], 0, len(latest))
	for _, piece := range latest {
		if stroke := strokes[piece.Value]; stroke.Activity != "" {
			labels = append(labels, Piece[Stroke]{piece.Span, stroke})
		}
	}
	return labels
}

// Combine makes one series of several recordings' strokes. A stroke replaces
// labels only on its own recording. Where recordings still differ, the owner's
// label leads, since a guest may not see its footage, and otherwise the later one.
func Combine(recordings [][]Stroke) []Stroke {
	var first, leading []Stroke
	for _, strokes := range recordings {
		for _, stroke := range strokes {
			if stroke.Verb != Assign {
				first = append(first, stroke)
			}
		}
		for _, label := range Labels(strokes) {
			stroke := label.Value
			if stroke.Span = label.Span; stroke.ByOwner {
				leading = append(leading, stroke)
			} else {
				first = append(first, stroke)
			}
		}
	}
	byEdit := func(a, b Stroke) int { return cmp.Compare(a.Edit, b.Edit) }
	slices.SortStableFunc(first, byEdit)
	slices.SortStableFunc(leading, byEdit)
	return append(first, leading...)
}

// recut plays strokes over the automatic cuts. It returns the cuts that remain,
// sorted, and the spans that were merged.
func recut(automatic []int64, strokes []Stroke) (cuts []int64, merged Track[int]) {
	merges := numbered(strokes, Merge)
	merged = Flatten(merges)
	for i := range merges { // a merge leaves a cut at its own start
		merges[i].Start++
	}
	removing := Flatten(merges)

	for _, cut := range automatic {
		if _, removed := removing.At(cut); !removed {
			cuts = append(cuts, cut)
		}
	}
	for _, split := range numbered(strokes, Split) {
		if merge, removed := removing.At(split.Start); !removed || merge < split.Value {
			cuts = append(cuts, split.Start)
		}
	}
	slices.Sort(cuts)
	return cuts, merged
}

// numbered returns the spans of the strokes with one verb, each with its stroke's index.
func numbered(strokes []Stroke, verb Verb) []Piece[int] {
	var pieces []Piece[int]
	for n, stroke := range strokes {
		if stroke.Verb == verb {
			pieces = append(pieces, Piece[int]{stroke.Span, n})
		}
	}
	return pieces
}
