package schedule

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/shared/feature"
)

func TestAnUnchangedFrameIsNotComputedAgain(t *testing.T) {
	type frame struct {
		time    float64
		picture byte
	}
	const damaged = 9
	errDamaged := errors.New("damaged")
	var passes atomic.Int32
	e := Extraction[frame]{
		Spec: feature.Spec{Backbone: "vgg16", Layer: feature.Mean, Streams: feature.Both}, Ahead: 4,
		Time:  func(f frame) float64 { return f.time },
		First: func(f frame) []byte { return []byte{f.picture} },
		Compute: func(_ context.Context, f frame, due feature.Spec) (values []float32, _ error) {
			if due.Streams.HasAppearance() {
				if passes.Add(1); f.picture == damaged {
					return nil, errDamaged
				}
				values = slices.Repeat([]float32{float32(f.picture)}, 512)
			}
			return append(values, slices.Repeat([]float32{float32(f.time)}, 512)...), nil
		},
	}
	pictures := []byte{1, 1, 1, 2, damaged, damaged, 2, 2, 1}
	frames := func(yield func(frame, error) bool) {
		for i, picture := range pictures {
			if !yield(frame{float64(i), picture}, nil) {
				return
			}
		}
	}
	var i int
	for r, err := range e.Series(t.Context(), frames) {
		if pictures[i] == damaged {
			require.ErrorIs(t, err, errDamaged)
		} else {
			require.NoError(t, err)
			require.Equal(t, slices.Concat(slices.Repeat([]float32{float32(pictures[i])}, 512), slices.Repeat([]float32{float32(i)}, 512)), r.Vector)
		}
		i++
	}
	require.Len(t, pictures, i)
	require.EqualValues(t, 5, passes.Load())
}
