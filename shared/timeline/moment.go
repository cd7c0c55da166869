package timeline

// Guess is an activity and the probability that it is the right one.
type Guess struct {
	Label      string  `json:"label"`
	Confidence float64 `json:"confidence"`
}

// Moment is a model's answer for a window, a clip or a photo.
type Moment struct {
	Span
	// Top holds every activity, the likeliest first. The confidences sum to 1:
	// they suppose that something taught is going on.
	Top []Guess `json:"top"`
	// Fit, from 0 to 1, is how much the moment resembles what was taught for
	// Top[0]. Below a half the answer is "none of these".
	Fit float64 `json:"fit"`
}

// Label returns the likeliest activity, or "" for "none of these".
func (m Moment) Label() string {
	if m.Fit < 0.5 || len(m.Top) == 0 {
		return ""
	}
	return m.Top[0].Label
}
