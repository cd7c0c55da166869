package words

import (
	"math"
	"slices"

	"egolens/shared/feature"
	"egolens/shared/model/pooled"
	"egolens/shared/model/scoring"
	"egolens/shared/model/windowed"
	"egolens/shared/parallel"
	"egolens/shared/recipes"
	"egolens/shared/vec"
)

const (
	// An activity fits until some rival's logit is higher by more than rivalMargin.
	// A rival that means much the same, as cooking does beside chopping, must be
	// higher by up to kinshipMargin more. fitStep is the logits that multiply the odds of a fit by e.
	rivalMargin   = 0.75
	kinshipMargin = 8
	fitStep       = 0.6
	// blankFit is the least fit that a view of nothing gives. Such a picture gets
	// no label by itself, but does not interrupt an episode.
	blankFit = -0.1
	// Where no activity is as likely as leastConfidence, a picture is treated in the same way.
	leastConfidence = 0.2
	// resemblanceRange is the similarities above a lesson's Limit over which its examples come to count in full.
	resemblanceRange = 0.1
	// wordsBesideMotion is the weight of words and appearance where an SVM that
	// sees motion, and the same appearance, also has its say.
	wordsBesideMotion = 0.25
)

// Scorer is a scoring.Scorer. It answers in three steps:
//
//  1. Words give each activity a logit, and the examples correct those of the taught ones.
//  2. The likeliest taught activity meets those that rest on words alone. Where a
//     picture resembles its examples, any that the words mistook those for must do better.
//  3. The winner meets the everyday rivals in the same way. That gives the fit.
//
// So teaching one activity does not crowd out those that have no examples.
type Scorer struct {
	recipe recipes.Recipe
	// Window and LongestClip are as in scoring.Info.
	Window      float64 `json:"window"`
	LongestClip float64 `json:"longest"`
	// Concepts has one for each class, then for each everyday rival, and last for a view of nothing.
	Concepts []concept `json:"concepts"`
	// Lessons has one for each class that has examples, in the classes' order.
	Lessons []lesson `json:"lessons"`
	// Kinship has, for each class and rival, how far the two mean the same, from 0 to 1.
	Kinship [][]float32 `json:"kinship"`
	// motion has a class for each lesson. It is nil unless the examples move and show two activities.
	motion *windowed.Scorer
}

// lesson is what one activity's examples taught.
type lesson struct {
	Class int `json:"class"`
	// weights·x + Bias is added to the activity's logit.
	weights []float32
	Bias    float32 `json:"bias"`
	// prototype is the sketch of the examples' mean. A picture no more similar to it than Limit is unlike them.
	prototype []float32
	Limit     float64 `json:"limit"`
	// Leads has, for each concept, the logits by which it wrongly led on the examples.
	Leads []float32 `json:"leads"`
}

// Info offers only the recipe's own streams as a view.
func (s *Scorer) Info() scoring.Info {
	info := scoring.Info{
		Kind: string(recipes.Words), Views: []feature.Streams{s.recipe.Spec.Streams}, Window: s.Window, LongestClip: s.LongestClip,
		Untaught: slices.Repeat([]bool{true}, len(s.Kinship)),
	}
	if s.motion != nil {
		info.Choice = s.motion.Info().Choice
	}
	for _, l := range s.Lessons {
		info.Untaught[l.Class] = false
	}
	return info
}

// Score scores one pooled window.
func (s *Scorer) Score(row *pooled.Row) (scoring.Scores, error) {
	classes, logits := len(s.Kinship), logitsOf(s.Concepts, row.Picture)
	out := scoring.Scores{Span: row.Span, Logits: slices.Clone(logits[:classes])}
	if len(s.Lessons) > 0 {
		taught, resemblance, err := s.taughtLogits(row, logits)
		if err != nil {
			return out, err
		}
		best := s.Lessons[vec.ArgMax(taught)]
		for c := range out.Logits {
			out.Logits[c] -= logits[best.Class] + resemblance*float64(best.Leads[c])
		}
		for i, l := range s.Lessons {
			out.Logits[l.Class] = taught[i] - slices.Max(taught)
		}
		if vec.ArgMax(out.Logits) == best.Class {
			for r := classes; r < len(logits); r++ {
				logits[r] -= resemblance * float64(best.Leads[r])
			}
		}
	}
	top := vec.ArgMax(out.Logits)
	out.Fit = fit(logits[top], logits[classes:], s.Kinship[top])
	if out.Logits[top]-vec.LogSumExp(out.Logits) < math.Log(leastConfidence) {
		out.Fit = min(out.Fit, blankFit)
	}
	return out, nil
}

// fit returns scoring.Scores.Fit for an activity with this logit. The last rival is a view of nothing.
func fit(logit float64, rivals []float64, kinship []float32) float64 {
	against := func(r int) float64 {
		return (logit - rivals[r] + rivalMargin + kinshipMargin*float64(kinship[r])) / fitStep
	}
	least := max(against(len(rivals)-1), blankFit)
	for r := range len(rivals) - 1 {
		least = min(least, against(r))
	}
	return least
}

// taughtLogits returns a logit for each lesson, and how far the row resembles
// the examples of the likeliest, from 0 to 1.
func (s *Scorer) taughtLogits(row *pooled.Row, fromWords []float64) (logits []float64, resemblance float64, _ error) {
	for _, l := range s.Lessons {
		logits = append(logits, fromWords[l.Class]+float64(vec.Dot(l.weights, row.Picture)+l.Bias))
	}
	resemblance = 1
	if s.motion != nil && row.Vectors[pooled.Motion] != nil {
		moving, err := s.motion.ScoreWindow(row)
		if err != nil {
			return nil, 0, err
		}
		for i := range logits {
			logits[i] = wordsBesideMotion*logits[i] + moving.Logits[i]
		}
		resemblance = logistic(moving.Fit)
	}
	best := s.Lessons[vec.ArgMax(logits)]
	similarity := float64(vec.Dot(pooled.Sketch(row.Picture), best.prototype))
	return logits, resemblance * min(max((similarity-best.Limit)/resemblanceRange, 0), 1), nil
}

func (s *Scorer) score(_ scoring.Request, windows ...[]feature.Sample) ([]scoring.Scores, error) {
	out := make([]scoring.Scores, len(windows))
	return out, parallel.For(len(windows), func(i int) (err error) {
		out[i], err = s.Score(pooled.New(s.recipe, windows[i]))
		return err
	})
}

func (s *Scorer) slider() windowed.Slider {
	return windowed.Slider{Recipe: s.recipe, Window: s.Window, Score: s.score}
}

// Clip scores each of the clip's windows.
func (s *Scorer) Clip(clip []feature.Sample, r scoring.Request) ([]scoring.Scores, error) {
	return s.score(r, s.recipe.Windows(clip)...)
}

// Live scores the window that ends with each sample.
func (s *Scorer) Live() scoring.Live { return s.slider().Live() }

// Recording scores each photo, or overlapping windows of video.
func (s *Scorer) Recording(r scoring.Request) scoring.Recording { return s.slider().Recording(r) }

// Explain gives the shares of the SVM that tells taught activities apart by their motion.
func (s *Scorer) Explain(window []feature.Sample, class int, r scoring.Request) (scoring.Explanation, error) {
	taught := slices.IndexFunc(s.Lessons, func(l lesson) bool { return l.Class == class })
	if s.motion == nil || taught < 0 {
		return scoring.Explanation{}, scoring.ErrNoShares
	}
	return s.motion.Explain(window, taught, r)
}

// Prototype returns nil, because the rivals already say what is none of the activities.
func (*Scorer) Prototype(int) []float32 { return nil }
