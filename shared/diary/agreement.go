package diary

import "slices"

// Agreement compares two coders' labels of the same time.
type Agreement struct {
	// Kappa is Cohen's kappa over the time that both labelled. It is nil when
	// undefined: there is no such time, or both gave it all one activity.
	Kappa *float64 `json:"kappa"`
	// Both is the minutes that both labelled, and Agreed those they labelled alike.
	Both   float64 `json:"both"`
	Agreed float64 `json:"agreed"`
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
	var both, agreed int64
	byFirst, bySecond := map[string]int64{}, map[string]int64{}
	differences := []Difference{}
	for _, piece := range pair(personal(first), personal(second)) {
		a, b := piece.Value[0], piece.Value[1]
		if a != "" && b != "" {
			both += piece.Len()
			byFirst[a] += piece.Len()
			bySecond[b] += piece.Len()
		}
		if a == b {
			agreed += piece.Len()
		} else {
			differences = append(differences, Difference{piece.Span, a, b})
		}
	}

	// κ = (pₒ − pₑ) / (1 − pₑ), where pₑ is the agreement expected by chance.
	agreement := Agreement{Both: minutes(both), Agreed: minutes(agreed), Differences: differences}
	var chance float64
	for activity, length := range byFirst {
		chance += float64(length) / float64(both) * (float64(bySecond[activity]) / float64(both))
	}
	if both > 0 && chance < 1 {
		agreement.Kappa = new((float64(agreed)/float64(both) - chance) / (1 - chance))
	}
	return agreement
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
