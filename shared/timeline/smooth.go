package timeline

import (
	"math"
	"slices"
)

// Smoothing says how much neighbouring answers are expected to agree.
type Smoothing struct {
	// Penalty is the log-likelihood that a change of activity must gain. At 0
	// every answer keeps its own label.
	Penalty float64 `json:"penalty"`
	// Gap is the seconds without an answer that end a stretch of wear. Nothing
	// is smoothed, and no episode lasts, across a longer one.
	Gap float64 `json:"gap"`
}

// Labels returns the smoothed label of each answer, always an activity and
// never "none of these". The answers come in time order, and may come from
// models with different activities.
func (s Smoothing) Labels(answers []Answer) []string {
	smoother := NewSmoother(activitiesOf(answers), s)
	for _, answer := range answers {
		answer.Fit = 1
		smoother.Add(answer)
	}
	labels := make([]string, 0, len(answers))
	for _, episode := range smoother.Episodes() {
		labels = append(labels, slices.Repeat([]string{episode.Label}, episode.Last-episode.First+1)...)
	}
	return labels
}

// Smoother cuts a stream of answers into the episodes that maximise
//
//	Σ_t log p(label_t | answer_t) − Penalty × (number of changes).
//
// This is Viterbi's algorithm. As every change costs the same, the best path to
// a state is a list of runs that shares its tail with the others, so memory
// grows with the episodes and not with the answers.
type Smoother struct {
	smoothing  Smoothing
	activities []string
	paths      []path // the best that ends in each activity, then in "none of these"
	total      evidence
	span       Span // from the first answer's start to the last one's end
}

type path struct {
	score float64
	last  *run
}

// run is the start of a stretch of answers in one state.
type run struct {
	state    int
	start    float64
	before   evidence // of all earlier answers
	previous *run
	ended    float64 // when previous did
}

// NewSmoother returns a smoother for answers that name these activities, of
// which there is at least one.
func NewSmoother(activities []string, s Smoothing) *Smoother {
	return &Smoother{
		smoothing:  s,
		activities: slices.Sorted(slices.Values(activities)),
		paths:      make([]path, len(activities)+1),
		total:      evidence{logs: make([]float64, len(activities))},
	}
}

// Add takes the next answer in time.
func (s *Smoother) Add(answer Answer) {
	afresh := s.total.answers == 0 || answer.Start-s.span.End > s.smoothing.Gap
	ended, start := s.span.End, answer.Start
	if !afresh {
		// Overlapping windows meet halfway; a photo lasts until the next.
		start = max(answer.Start, (answer.Start+s.span.End)/2)
		ended = start
	}
	best, heard := s.best(), weigh(answer, s.activities)
	for state := range s.paths {
		p := &s.paths[state]
		if switched := best.score - s.smoothing.Penalty; afresh || switched > p.score {
			*p = path{switched, &run{state, start, s.total, best.last, ended}}
		}
		p.score += heard.likelihood(state)
	}
	if s.total.answers == 0 {
		s.span.Start = answer.Start
	}
	s.total, s.span.End = s.total.plus(+1, heard), answer.End
}

// likelihood is what one answer adds to a path in this state. "None of these"
// beats the likeliest activity exactly when the fit is below a half.
func (e evidence) likelihood(state int) float64 {
	switch {
	case state < len(e.logs):
		return e.logs[state] + math.Log(max(e.fit, leastConfidence))
	case e.fit == 1:
		return math.Inf(-1)
	default:
		return slices.Max(e.logs) + math.Log(1-e.fit)
	}
}

func (s *Smoother) best() path {
	best := s.paths[0]
	for _, p := range s.paths[1:] {
		if p.score > best.score {
			best = p
		}
	}
	return best
}

// Episodes returns the best cut of the answers so far. Later answers may still
// change its last episodes.
func (s *Smoother) Episodes() []Episode {
	episodes := []Episode{}
	until, end := s.total, s.span.End
	for r := s.best().last; r != nil; r = r.previous {
		mean := until.plus(-1, r.before).mean(Span{r.start, end}, s.activities)
		episode := Episode{
			Span: mean.Span, Confidence: 1 - mean.Fit, Fit: mean.Fit, Top: mean.Top[:min(TopCount, len(mean.Top))],
			First: r.before.answers, Last: until.answers - 1,
		}
		for _, guess := range mean.Top {
			if r.state < len(s.activities) && guess.Label == s.activities[r.state] {
				episode.Label, episode.Confidence = guess.Label, guess.Confidence
			}
		}
		episodes = append(episodes, episode)
		until, end = r.before, r.ended
	}
	slices.Reverse(episodes)
	return episodes
}

// Summary joins all the answers so far, as Blend would. With none it has no guesses.
func (s *Smoother) Summary() Answer {
	if s.total.answers == 0 {
		return Answer{}
	}
	return s.total.mean(s.span, s.activities)
}
