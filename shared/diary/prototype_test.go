package diary

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestPrototypeHasTheMeanAndTheMeanCosine(t *testing.T) {
	p := NewPrototype([][]float32{{1, 0}, {0, 1}, {0.6, 0.8}})
	require.InDeltaSlice(t, []float32{1.6 / 3, 1.8 / 3}, p.Mean, 1e-6)
	require.InDelta(t, (0+0.6+0.8)/3, p.Cohesion, 1e-6)
	require.InDelta(t, 1, NewPrototype([][]float32{{0.6, 0.8}}).Cohesion, 1e-6)
}

func TestBackgroundCountsARepeatedSceneOnce(t *testing.T) {
	desk, street := []float32{1, 0}, []float32{0, 1}
	const share = 1.0 / (2 + priorScenes)
	require.InDeltaSlice(t, []float32{share, share}, Background(append(slices.Repeat([][]float32{desk}, 50), street)), 1e-6)
}

func TestFit(t *testing.T) {
	// All pictures share the first dimension, and any two of these have a cosine of 0.64.
	desk, street := []float32{0.8, 0.6, 0, 0}, []float32{0.8, 0, 0.6, 0}
	// About the background, this has a cosine of 0.28 with desk.
	otherDesk := []float32{0.8, 0.168, 0, 0.576}
	background := []float32{0.8, 0, 0, 0}
	uniform, varied := Prototype{desk, 1}, Prototype{desk, 0.7}
	for _, c := range []struct {
		name      string
		prototype Prototype
		mean      []float32
		limits    Limits
		fits      bool
	}{
		{"the same pictures", uniform, desk, Limits{Cosine: 0.2}, true},
		{"nothing in common but the background", varied, street, Limits{Cosine: 0.2}, false},
		{"a little like uniform examples", uniform, otherDesk, Limits{Cosine: 0.2}, false},
		{"a little like varied examples", varied, otherDesk, Limits{Cosine: 0.2}, true},
		{"below the least cosine", varied, otherDesk, Limits{Cosine: 0.3}, false},
		{"the same scene", uniform, street, Limits{Cosine: 0.2, SameScene: 0.6}, true},
		{"another scene", uniform, street, Limits{Cosine: 0.2, SameScene: 0.7}, false},
	} {
		t.Run(c.name, func(t *testing.T) {
			require.Equal(t, c.fits, c.prototype.Fit(c.mean, background, c.limits) >= 0.5)
		})
	}
}

func TestRooted(t *testing.T) {
	require.InDeltaSlice(t, []float32{0.6, -0.8, 0}, Rooted([]float32{9, -16, 0}), 1e-6)
}
