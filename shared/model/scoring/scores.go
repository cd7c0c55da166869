package scoring

import (
	"errors"
	"math"

	"egolens/shared/feature"
	"egolens/shared/timeline"
)

// Scores is what a scorer makes of a window, a clip or a photo.
type Scores struct {
	timeline.Span
	// Logits has a value for each class. Their softmax is the classes'
	// probabilities, supposing that one of them is going on.
	Logits []float64
	// Fit is the log-odds that the likeliest class is going on, and not
	// something that was never taught. It may be infinite.
	Fit float64
	// Idle is the probability that no activity is going on, if the scorer has been
	// taught what that looks like. Unlike the fit, no sensitivity moves it.
	Idle float64
}

// sensitivityRange is the log-odds that a sensitivity of ±1 adds to a fit.
const sensitivityRange = 8

// Answer returns the scores as probabilities, with a label for each class.
// The sensitivity is that of a model.View.
func (s Scores) Answer(labels []string, sensitivity float64) timeline.Answer {
	answer := timeline.Answer{Span: s.Span, Top: timeline.Rank(labels, s.Logits, 1), Fit: 1 - s.Idle}
	if sensitivity < 1 {
		answer.Fit = min(answer.Fit, 1/(1+math.Exp(-s.Fit-sensitivityRange*sensitivity)))
	}
	return answer
}

// ErrNoShares means that a scorer cannot explain its scores.
var ErrNoShares = errors.New("only an SVM's score splits into shares; train with the classifier svm")

// Explanation says where an activity's score came from.
type Explanation struct {
	// Score is the uncalibrated score, such as an SVM's decision value. It is
	// exactly the sum of the shares.
	Score  float64 `json:"score"`
	Shares []Share `json:"shares"`
}

// Share is what one region of one stream added in one part of the window.
// With centring, a region that looks like the average example adds nothing.
type Share struct {
	Stream feature.Streams `json:"stream"`
	// Region is a name from feature.Regions, and Part one from the recipe's
	// Pooling.Parts.
	Region string  `json:"region"`
	Part   string  `json:"part"`
	Value  float64 `json:"value"`
}
