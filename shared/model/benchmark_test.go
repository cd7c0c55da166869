package model

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"
)

// BenchmarkStudio trains the default recipe on takes of 4 s: from nothing, as
// after a reload, and again after one more take. Run it as WebAssembly.
func BenchmarkStudio(b *testing.B) {
	for _, size := range []struct{ activities, takes int }{{5, 6}, {5, 60}, {50, 6}} {
		w := newWorld(DefaultVideo())
		w.signal = 0.3
		trainer := trainerOf(b, w.recipe, nil)
		add := func(e Example) int {
			id, err := trainer.Add(e)
			require.NoError(b, err)
			return id
		}
		b.Run(fmt.Sprintf("%dx%d", size.activities, size.takes), func(b *testing.B) {
			for take := range size.takes * size.activities {
				add(w.example(take%size.activities, take/size.activities, 16))
			}
			b.Run("first", func(b *testing.B) {
				for b.Loop() {
					trainer.windows.forget()
					trainer.clips.forget()
					_, err := trainer.Train(b.Context())
					require.NoError(b, err)
				}
			})
			take := w.example(0, 0, 16)
			b.Run("again", func(b *testing.B) {
				for b.Loop() {
					id := add(take)
					_, err := trainer.Train(b.Context())
					require.NoError(b, err)
					trainer.Remove(id)
				}
			})
		})
	}
}

// BenchmarkLeaveOnePersonOut scores 600 clips of 36,864 values in 18 activities by 20 people.
func BenchmarkLeaveOnePersonOut(b *testing.B) {
	w := newWorld(with(mmspTPMM(), func(r *Recipe) { r.Window = 0 }))
	w.signal = 0.1
	var examples []Example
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
	w := newWorld(FastPhotos())
	w.signal = 0.1
	trainer := trainerOf(b, w.recipe, w.examples(21, 67, 10))
	for b.Loop() {
		_, err := trainer.Train(b.Context())
		require.NoError(b, err)
	}
}

// BenchmarkRecording cuts a minute of video into episodes, as each scan of a file does.
func BenchmarkRecording(b *testing.B) {
	w := newWorld(DefaultVideo())
	m, minute := trained(b, w.recipe, w.examples(5, 2, 1)), w.example(0, 0, 240).Samples
	for b.Loop() {
		recording := m.Recording(View{})
		for _, sample := range minute {
			require.NoError(b, recording.Add(sample))
		}
		require.NoError(b, recording.Finish())
	}
}
