package main

import (
	"iter"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/server/internal/extract"
	"egolens/server/internal/media"
	"egolens/server/internal/media/drawn"
	"egolens/server/internal/research/dataset"
	"egolens/shared/feature"
	"egolens/shared/model"
	"egolens/shared/model/train"
	"egolens/shared/practice"
	"egolens/shared/recipes"
	"egolens/shared/testkit"
	"egolens/shared/timeline"
)

// stage shows videos to models as a camera would, through a real network.
type stage struct {
	*testing.T
	recipe    recipes.Recipe
	extractor extract.Extractor
}

func newStage(t *testing.T, backbone string) stage {
	t.Helper()
	flags := extractorFlags{deviceFlags: deviceFlags{Device: "cpu"}}
	ex, err := flags.open(t.Context(), console{new(transcript), new(transcript)})
	require.NoError(t, err)
	t.Cleanup(func() { ex.Close() })
	s := stage{t, recipes.DefaultVideo(), ex}
	s.recipe.Spec = s.recipe.Spec.WithBackbone(backbone)
	return s
}

// samples returns at most 20 s of a video. alter, unless nil, changes each pair first.
func (s stage) samples(path string, alter func(*media.Pair)) []feature.Sample {
	s.Helper()
	sampling := timeline.Sampling{Rate: s.recipe.Rate, Motion: true, Spans: []timeline.Span{{End: 20}}}
	var pairs iter.Seq2[media.Pair, error] = func(yield func(media.Pair, error) bool) {
		for pair, err := range media.Pairs(s.Context(), path, sampling, s.recipe.Spec.FrameSide()) {
			if alter != nil && err == nil {
				alter(&pair)
			}
			if !yield(pair, err) {
				return
			}
		}
	}
	var samples []feature.Sample
	for sample, err := range extract.Pairs(s.Context(), s.extractor, s.recipe.Spec, pairs) {
		require.NoError(s, err)
		samples = append(samples, sample)
	}
	return samples
}

// dimmed returns a change that divides the light.
func dimmed(by byte) func(*media.Pair) {
	return func(pair *media.Pair) {
		pair.First, pair.Second = slices.Clone(pair.First), slices.Clone(pair.Second)
		for _, picture := range []feature.Picture{pair.First, pair.Second} {
			for i := range picture {
				picture[i] /= by
			}
		}
	}
}

// frozen returns a change that shows the first frame throughout.
func frozen() func(*media.Pair) {
	var frame feature.Picture
	return func(pair *media.Pair) {
		if frame == nil {
			frame = pair.First
		}
		pair.First, pair.Second = frame, frame
	}
}

func (s stage) train(examples []train.Example, keep func(train.Example) bool) *model.Model {
	s.Helper()
	trainer, err := train.New(s.recipe)
	require.NoError(s, err)
	for _, e := range examples {
		if keep(e) {
			_, err := trainer.Add(e)
			require.NoError(s, err)
		}
	}
	m, err := trainer.Train(s.Context())
	require.NoError(s, err)
	return m
}

// watch returns the live label at each sample from the first whole window on.
func (s stage) watch(m *model.Model, samples []feature.Sample) []string {
	s.Helper()
	live, labels := m.Live(), []string{}
	for _, sample := range samples {
		moment, err := live.Add(sample, model.View{})
		require.NoError(s, err)
		labels = append(labels, moment.Label())
	}
	return labels[min(int(s.recipe.Window*s.recipe.Rate), len(labels))-1:]
}

// tally counts how many windows got the label that they should.
type tally struct{ right, none, all float64 }

func (t *tally) add(labels []string, want string) {
	for _, label := range labels {
		if t.all++; label == want {
			t.right++
		}
		if label == "" {
			t.none++
		}
	}
}

