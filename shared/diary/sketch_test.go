package diary

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestSketchesKeepLikeness(t *testing.T) {
	// The roots are (1, -2) and (3, 4).
	require.InDelta(t, -5/math.Sqrt(5*25), Likeness([]float32{1, -4}, []float32{9, 16}), 1e-6)

	rng := rand.New(rand.NewPCG(1, 2))
	for range 50 {
		a, b, likeness := make([]float32, 1280), make([]float32, 1280), rng.Float32()
		for i := range a {
			a[i] = float32(rng.ExpFloat64())
			b[i] = likeness*a[i] + (1-likeness)*float32(rng.NormFloat64())
		}
		first, second := NewSketch(a), NewSketch(b)
		require.InDelta(t, Likeness(a, b), first.Likeness(&second), 3*0.06)
	}
}
