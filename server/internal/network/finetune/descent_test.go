package finetune

import (
	"encoding/json"
	"math"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/server/internal/network/inference"
)

func wave(seed, rows, columns int) matrix {
	m := inference.NewMatrix(rows, columns)
	for i := range m.Values {
		m.Values[i] = float32(math.Sin(float64(seed + i*i)))
	}
	return m
}

func waveLayer(seed, inputs, outputs int) dense {
	return dense{wave(seed, outputs, inputs), wave(seed+1, 1, outputs).Values}
}

// The expected values are PyTorch's, from testdata/expected.py. A step moves
// the weights by about 1e-3, a thousand times the tolerance.
func TestStepsMatchPyTorch(t *testing.T) {
	text, err := os.ReadFile("testdata/expected.json")
	require.NoError(t, err)
	var expected map[string]struct{ FC6, FC7Weights, LastWeights, LastBias, Prob []float32 }
	require.NoError(t, json.Unmarshal(text, &expected))

	x := wave(0, 6, 7)
	for i, value := range x.Values {
		x.Values[i] = 2 * max(value, -value)
	}
	vectors := slices.Collect(slices.Chunk(x.Values, x.Columns))
	batches := [][]int{{0, 1, 2, 3}, {4, 5}, {5, 2, 0, 4}, {1, 3}}

	for name, steps := range map[string]int{"one step": 1, "four steps": 4, "last only": 4} {
		t.Run(name, func(t *testing.T) {
			n := &network{published: &published{waveLayer(1, 7, 5), waveLayer(3, 5, 5)}, last: waveLayer(5, 5, 3)}
			asked := 0
			d := &descent{network: n, labels: []int{0, 1, 2, 0, 1, 2}, drops: func() bool { asked++; return asked%3 == 1 }}
			require.NoError(t, d.start(t.Context(), vectors, name == "last only"))
			for _, batch := range batches[:steps] {
				require.NoError(t, d.step(t.Context(), batch))
			}

			want := expected[name]
			require.InDeltaSlice(t, want.LastWeights, d.last.weights.Values, 1e-6)
			require.InDeltaSlice(t, want.LastBias, d.last.bias, 1e-6)
			if d.fc7 != nil {
				require.InDeltaSlice(t, want.FC7Weights, d.fc7.weights.Values, 1e-6)
				fc6, err := d.fc6.apply([]int{0, 1, 2, 3, 4, 5})
				require.NoError(t, err)
				require.InDeltaSlice(t, want.FC6, relu(fc6).Values, 5e-6)
			}

			// The finished layers have their changes rounded to bytes.
			require.NoError(t, d.finish(t.Context()))
			outputs, err := n.Run(vectors)
			require.NoError(t, err)
			for i, output := range outputs {
				require.InDeltaSlice(t, want.FC6[5*i:][:5], output.FC6, 1e-3)
				require.InDeltaSlice(t, want.Prob[3*i:][:3], output.Prob, 1e-3)
			}
		})
	}
}
