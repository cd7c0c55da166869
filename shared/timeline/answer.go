package timeline

// Guess is an activity and the probability that it is the right one.
type Guess struct {
	Label      string  `json:"label"`
	Confidence float64 `json:"confidence"`
}

// Answer is what a model says of a window, a clip or a photo.
type Answer struct {
	Span
	// Top holds every activity, the likeliest first. The confidences sum to 1:
	// they suppose that something taught is going on.
	Top []Guess `json:"top"`
	// Fit, from 0 to 1, is how much the footage resembles what was taught for
	// Top[0]. Below a half the answer is "none of these".
	Fit float64 `json:"fit"`
}

// Label returns the likeliest activity, or "" for "none of these".
func (a Answer) Label() string {
	if a.Fit < 0.5 || len(a.Top) == 0 {
		return ""
	}
	return a.Top[0].Label
}
