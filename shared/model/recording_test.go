package model_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/shared/feature"
	"egolens/shared/model"
	"egolens/shared/recipes"
	"egolens/shared/timeline"
)

func recorded(t *testing.T, m *model.Model, clips ...[]feature.Sample) *model.Recording {
	t.Helper()
	r := m.Recording(model.View{})
	for _, sample := range slices.Concat(clips...) {
		require.NoError(t, r.Add(sample))
	}
	require.NoError(t, r.Finish())
	return r
}

func requireEpisodes(t *testing.T, got []timeline.Episode, slack float64, want ...timeline.Episode) {
	t.Helper()
	require.Len(t, got, len(want))
	for i, e := range want {
		require.Equal(t, e.Label, got[i].Label)
		require.InDelta(t, e.Start, got[i].Start, slack)
		require.InDelta(t, e.End, got[i].End, slack)
		require.Greater(t, got[i].Confidence, 0.5)
	}
}

func episode(label string, start, end float64) timeline.Episode {
	return timeline.Episode{Span: timeline.Span{Start: start, End: end}, Label: label}
}

func TestAVideoIsCutIntoEpisodes(t *testing.T) {
	for name, r := range map[string]recipes.Recipe{
		"windows":     smallVideo(),
		"whole clips": with(smallVideo(), func(r *recipes.Recipe) { r.Window = 0 }),
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(r)
			m := trained(t, r, w.examples(3, 4, 12))
			first, second, afterGap := w.clip(0, 9, 0, 40), w.clip(2, 9, 10, 40), w.clip(2, 9, 60, 3)
			w.scene++
			recording := recorded(t, m, first, second, w.clip(0, 9, 20, 41), afterGap)
			requireEpisodes(t, recording.Episodes(), 1,
				episode(activityName(0), 0, 10), episode(activityName(2), 10, 20), episode("", 20, 30.25), episode(activityName(2), 60, 60.75))
			require.Nil(t, model.KeptSamples(recording))
		})
	}
}

func TestWindowsAcrossAChangeMakeNoEpisodeOfTheirOwn(t *testing.T) {
	w := newWorld(smallVideo())
	m := trained(t, w.recipe, w.examples(3, 4, 12))
	prototypes := model.Windows(m).Prototypes
	for s := range prototypes[0] { // So strict that only unmixed windows fit.
		prototypes[0][s].Limit, prototypes[1][s].Limit = 0.85, 0.85
	}
	recording := recorded(t, m, w.clip(0, 0, 0, 24), w.clip(1, 0, 6, 24))
	require.Len(t, model.SmoothedEpisodes(recording), 3)
	requireEpisodes(t, recording.Episodes(), 0.5, episode(activityName(0), 0, 6), episode(activityName(1), 6, 12))
}

func TestAShortRecordingIsSummedUpAsAClip(t *testing.T) {
	w := newWorld(smallVideo())
	m := trained(t, w.recipe, w.examples(3, 4, 12))
	for _, count := range []int{1, 8, 21} {
		clip := w.clip(1, 9, 0, count)
		recording := recorded(t, m, clip)
		require.Equal(t, classify(t, m, clip, model.View{}), recording.Summary())
		requireEpisodes(t, recording.Episodes(), 1e-9, episode(activityName(1), 0, float64(count)/4))
	}
	require.Equal(t, activityName(1), recorded(t, m, w.clip(1, 9, 0, 100)).Summary().Label())
}

func TestADayOfPhotosIsSmoothedUpToItsGaps(t *testing.T) {
	w := newWorld(smallPhotos())
	m := trained(t, w.recipe, w.examples(3, 4, 3))
	recording := recorded(t, m,
		w.clip(0, 9, 0, 5), w.clip(1, 9, 150, 1), w.clip(0, 9, 180, 4), w.clip(2, 9, 300, 6), w.clip(1, 9, 3600, 1))
	episodes := recording.Episodes()
	requireEpisodes(t, episodes, 1e-9,
		episode(activityName(0), 0, 300), episode(activityName(2), 300, 451), episode(activityName(1), 3600, 3601))
	require.Equal(t, []int{10, 15}, []int{episodes[1].First, episodes[1].Last})
}

func TestSamplesAddedTogetherGiveTheSameEpisodes(t *testing.T) {
	w := newWorld(smallVideo())
	m := trained(t, w.recipe, w.examples(3, 4, 12))
	samples := slices.Concat(w.clip(0, 9, 0, 41), w.clip(1, 9, 10.25, 40), w.clip(2, 9, 60, 39))
	together := m.Recording(model.View{})
	for some := range slices.Chunk(samples, 50) {
		require.NoError(t, together.Add(some...))
	}
	require.NoError(t, together.Finish())
	require.Len(t, together.Episodes(), 3)
	require.Equal(t, recorded(t, m, samples).Episodes(), together.Episodes())
}

func TestRecordingRefusesDisorder(t *testing.T) {
	w := newWorld(smallVideo())
	m := trained(t, w.recipe, w.examples(2, 1, 2))
	require.ErrorContains(t, m.Recording(model.View{}).Finish(), "no samples")
	r, clip := m.Recording(model.View{}), w.clip(0, 0, 0, 2)
	require.NoError(t, r.Add(clip[1]))
	require.ErrorContains(t, r.Add(clip[0]), "time order")
}

func TestLiveFollowsAChangeWithinItsWindow(t *testing.T) {
	w := newWorld(smallVideo())
	live := trained(t, w.recipe, w.examples(3, 4, 12)).Live()
	for _, sample := range slices.Concat(w.clip(0, 9, 0, 16), w.clip(1, 9, 4, 16)) {
		answer, err := live.Add(sample, model.View{})
		require.NoError(t, err)
		require.Equal(t, sample, live.Window()[len(live.Window())-1])
		if sample.Time < 4 || sample.Time >= 5.5 {
			require.Equal(t, activityName(int(sample.Time/4)), answer.Label(), sample.Time)
		}
	}
}
