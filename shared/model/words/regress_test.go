package words

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/shared/feature"
	"egolens/shared/model/pooled"
	"egolens/shared/model/trainset"
	"egolens/shared/recipes"
	"egolens/shared/vec"
)

// overlapping returns pictures of some activities that differ little, in takes of four.
func overlapping(activities, rows int) *trainset.Set {
	rng, entries := rand.New(rand.NewPCG(1, 0)), make([]*trainset.Entry, rows)
	for i := range entries {
		picture, label := make([]float32, feature.Words.Len()), i/4%activities
		for j := range 64 {
			picture[j] = float32(rng.NormFloat64())
		}
		picture[label]++
		picture[100] = 12
		vec.Normalise(1, picture)
		entries[i] = &trainset.Entry{Row: &pooled.Row{Picture: picture}, Source: &trainset.Source{ID: i / 4, Label: fmt.Sprintf("%02d", label)}}
	}
	return trainset.New(recipes.WordsPhotos(), entries, nil)
}

// The objective is strictly convex, so it is least exactly where its gradient is zero.
func TestRegressionFindsTheMinimumOfItsObjective(t *testing.T) {
	set, concepts := overlapping(3, 240), everydayConcepts()[:3]
	weights, biases, err := regress(t.Context(), set, concepts)
	require.NoError(t, err)

	var pictures [][]float32
	for _, e := range set.Entries {
		pictures = append(pictures, e.Picture)
	}
	centre := vec.Mean(pictures)
	for a := range concepts {
		gradient := make([]float32, len(centre))
		vec.AddScaled(gradient, 1.0/freedom, weights[a])
		prior := math.Sqrt(float64(vec.Dot(gradient, gradient)))
		biasGradient := float64(biases[a]+vec.Dot(weights[a], centre)) / (freedom * biasFreedom)
		for i, picture := range pictures {
			logits := logitsOf(concepts, picture)
			for c := range logits {
				logits[c] += float64(vec.Dot(weights[c], picture) + biases[c])
			}
			residual := math.Exp(logits[a] - vec.LogSumExp(logits))
			if set.Labels[i] == a {
				residual--
			}
			residual /= math.Sqrt(4)
			vec.AddScaled(gradient, float32(residual), picture)
			vec.AddScaled(gradient, -float32(residual), centre)
			biasGradient += residual
		}
		require.Less(t, math.Sqrt(float64(vec.Dot(gradient, gradient))), 0.02*prior)
		require.InDelta(t, 0, biasGradient, 0.05)
	}
}

func BenchmarkRegression(b *testing.B) {
	set := overlapping(20, 4000)
	for b.Loop() {
		_, _, err := regress(b.Context(), set, everydayConcepts()[:20])
		require.NoError(b, err)
	}
}
