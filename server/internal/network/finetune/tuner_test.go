package finetune

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/server/internal/network/backbone"
	"egolens/server/internal/network/inference"
	"egolens/shared/fclayers"
	"egolens/shared/feature"
	"egolens/shared/testkit"
)

const classes = 3

// examples returns vectors in which each class raises its own third of the values.
func examples(seed uint64, n, width int, scale float64) (vectors [][]float32, labels []int) {
	random := rand.New(rand.NewPCG(seed, 0))
	for i := range n {
		vector := make([]float32, width)
		for j := range vector {
			value := random.NormFloat64() - 0.5
			if j%classes == i%classes {
				value++
			}
			vector[j] = float32(scale * max(value, 0))
		}
		vectors, labels = append(vectors, vector), append(labels, i%classes)
	}
	return vectors, labels
}

// smallTuner has random layers in place of VGG16's, wider than one band.
func smallTuner(inputs int) *Tuner {
	random := rand.New(rand.NewPCG(7, 0))
	layer := func(inputs int) dense {
		d := dense{inference.NewMatrix(band+20, inputs), make([]float32, band+20)}
		for i := range d.weights.Values {
			d.weights.Values[i] = float32(random.NormFloat64() * math.Sqrt(2/float64(inputs)))
		}
		return d
	}
	tuner := NewTuner(backbone.Weights{})
	tuner.published = &published{layer(inputs), layer(band + 20)}
	return tuner
}

func requireLearns(t *testing.T, tuner *Tuner, width int, scale float64, opts fclayers.Options) {
	t.Helper()
	vectors, labels := examples(1, 300, width, scale)
	h, err := tuner.Tune(t.Context(), vectors, labels, classes, opts)
	require.NoError(t, err)
	vectors, labels = examples(2, 60, width, scale)
	outputs, err := h.Run(vectors)
	require.NoError(t, err)
	right := 0
	for i, output := range outputs {
		if output.Prob[labels[i]] == slices.Max(output.Prob) {
			right++
		}
	}
	require.GreaterOrEqual(t, right, 50, "of 60; chance is 20")

	data, err := h.MarshalBinary()
	require.NoError(t, err)
	loaded, err := tuner.Load(t.Context(), data)
	require.NoError(t, err)
	again, err := loaded.Run(vectors)
	require.NoError(t, err)
	require.Equal(t, outputs, again)
	for _, damaged := range [][]byte{nil, data[:9], data[:len(data)-1], append(data, 0)} {
		_, err = tuner.Load(t.Context(), damaged)
		require.ErrorIs(t, err, errDamaged)
	}
}

func TestLayersLearnAndSurviveSaving(t *testing.T) {
	t.Run("all layers", func(t *testing.T) { requireLearns(t, smallTuner(90), 90, 2, fclayers.Options{}) })
	t.Run("last only", func(t *testing.T) { requireLearns(t, smallTuner(90), 90, 2, fclayers.Options{LastOnly: true}) })
	for name, scale := range map[string]float64{"alone on small values": 1e-3, "alone on large values": 1e3} {
		t.Run(name, func(t *testing.T) {
			requireLearns(t, NewTuner(backbone.Weights{Dir: t.TempDir()}), 90, scale, fclayers.Options{Alone: true})
		})
	}
}

var pool5Len = feature.Network{Backbone: "vgg16", Layer: feature.Pool5}.Len()

func TestVGG16Learns(t *testing.T) {
	testkit.Long(t)
	requireLearns(t, NewTuner(backbone.Weights{}), pool5Len, 1, fclayers.Options{})
}

// Models that users have stored hold these bytes, so their meaning must not change.
func TestTheStoredFormOpens(t *testing.T) {
	floats := func(values ...float32) []byte { return feature.Float32.Append(nil, values) }
	stored := slices.Concat(
		[]byte{2, 0, 0, 0, 1, 0, 0, 0, 1, 1}, // 2 classes, 1 value, with published layers, changed
		floats(1, 0), floats(0, 7),           // the last layer's weights and biases
		[]byte{4}, floats(0.5, 1), // FC6 gains 4 * 0.5 in weight and 1 in bias
		[]byte{0xff}, floats(0.5, 3.5), // FC7 gains -1 * 0.5 and 3.5
	)
	identity := dense{matrix{Rows: 1, Columns: 1, Values: []float32{1}}, []float32{0}}
	h, err := (&Tuner{published: &published{identity, identity}}).Load(t.Context(), stored)
	require.NoError(t, err)
	outputs, err := h.Run([][]float32{{2}})
	require.NoError(t, err)
	require.Equal(t, []fclayers.Output{{FC6: []float32{7}, Prob: []float32{0.5, 0.5}}}, outputs)
}

func TestTheSeedDecidesTheLayers(t *testing.T) {
	vectors, labels := examples(1, 20, 9, 1)
	tune := func(seed uint64) []byte {
		h, err := smallTuner(9).Tune(t.Context(), vectors, labels, classes, fclayers.Options{Seed: seed})
		require.NoError(t, err)
		data, err := h.MarshalBinary()
		require.NoError(t, err)
		return data
	}
	first := tune(1)
	require.Equal(t, first, tune(1))
	require.NotEqual(t, first, tune(2))
}

func TestTuningRefusesWhatItCannotDo(t *testing.T) {
	tune := func(ctx context.Context, n, width int, scale float64) error {
		vectors, labels := examples(1, n, width, scale)
		_, err := smallTuner(9).Tune(ctx, vectors, labels, classes, fclayers.Options{})
		return err
	}
	require.ErrorContains(t, tune(t.Context(), 0, 9, 1), "from 1 to")
	require.ErrorContains(t, tune(t.Context(), MaxExamples+1, 9, 1), "from 1 to")
	require.ErrorContains(t, tune(t.Context(), 10, 8, 1), "take 9 values, not 8")
	require.ErrorContains(t, tune(t.Context(), 10, 9, 1e20), "diverged")
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	require.ErrorIs(t, tune(cancelled, 10, 9, 1), context.Canceled)
}

func FuzzLoad(f *testing.F) {
	tuner := smallTuner(2)
	data, err := (&network{last: waveLayer(1, 2, 3)}).MarshalBinary()
	require.NoError(f, err)
	f.Add(data)
	f.Fuzz(func(t *testing.T, data []byte) {
		if h, err := tuner.Load(t.Context(), data); err == nil {
			again, err := h.MarshalBinary()
			require.NoError(t, err)
			require.Len(t, again, len(data))
		}
	})
}

// BenchmarkTune is one fold of a small photo set: 300 examples, trained and run.
func BenchmarkTune(b *testing.B) {
	tuner := NewTuner(backbone.Weights{})
	_, err := tuner.load(b.Context())
	require.NoError(b, err)
	vectors, labels := examples(1, 300, pool5Len, 1)
	for name, lastOnly := range map[string]bool{"all": false, "last": true} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				h, err := tuner.Tune(b.Context(), vectors, labels, classes, fclayers.Options{LastOnly: lastOnly})
				require.NoError(b, err)
				_, err = h.Run(vectors)
				require.NoError(b, err)
			}
		})
	}
}
