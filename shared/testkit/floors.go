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

	// Live windows that get the right label, which may be "none of these".
	"live: a new person":                         168. / 171,
	"live: a new person, with the light halved":  80. / 86,
	"live: an untaught action in the same scene": 36. / 171,
	"live: a frozen frame of a taught scene":     32. / 35,
	"live: unrelated videos":                     202. / 205,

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
