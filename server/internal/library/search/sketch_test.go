package search

import (
	"hash/crc32"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/shared/vec"
)

// unit returns a random unit vector with a few very large values, as a picture's has.
func unit(rng *rand.Rand) []float32 {
	vector := make([]float32, vectorLen)
	for i := range vector {
		vector[i] = float32(rng.NormFloat64())
	}
	vector[5], vector[300], vector[700] = 12, -9, 7
	vec.Normalise(1, vector)
	return vector
}

func TestASketchKeepsDotProducts(t *testing.T) {
	const pairs = 500
	rng := rand.New(rand.NewPCG(1, 2))
	phrase := unit(rng)
	table := newTable(phrase)
	var squares float64
	for range pairs {
		picture := unit(rng)
		miss := float64(table.dot(newSketch(picture)) - vec.Dot(phrase, picture))
		squares += miss * miss
	}
	// Sixteen levels leave 0.01154 of a normal variable's variance (Max 1960, table II).
	require.InEpsilon(t, math.Sqrt(0.01154/vectorLen), math.Sqrt(squares/pairs), 0.15)
}

func TestSketchesStayAsLibrariesHoldThem(t *testing.T) {
	sketch := newSketch(unit(rand.New(rand.NewPCG(1, 2))))
	require.Equal(t, uint32(0x10eab0be), crc32.ChecksumIEEE(sketch[:sketchBits]))
}

func BenchmarkDot(b *testing.B) {
	rng := rand.New(rand.NewPCG(1, 2))
	table, sketches := newTable(unit(rng)), make([][]byte, 4096)
	for i := range sketches {
		sketches[i] = newSketch(unit(rng))
	}
	for i := 0; b.Loop(); i++ {
		table.dot(sketches[i%len(sketches)])
	}
}
