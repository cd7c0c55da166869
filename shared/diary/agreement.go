package diary

import "slices"

// Agreement compares two coders' labels of the same time.
type Agreement struct {
	Concord
	// Differences includes the time that only one of them labelled.
	Differences []Difference `json:"differences"`
}

// Difference is a stretch on which two coders disagree. A coder who left it
// unlabelled has an empty activity.
type Difference struct {
	Span
	First  string `json:"first"`
	Second string `json:"second"`
}

// Compare measures how far two coders agree. Every millisecond counts once, so
// the result does not depend on how either cut the day. Proposals are ignored.
func Compare(first, second []Event) Agreement {
	return Agreement{Reliable([]Overlap{NewOverlap(first, second)}).Concord, Differences(first, second)}
}

// Differences returns those of an Agreement.
func Differences(first, second []Event) []Difference {
	differences := []Difference{}
	for _, piece := range pair(personal(first), personal(second)) {
		if a, b := piece.Value[0], piece.Value[1]; a != b {
			differences = append(differences, Difference{piece.Span, a, b})
		}
	}
	return differences
}

// Agreed returns the time to which two coders gave the same activity.
func Agreed(first, second []Event) (agreed Track[string]) {
	for _, piece := range NewOverlap(first, second) {
		if piece.Value[0] == piece.Value[1] {
			agreed = append(agreed, Piece[string]{piece.Span, piece.Value[0]})
		}
	}
	return agreed
}

// personal returns the activities that people gave some events.
func personal(events []Event) Track[string] {
	var labels []Piece[string]
	for _, event := range events {
		if event.Activity != "" && !event.Proposed {
			labels = append(labels, Piece[string]{event.Span, event.Activity})
		}
	}
	return Flatten(labels)
}

// pair returns the values of two tracks side by side, wherever either has one.
func pair(first, second Track[string]) Track[[2]string] {
	edges := slices.Concat(edgesOf(first), edgesOf(second))
	slices.Sort(edges)
	var pairs Track[[2]string]
	for i := 1; i < len(edges); i++ {
		a, inFirst := first.At(edges[i-1])
		b, inSecond := second.At(edges[i-1])
		if inFirst || inSecond {
			pairs = pairs.Paint(Span{edges[i-1], edges[i]}, [2]string{a, b})
		}
	}
	return pairs.Joined()
}
