package model_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/shared/model"
	"egolens/shared/model/train"
	"egolens/shared/recipes"
)

// BenchmarkStudio trains the default recipe on takes of 4 s: from nothing, as
// after a reload, and again after one more take. Run it as WebAssembly.
func BenchmarkStudio(b *testing.B) {
	for _, size := range []struct{ activities, takes int }{{5, 6}, {5, 60}, {50, 6}} {
		w := newWorld(recipes.DefaultVideo())
		w.signal = 0.3
		b.Run(fmt.Sprintf("%dx%d", size.activities, size.takes), func(b *testing.B) {
			examples := w.examples(size.activities, size.takes, 16)
			b.Run("first", func(b *testing.B) {
				for b.Loop() {
					b.StopTimer()
					trainer := trainerOf(b, w.recipe, examples)
					b.StartTimer()
					_, err := trainer.Train(b.Context())
					require.NoError(b, err)
				}
			})
			take := w.example(0, 0, 16)
			b.Run("again", func(b *testing.B) {
				trainer := trainerOf(b, w.recipe, examples)
				_, err := trainer.Train(b.Context())
				require.NoError(b, err)
				for b.Loop() {
					id, err := trainer.Add(take)
					require.NoError(b, err)
					_, err = trainer.Train(b.Context())
					require.NoError(b, err)
					trainer.Remove(id)
				}
			})
		})
	}
}

// BenchmarkLeaveOnePersonOut scores 600 clips of 36,864 values in 18 activities by 20 people.
func BenchmarkLeaveOnePersonOut(b *testing.B) {
	w := newWorld(with(mmspTPMM(), func(r *recipes.Recipe) { r.Window = 0 }))
	w.signal = 0.1
	var examples []train.Example
	for i := range 600 {
		examples = append(examples, w.example(i%18, i/30, 2))
	}
	for b.Loop() {
		trainer := trainerOf(b, w.recipe, examples)
		for first := 0; first < 600; first += 30 {
			_, err := trainer.HoldOut(b.Context(), append(ids(0, first), ids(first+30, 600)...), ids(first, first+30))
			require.NoError(b, err)
		}
	}
}

// BenchmarkManyPhotos trains on 14,000 photos of 21 activities, by the primal route.
func BenchmarkManyPhotos(b *testing.B) {
	w := newWorld(recipes.FastPhotos())
	w.signal = 0.1
	trainer := trainerOf(b, w.recipe, w.examples(21, 67, 10))
	for b.Loop() {
		_, err := trainer.Train(b.Context())
		require.NoError(b, err)
	}
}

// BenchmarkRecording cuts a minute of video into episodes, as each scan of a file does.
func BenchmarkRecording(b *testing.B) {
	w := newWorld(recipes.DefaultVideo())
	m, minute := trained(b, w.recipe, w.examples(5, 2, 1)), w.example(0, 0, 240).Samples
	for b.Loop() {
		recording := m.Recording(model.View{})
		for _, sample := range minute {
			require.NoError(b, recording.Add(sample))
		}
		require.NoError(b, recording.Finish())
	}
}
