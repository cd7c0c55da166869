package svm

import (
	"context"
	_ "embed"
	"encoding/json"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/shared/vec"
)

//go:embed testdata/liblinear.json
var liblinear []byte

// fixture returns the rows of testdata/liblinear.py. Row i is of class i mod 3.
func fixture() (training, others [][]float32) {
	rows := make([][]float32, 66)
	for i := range rows {
		for j := range 21 {
			value := (i*i*31 + j*j*17 + i*j*7 + i) % 61
			if j%3 == i%3 {
				value += 20
			}
			rows[i] = append(rows[i], float32(value)/256)
		}
	}
	return rows[:60], rows[60:]
}

func problem(rows, class int, c, tolerance float64) Problem {
	p := Problem{C: c, Tolerance: tolerance}
	for i := range rows {
		p.Positive = append(p.Positive, i%3 == class)
	}
	return p
}

func products(of, with [][]float32) [][]float32 {
	kernel := make([][]float32, len(of))
	for i, x := range of {
		for _, y := range with {
			kernel[i] = append(kernel[i], vec.Dot(x, y))
		}
	}
	return kernel
}

func TestDecisionValuesMatchLIBLINEAR(t *testing.T) {
	var cases []struct {
		C         float64
		Decisions [][]float64
	}
	require.NoError(t, json.Unmarshal(liblinear, &cases))
	require.NotEmpty(t, cases)
	training, others := fixture()
	for _, c := range cases {
		for class, want := range c.Decisions {
			for tolerance, delta := range map[float64]float64{1e-4: 1e-3, Tolerance: 0.1} {
				p := problem(len(training), class, c.C, tolerance)
				primal, err := Primal(t.Context(), training, p)
				require.NoError(t, err)
				dual, err := Dual(t.Context(), products(training, training), p)
				require.NoError(t, err)
				require.True(t, primal.Converged && dual.Converged)
				for i, kernelRow := range products(others, training) {
					require.InDelta(t, want[i], vec.Dot(primal.Weights, others[i]), delta)
					require.InDelta(t, want[i], vec.Dot(dual.Weights, kernelRow), delta)
				}
			}
		}
	}
}

func TestHalfAShareTwiceIsOneExample(t *testing.T) {
	training, _ := fixture()
	p := problem(len(training), 0, 1, 1e-5)
	once, err := Primal(t.Context(), training, p)
	require.NoError(t, err)

	p.Positive = append(p.Positive, p.Positive[:20]...)
	halves := slices.Repeat([]float64{0.5}, 20)
	p.Shares = slices.Concat(halves, slices.Repeat([]float64{1}, len(training)-20), halves)
	twice, err := Primal(t.Context(), slices.Concat(training, training[:20]), p)
	require.NoError(t, err)
	require.InDeltaSlice(t, once.Weights, twice.Weights, 1e-3)
}

func TestFailureToConvergeIsReported(t *testing.T) {
	contradiction := Problem{Positive: []bool{true, false}, C: 1e6, Tolerance: Tolerance}
	solution, err := Primal(t.Context(), [][]float32{{1}, {1}}, contradiction)
	require.NoError(t, err)
	require.False(t, solution.Converged)
}

func TestCancel(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	training, _ := fixture()
	_, err := Primal(ctx, training, problem(len(training), 0, 1, Tolerance))
	require.ErrorIs(t, err, context.Canceled)
	var gram Gram
	require.ErrorIs(t, gram.Grow(ctx, training, nil), context.Canceled)
	require.Empty(t, gram.lower)
}

func randomRows(count, length int) [][]float32 {
	rng, rows := rand.New(rand.NewPCG(1, 1)), make([][]float32, count)
	for i := range rows {
		rows[i] = make([]float32, length)
		for j := range rows[i] {
			rows[i][j] = rng.Float32()
		}
	}
	return rows
}

func TestGramGrowsAndShrinks(t *testing.T) {
	rows := randomRows(2*blockRows+5, chunkLen+19)
	rows[3], rows[40] = nil, nil
	requireProducts := func(gram *Gram, rows [][]float32) {
		for i, x := range rows {
			for j, y := range rows {
				var want float64
				for k := range min(len(x), len(y)) {
					want += float64(x[k]) * float64(y[k])
				}
				require.InDelta(t, want, gram.At(i, j), 0.01)
			}
		}
	}
	var gram Gram
	for _, count := range []int{0, 1, 4, len(rows) - 2} {
		require.NoError(t, gram.Grow(t.Context(), rows[:count], nil))
	}
	requireProducts(&gram, rows[:len(rows)-2])

	kept := [][]float32{rows[1], rows[3], rows[50], rows[len(rows)-1]}
	gram.Keep([]int{1, 3, 50, len(rows) - 1})
	require.NoError(t, gram.Grow(t.Context(), kept, nil))
	requireProducts(&gram, kept)
}

func BenchmarkGram(b *testing.B) {
	rows := randomRows(600, 36_864)
	for b.Loop() {
		var gram Gram
		require.NoError(b, gram.Grow(b.Context(), rows, nil))
	}
}
