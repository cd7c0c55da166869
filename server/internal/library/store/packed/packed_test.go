package packed

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/shared/diary"
	"egolens/shared/feature"
	"egolens/shared/vec"
)

var spec = feature.Spec{Backbone: "vgg16", Layer: feature.Mean, Streams: feature.Both}

func TestSamplesComeBackNearlyAsTheyWere(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, size := range []float64{1e-9, 1, 6e4} {
		samples := make([]feature.Sample, 4)
		for i := range samples {
			samples[i] = feature.Sample{Time: float64(i) / 4, Vector: make([]float32, spec.Len())}
			for j := range samples[i].Vector {
				samples[i].Vector[j] = float32(size * rng.NormFloat64())
			}
		}
		copy(spec.Slice(samples[1].Vector, feature.Appearance), samples[0].Vector)
		clear(spec.Slice(samples[3].Vector, feature.Motion))

		data := Encode(spec, samples)
		require.Less(t, len(data), len(samples)*spec.Len()/2) // four bits a value
		got, err := Decode(spec, data)
		require.NoError(t, err)
		require.Len(t, got, len(samples))
		for i, sample := range samples {
			require.InDelta(t, sample.Time, got[i].Time, 0)
			// Rounding to a step adds noise whose variance is a twelfth of the step's square.
			cosine := vec.Dot(diary.Rooted(sample.Vector), diary.Rooted(got[i].Vector))
			require.InDelta(t, 1/math.Sqrt(1+coarseness*coarseness/12), cosine, 0.008)
		}
		require.Equal(t, spec.Slice(got[0].Vector, feature.Appearance), spec.Slice(got[1].Vector, feature.Appearance))
		require.Equal(t, spec.Slice(samples[3].Vector, feature.Motion), spec.Slice(got[3].Vector, feature.Motion))
		require.InEpsilon(t, slices.Max(samples[0].Vector), slices.Max(got[0].Vector), coarseness)
	}
}

func TestDamageIsAnError(t *testing.T) {
	data := Encode(spec, []feature.Sample{{Vector: slices.Repeat([]float32{1}, spec.Len())}})
	_, err := Decode(spec, data[:len(data)-1])
	require.Error(t, err)
	longer := spec
	longer.Layer = feature.MMSP
	_, err = Decode(longer, data)
	require.ErrorIs(t, err, errLength)
}
