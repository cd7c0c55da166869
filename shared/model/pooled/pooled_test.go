package pooled

import (
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/shared/feature"
	"egolens/shared/recipes"
)

// A stored prototype means nothing under another hash.
func TestSketchesNeverChange(t *testing.T) {
	got := Sketch([]float32{1, 0, 0, 5, 2, 0, 7, 3, 0, 0, 4, 1})
	require.InDeltaSlice(t, []float32{0.889, -0.381, 0.254}, got, 1e-5)
}

// The video paper's row: TPMM of each stream, joined and scaled to unit length.
func TestThePapersRow(t *testing.T) {
	r, err := recipes.Find("mmsp-tpmm", false)
	require.NoError(t, err)
	n := r.PhotoSpec().Len()
	first, second := make([]float32, 2*n), make([]float32, 2*n)
	first[0], second[0], second[n] = 3, 4, 2
	row := New(r, []feature.Sample{{Vector: first}, {Time: 1, Vector: second}})
	const length = 7 // √(4² + 3² + 4² + 2² + 0² + 2²)
	for s, want := range [][]float32{{4, 3, 4}, {2, 0, 2}} {
		for part, value := range want {
			require.InDelta(t, value/length, row.Vectors[s][part*n], 1e-6)
		}
	}
}
