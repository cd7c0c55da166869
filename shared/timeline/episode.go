package timeline

// TopCount is the number of guesses that an episode keeps.
const TopCount = 5

// Episode is a stretch of a recording with one activity.
type Episode struct {
	Span
	// Label is "" where nothing taught fits.
	Label string
	// Confidence is the probability of Label, and Top the likeliest
	// activities. Both come from the geometric mean of the moments' own
	// confidences: neighbouring moments are near copies, so a long episode is
	// no surer than a short one.
	Confidence float64
	Top        []Guess
	// First and Last are the indexes of its first and last moments.
	First int
	Last  int
}
