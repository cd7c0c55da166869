package temporal_test

import (
	"bytes"
	"context"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/shared/feature"
	"egolens/shared/model"
	"egolens/shared/model/temporal"
	"egolens/shared/model/train"
	"egolens/shared/recipes"
	"egolens/shared/timeline"
	"egolens/shared/vec"
)

const rate = 4

func recipe() recipes.Recipe {
	r := recipes.DefaultVideo()
	r.Spec = feature.Spec{Backbone: "vgg16", Layer: feature.Mean, Streams: feature.Appearance}
	return r
}

// routine is what each video repeats. "open" and "close" look alike, so only
// their place in it tells them apart. Each look raises 16 values of a vector.
var routine = []struct {
	label string
	look  int
}{{"", 0}, {"open", 1}, {"pour", 2}, {"close", 1}}

// The places that a picture can show.
const (
	kitchen = iota
	street
)

func picture(place uint64) []float32 {
	rng, vector := rand.New(rand.NewPCG(0, place+1)), make([]float32, recipe().Spec.Len())
	for i := range vector {
		vector[i] = 1 + 2*rng.Float32()
	}
	return vector
}

// video returns rounds of the routine, in a kitchen of its own, with steps of two to three seconds.
func video(seed uint64, rounds int) (samples []feature.Sample, stretches []timeline.Stretch) {
	rng := rand.New(rand.NewPCG(seed, 0))
	scene := picture(kitchen)
	for i := range scene {
		scene[i] += rng.Float32()
	}
	for _, step := range slices.Repeat(routine, rounds) {
		start := float64(len(samples)) / rate
		for range 2*rate + rng.IntN(rate) {
			vector := slices.Clone(scene)
			for i := range vector {
				if vector[i] += rng.Float32(); i/16 == step.look {
					vector[i]++
				}
			}
			samples = append(samples, feature.Sample{Time: float64(len(samples)) / rate, Vector: vector})
		}
		stretches = append(stretches, timeline.Stretch{Span: timeline.Span{Start: start, End: float64(len(samples)) / rate}, Label: step.label})
	}
	return samples, stretches
}

func trained(t *testing.T, keep func(timeline.Stretch) bool) (*model.Model, error) {
	t.Helper()
	var recordings []*temporal.Recording
	for seed := range uint64(3) {
		samples, stretches := video(seed, 4)
		recording, err := temporal.NewRecording(recipe(), "", samples, slices.DeleteFunc(stretches, func(s timeline.Stretch) bool { return !keep(s) }))
		require.NoError(t, err)
		recordings = append(recordings, recording)
	}
	return train.AlongTime(t.Context(), recipe(), recordings, nil)
}

func all(timeline.Stretch) bool { return true }

func episodes(t *testing.T, m *model.Model, samples []feature.Sample, atOnce int) []timeline.Episode {
	t.Helper()
	recording := m.Recording(m.View)
	for some := range slices.Chunk(samples, atOnce) {
		require.NoError(t, recording.Add(some...))
	}
	require.NoError(t, recording.Finish())
	return recording.Episodes()
}

