package testkit

import (
	"os"
	"testing"
)

// floors holds the least share that each measure of accuracy may have. Each lies
// within three examples of the result in docs/results.md. Raise a floor when
// its result rises, and never lower one to let a change pass.
var floors = map[string]float64{
	// The arguments of `egolens evaluate`.
	"weizmann/clips.csv --by person --recipe mmsp-tpmm":                              31. / 36,
	"weizmann/clips.csv --by person":                                                 35. / 36,
	"gtea/segments.csv --by path --recipe mmsp-tpmm":                                 66. / 134,
	"gtea/segments.csv --by path":                                                    102. / 134,
	"egtea/photos.csv --by person --recipe fc6-forest --no-fine-tune":                221. / 327,
	"egtea/photos.csv --by person --recipe fc6-forest":                               221. / 327,
	"egtea/photos.csv --by person --backbone efficientnet-b0 --scaling root":         254. / 327,
	"egtea/photos.csv --by person --backbone efficientnet-b0+dinov2-small":           269. / 327,
	"egtea/photos.csv --by person":                                                   278. / 327,
	"edub-day/activities.csv --by episode --recipe fc6-forest --no-fine-tune":        452. / 557,
	"edub-day/activities.csv --by episode --recipe fc6-forest":                       444. / 557,
	"edub-day/activities.csv --by episode --backbone efficientnet-b0 --scaling root": 544. / 557,
	"edub-day/activities.csv --by episode --backbone efficientnet-b0+dinov2-small":   510. / 557,
	"edub-day/activities.csv --by episode":                                           538. / 557,

	// The same, from words.
	"egtea/photos.csv --by person --codebook testdata/egtea.csv --shots 0":      220. / 327,
	"egtea/photos.csv --by person --codebook testdata/egtea.csv --shots 1":      232. / 327,
	"egtea/photos.csv --by person --codebook testdata/egtea.csv --recipe words": 273. / 327,
	"edub-day/activities.csv --by episode --shots 0":                            505. / 557,
	"edub-day/activities.csv --by episode --shots 1":                            535. / 557,
	"edub-day/activities.csv --by episode --recipe words":                       534. / 557,

	// GTEA under `evaluate --timeline`. Three usual episodes are 1.5% of its frames, and 2.3 points of F1.
	"whole videos: frames right":             0.67,
	"whole videos: F1@50":                    0.613,
	"whole videos, taught one: frames right": 0.429,

	// Live windows that get the right label, which may be "none of these".
	"live: a new person":                         168. / 171,
	"live: a new person, with the light halved":  80. / 86,
	"live: an untaught action in the same scene": 36. / 171,
	"live: a frozen frame of a taught scene":     32. / 35,
	"live: unrelated videos":                     202. / 205,

	// Eight descriptions given to `egolens search`.
	"search on egtea: right among the first ten": 64. / 80,

	// The Library. "Right" is the share of the labelled activities' other footage that is proposed
	// rightly, and "left" the share of the other activities' footage that gets no proposal. Both are
	// medians over many choices of what to label, and "at worst" is the least "right" of any choice.
	"day: event boundaries":                        0.70,
	"day, after 0 corrections: right":              0.84,
	"day, after 0 corrections: at worst":           0.455,
	"day, after 3 corrections: right":              0.90,
	"day, after 3 corrections: at worst":           0.88,
	"day, one activity labelled: right":            0.945,
	"day, one activity labelled: left":             0.975,
	"day, two activities labelled: right":          0.92,
	"day, two activities labelled: left":           0.96,
	"day, two activities in a loaded model: right": 0.94,
	"day, two activities in a loaded model: left":  0.835,
	"unrelated clips, learnt: right":               0.95,
	"unrelated clips, learnt: left":                0.97,
	"unrelated clips, loaded: right":               0.95,
	"unrelated clips, loaded: left":                0.97,
	"actions in one scene, learnt: right":          0.61,
	"actions in one scene, learnt: left":           0.57,
	"actions in one scene, loaded: right":          0.77,
	"actions in one scene, loaded: left":           0.34,
	"photos of other people, learnt: right":        0.85,
	"photos of other people, learnt: left":         0.63,
	"photos of other people, loaded: right":        0.85,
	"photos of other people, loaded: left":         0.54,

	// The Library with its index. "Fitting" is the share of photos that get an everyday activity which fits.
	"day, first pictures, everyday activities: fitting":                  0.91,
	"day, first pictures, four names: right":                             0.91,
	"day, all pictures, everyday activities: fitting":                    0.91,
	"day, all pictures, four names: right":                               0.91,
	"day with words, four activities labelled: right":                    0.96,
	"day with words, four activities labelled: at worst":                 0.815,
	"day with words, two activities labelled: right":                     0.95,
	"day with words, two activities labelled: left":                      0.965,
	"day with words, one activity labelled: right":                       0.945,
	"day with words, one activity labelled: left":                        0.985,
	"day without the text tower, four activities labelled: right":        0.895,
	"day without the text tower, four activities labelled: at worst":     0.71,
	"day without the text tower, two activities labelled: right":         0.94,
	"day without the text tower, two activities labelled: left":          0.965,
	"day without the text tower, one activity labelled: right":           0.95,
	"day without the text tower, one activity labelled: left":            0.98,
	"a day of only walking outdoors: fitting":                            0.99,
	"a day of only driving: fitting":                                     0.95,
	"a day of only at a table: fitting":                                  0.97,
	"unrelated clips, indexed: right":                                    0.95,
	"unrelated clips, indexed: left":                                     0.97,
	"actions in one scene, indexed: right":                               0.61,
	"actions in one scene, indexed: left":                                0.57,
	"photos of other people, indexed: right":                             0.87,
	"photos of other people, indexed: left":                              0.72,
	"photos of other people, with words: right":                          0.93,
	"photos of other people, with words: left":                           0.14,
	"washing up and the stove, two events of washing up labelled: right": 0.94,
}

// Accuracy skips a test that belongs to `make accuracy`. The name of such a test starts with TestAccuracy.
func Accuracy(tb testing.TB) {
	tb.Helper()
	if os.Getenv("EGOLENS_ACCURACY") == "" {
		tb.Skip("measures accuracy on real footage; run make accuracy")
	}
}

// Floor logs a measure, and fails the test if that is below its floor.
func Floor(tb testing.TB, measure string, share float64) {
	tb.Helper()
	floor, known := floors[measure]
	tb.Logf("%s: %.1f%%, with a floor of %.1f%%", measure, 100*share, 100*floor)
	switch {
	case !known:
		tb.Errorf("%q has no floor; add one to the table in package testkit", measure)
	case !(share >= floor):
		tb.Errorf("%q has fallen below its floor", measure)
	}
}
