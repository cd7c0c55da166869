package windowed

import (
	"slices"

	"egolens/shared/feature"
	"egolens/shared/model/scoring"
	"egolens/shared/recipes"
	"egolens/shared/timeline"
)

// stepsPerWindow is how often a recording is scored in the length of one window.
const stepsPerWindow = 4

// Slider scores a camera or a recording with any function that scores windows.
type Slider struct {
	Recipe recipes.Recipe
	// Window is as in scoring.Info.
	Window float64
	Score  func(r scoring.Request, windows ...[]feature.Sample) ([]scoring.Scores, error)
}

func (s Slider) emptyWindow() timeline.Slide {
	return timeline.Slide{Windowing: timeline.Windowing{Length: s.Window, Rate: s.Recipe.Rate}}
}

// Live scores the window that ends with each sample.
func (s Slider) Live() scoring.Live { return &live{slider: s, slide: s.emptyWindow()} }

type live struct {
	slider Slider
	slide  timeline.Slide
	window []feature.Sample
}

func (l *live) Add(sample feature.Sample, r scoring.Request) (scoring.Scores, error) {
	if l.window = []feature.Sample{sample}; !l.slider.Recipe.IsPhoto(sample) {
		l.slide.Add(sample)
		l.window = l.slide.Samples()
	}
	scores, err := l.slider.Score(r, l.window)
	return scores[0], err
}

func (l *live) Window() []feature.Sample { return l.window }

// Recording scores each photo, or overlapping windows of video. It keeps one window of samples.
func (s Slider) Recording(r scoring.Request) scoring.Recording {
	return &recording{slider: s, request: r, slide: s.emptyWindow()}
}

type recording struct {
	slider   Slider
	request  scoring.Request
	slide    timeline.Slide
	due      float64 // the time from which a sample ends the next window to score
	unscored bool    // whether the last sample is in no scored window
}

func (r *recording) Add(samples []feature.Sample) ([]scoring.Scores, error) {
	var windows [][]feature.Sample
	for _, sample := range samples {
		if r.slider.Recipe.IsPhoto(sample) {
			windows = append(windows, []feature.Sample{sample})
			continue
		}
		step := 1 / r.slide.Rate
		if !r.slide.Follows(sample.Time) {
			windows = r.appendWindow(windows)
			r.due = sample.Time + r.slide.Length - 1.5*step
		}
		r.slide.Add(sample)
		if r.unscored = true; sample.Time >= r.due {
			r.due = sample.Time + max(r.slide.Length/stepsPerWindow-step/2, 0)
			windows = r.appendWindow(windows)
		}
	}
	return r.slider.Score(r.request, windows...)
}

func (r *recording) Finish() ([]scoring.Scores, error) {
	return r.slider.Score(r.request, r.appendWindow(nil)...)
}

// appendWindow appends the present window, if its last sample is in no earlier one.
func (r *recording) appendWindow(windows [][]feature.Sample) [][]feature.Sample {
	if !r.unscored {
		return windows
	}
	r.unscored = false
	return append(windows, slices.Clone(r.slide.Samples()))
}
