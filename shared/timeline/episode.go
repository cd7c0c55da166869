package timeline

import "slices"

// TopCount is the number of guesses that an episode keeps.
const TopCount = 5

// Episode is a stretch of a recording with one activity.
type Episode struct {
	Span
	// Label is "" where nothing taught fits.
	Label string
	// Confidence is the probability of Label, and Top the likeliest
	// activities. Both come from the geometric mean of the answers' own
	// confidences: neighbouring answers are near copies, so a long episode is
	// no surer than a short one.
	Confidence float64
	Top        []Guess
	// Fit is the mean of the answers' own.
	Fit float64 `json:"-"`
	// First and Last are the indexes of its first and last answers.
	First int
	Last  int
}

// Played moves a whole video's episodes, whose times count from its first frame,
// onto the clock of a player that shows the picture during this span. The last
// episode then lasts as long as the picture, whose end may have no sample.
func Played(episodes []Episode, picture Span) []Episode {
	played := Shifted(episodes, picture.Start)
	if n := len(played); n > 0 {
		played[n-1].End = picture.End
	}
	return played
}

// Shifted returns a copy of the episodes that is later by some seconds.
func Shifted(episodes []Episode, by float64) []Episode {
	shifted := slices.Clone(episodes)
	for i := range shifted {
		shifted[i].Start += by
		shifted[i].End += by
	}
	return shifted
}