func TestAModelAlongTime(t *testing.T) {
	m, err := trained(t, all)
	require.NoError(t, err)
	require.Equal(t, []string{"close", "open", "pour"}, m.Activities)
	samples, truth := video(9, 15) // long enough to be settled in parts

	t.Run("finds each episode of a new video, however it is fed", func(t *testing.T) {
		got := episodes(t, m, samples, len(samples))
		require.Len(t, got, len(truth))
		for i, want := range truth {
			require.Equal(t, want.Label, got[i].Label, i)
			require.InDelta(t, want.Start, got[i].Start, 0.51, i)
		}
		require.Equal(t, got, episodes(t, m, samples, 1))
	})
	t.Run("answers alike after its file", func(t *testing.T) {
		var file bytes.Buffer
		require.NoError(t, m.Encode(&file))
		read, err := model.Decode(t.Context(), &file, nil)
		require.NoError(t, err)
		require.Equal(t, episodes(t, m, samples, 7), episodes(t, read, samples, 7))
	})
	t.Run("keeps its episodes and pauses at any higher sensitivity", func(t *testing.T) {
		for _, sensitivity := range []float64{0.5, 1} {
			got := episodes(t, m.Viewed(model.View{Sensitivity: sensitivity}), samples, 50)
			require.True(t, slices.EqualFunc(got, episodes(t, m, samples, 50), func(a, b timeline.Episode) bool { return a.Span == b.Span && a.Label == b.Label }))
		}
	})
	t.Run("names nothing in another place, unless it is to accept everything", func(t *testing.T) {
		moved, from, to := slices.Clone(samples[:100]), picture(kitchen), picture(street)
		live := m.Live()
		for i := range moved {
			moved[i].Vector = slices.Clone(moved[i].Vector)
			vec.AddScaled(moved[i].Vector, 1, to)
			vec.AddScaled(moved[i].Vector, -1, from)
			answer, err := live.Add(moved[i], model.View{})
			require.NoError(t, err)
			require.Empty(t, answer.Label())
		}
		isNamed := func(e timeline.Episode) bool { return e.Label != "" }
		require.False(t, slices.ContainsFunc(episodes(t, m, moved, 50), isNamed))
		require.True(t, slices.ContainsFunc(episodes(t, m.Viewed(model.View{Sensitivity: 1}), moved, 50), isNamed))
	})
	t.Run("crosses no pause", func(t *testing.T) {
		got := episodes(t, m, slices.Concat(samples[:100], samples[200:]), 50)
		require.False(t, slices.ContainsFunc(got, func(e timeline.Episode) bool { return e.Start < 50 && e.End > 25 }))
	})
	t.Run("is right live, from the past alone and with samples missing", func(t *testing.T) {
		for _, every := range []int{1, 2} {
			live, right, next := m.Live(), 0, 0
			for i := 0; i < len(samples) && next < len(truth); i += every {
				answer, err := live.Add(samples[i], model.View{})
				require.NoError(t, err)
				if samples[i].Time >= truth[next].Start+1.25 {
					if answer.Label() == truth[next].Label {
						right++
					}
					next++
				}
			}
			require.GreaterOrEqual(t, right, len(truth)*9/10, "every %d", every)
		}
	})
	t.Run("keeps no more for a longer video", func(t *testing.T) {
		recording, time := m.Recording(model.View{}), 0.0
		heapAfter := func(rounds int) int {
			for _, sample := range slices.Repeat(samples, rounds) {
				time += 1.0 / rate
				require.NoError(t, recording.Add(feature.Sample{Time: time, Vector: sample.Vector}))
			}
			var stats runtime.MemStats
			runtime.GC()
			runtime.ReadMemStats(&stats)
			return int(stats.HeapAlloc)
		}
		const perSample = 100 // bytes, which leaves room for the episodes alone
		before := heapAfter(2)
		require.Less(t, heapAfter(20)-before, 20*len(samples)*perSample)
		require.NoError(t, recording.Finish())
	})
}

func TestUnlabelledTimeIsNotTaughtAsNoActivity(t *testing.T) {
	m, err := trained(t, func(s timeline.Stretch) bool { return s.Label != "" })
	require.NoError(t, err)
	samples, _ := video(9, 3)
	require.False(t, slices.ContainsFunc(episodes(t, m, samples, 50), func(e timeline.Episode) bool { return e.Label == "" }))

	_, err = trained(t, func(s timeline.Stretch) bool { return s.Label == "pour" })
	require.ErrorContains(t, err, "label a second activity")
}

func TestTrainingStopsWhenCancelled(t *testing.T) {
	samples, stretches := video(1, 2)
	recording, err := temporal.NewRecording(recipe(), "", samples, stretches)
	require.NoError(t, err)
	ctx, cancel := context.WithCancel(t.Context())
	_, err = train.AlongTime(ctx, recipe(), []*temporal.Recording{recording}, cancel)
	require.ErrorIs(t, err, context.Canceled)
}

func TestFootageThatNeverChangesGivesAWholeModel(t *testing.T) {
	samples, stretches := video(1, 1)
	for i := range samples {
		samples[i].Vector = make([]float32, recipe().Spec.Len())
	}
	recording, err := temporal.NewRecording(recipe(), "", samples, stretches)
	require.NoError(t, err)
	m, err := train.AlongTime(t.Context(), recipe(), []*temporal.Recording{recording}, nil)
	require.NoError(t, err)
	var file bytes.Buffer
	require.NoError(t, m.Encode(&file))
	_, err = model.Decode(t.Context(), &file, nil)
	require.NoError(t, err)
}
