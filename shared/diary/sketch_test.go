package diary

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/shared/testkit"
)

func TestSketchesKeepAngles(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 50 {
		a, b, likeness := make([]float32, 1280), make([]float32, 1280), rng.Float32()
		for i := range a {
			a[i] = float32(rng.ExpFloat64())
			b[i] = likeness*a[i] + (1-likeness)*float32(rng.NormFloat64())
		}
		first, second := NewSketch(a), NewSketch(b)
		require.InDelta(t, testkit.Cosine(a, b), first.Cosine(&second), 3*0.06)
	}
}
