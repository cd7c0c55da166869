package timeline

import "encoding/json"

// TopCount is the number of guesses that an episode keeps.
const TopCount = 5

// Episode is a stretch of a recording with one activity.
type Episode struct {
	Span
	// Label is "" where nothing taught fits. In JSON it is then null.
	Label string `json:"label"`
	// Confidence is the probability of Label, and Top the likeliest
	// activities. Both come from the geometric mean of the moments' own
	// confidences: neighbouring moments are near copies, so a long episode is
	// no surer than a short one.
	Confidence float64 `json:"confidence"`
	Top        []Guess `json:"top"`
	// First and Last are the indexes of its first and last moments.
	First int `json:"-"`
	Last  int `json:"-"`
}

// MarshalJSON writes "none of these" as a null label.
func (e Episode) MarshalJSON() ([]byte, error) {
	var label *string
	if e.Label != "" {
		label = &e.Label
	}
	return json.Marshal(struct {
		Span
		Label      *string `json:"label"`
		Confidence float64 `json:"confidence"`
		Top        []Guess `json:"top"`
	}{e.Span, label, e.Confidence, e.Top})
}