// These are the rates of "none of these" in docs/results.md.
func TestAccuracyOfNoneOfThese(t *testing.T) {
	testkit.Accuracy(t)
	clips, err := dataset.Read(t.Context(), testkit.Footage(t, "weizmann/clips.csv"), dataset.Options{})
	require.NoError(t, err)
	s := newStage(t, "vgg16")
	var examples []train.Example
	for _, clip := range clips.Examples {
		person := clip.Values["person"]
		examples = append(examples, train.Example{Label: clip.Label, Group: person, Person: person, Samples: s.samples(clip.Path, nil)})
	}

	var newPerson, half, quarter, tenth, still, untaught, unrelated tally
	for i, e := range examples {
		m := s.train(examples, func(other train.Example) bool { return other.Group != e.Group })
		newPerson.add(s.watch(m, e.Samples), e.Label)
		if i%2 == 0 {
			for by, dim := range map[byte]*tally{2: &half, 4: &quarter, 10: &tenth} {
				dim.add(s.watch(m, s.samples(clips.Examples[i].Path, dimmed(by))), e.Label)
			}
		}
		m = s.train(examples, func(other train.Example) bool { return other.Label != e.Label })
		untaught.add(s.watch(m, e.Samples), "")
	}
	m := s.train(examples, func(train.Example) bool { return true })
	for i := 0; i < len(clips.Examples); i += 7 {
		still.add(s.watch(m, s.samples(clips.Examples[i].Path, frozen())), "")
	}
	for _, name := range []string{
		"gtea/S2_Tea_C1.mp4", "media/gopro-walk.mp4", "media/first-person-jar.mp4", "media/mjpeg.avi",
		"media/portrait.mp4", "media/variable-rate.mp4", "media/non-square-pixels.mp4",
	} {
		unrelated.add(s.watch(m, s.samples(testkit.Footage(t, name), nil)), "")
	}

	for name, windows := range map[string]tally{
		"a new person":                            newPerson,
		"a new person, with the light halved":     half,
		"a new person, in a quarter of the light": quarter,
		"a new person, in a tenth of the light":   tenth,
		"an untaught action in the same scene":    untaught,
		"a frozen frame of a taught scene":        still,
		"unrelated videos":                        unrelated,
	} {
		t.Logf("%s: %.0f of %.0f windows are none of these", name, windows.none, windows.all)
		testkit.Floor(t, "live: "+name, windows.right/windows.all)
	}
}

func TestTwoTakesOfEachAreEnoughToFollowAChangeWithinTwoSeconds(t *testing.T) {
	const seconds = 4
	s, path := newStage(t, "mobilenetv3"), filepath.Join(t.TempDir(), "take.mp4")
	take := func(start float64, activities ...practice.Activity) []feature.Sample {
		require.NoError(t, drawn.Video(t.Context(), path, drawn.Clip{Figure: 1, Activities: activities, Seconds: seconds, Start: start}))
		return s.samples(path, nil)
	}
	activities := []practice.Activity{practice.Waving, practice.Jumping, practice.Standing, practice.Squatting}
	var examples []train.Example
	for _, activity := range activities {
		for _, start := range []float64{0, 7} {
			examples = append(examples, train.Example{Label: string(activity), Samples: take(start, activity)})
		}
	}
	m := s.train(examples, func(train.Example) bool { return true })

	// The labels begin with the first whole window, which ends 2 s into an activity.
	labels, each := s.watch(m, take(20, activities...)), int(seconds*s.recipe.Rate)
	for i, activity := range activities {
		settled := labels[i*each : i*each+each/2]
		require.Equal(t, slices.Repeat([]string{string(activity)}, len(settled)), settled)
	}
}

func TestAStoredModelOfVersion1StillRecognises(t *testing.T) {
	clip := drawnClip(t, filepath.Join(workspace(t), "clip.mp4"), 1, 3, practice.Waving)
	got := runJSON[[]struct{ Label string }](t, "classify", "../shared/model/testdata/version1.egolens", clip)
	require.Equal(t, string(practice.Waving), got[0].Label)
}
