package temporal

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

func randomTable(rng *rand.Rand, rows, columns int, scale float64) [][]float64 {
	table := make([][]float64, rows)
	for i := range table {
		for range columns {
			table[i] = append(table[i], -scale*rng.Float64())
		}
	}
	return table
}

// bestCut tries every cut into pieces.
func bestCut(follows, lasts, evidence [][]float64, previous int) (best float64, classes []int) {
	if len(evidence) == 0 {
		return 0, nil
	}
	best = math.Inf(-1)
	for class := range follows {
		var (
			sum   float64
			piece []int
		)
		if previous != unknown {
			sum = follows[previous][class]
		}
		for i := range min(len(lasts[class]), len(evidence)) {
			sum, piece = sum+evidence[i][class], append(piece, class)
			if rest, others := bestCut(follows, lasts, evidence[i+1:], class); sum+lasts[class][i]+rest > best {
				best, classes = sum+lasts[class][i]+rest, slices.Concat(piece, others)
			}
		}
	}
	return best, classes
}

func TestTheDecoderFindsTheBestOfAllCuts(t *testing.T) {
	for seed := range uint64(30) {
		rng := rand.New(rand.NewPCG(seed, 0))
		follows, lasts, evidence := randomTable(rng, 3, 3, 2), randomTable(rng, 3, 3, 2), randomTable(rng, 7, 3, 3)
		d := newDecoder(follows, lasts)
		for _, sample := range evidence {
			require.Empty(t, d.add(sample))
		}
		_, want := bestCut(follows, lasts, evidence, unknown)
		require.Equal(t, want, d.best(), "seed %d", seed)
	}
}

func TestTheGrammarCountsOrderAndLengthButNotAcrossUnknownTime(t *testing.T) {
	g := learnGrammar(2, 1, [][]int{{0, 0, 1, 1, 1, 1, 1, 1, 1, 1, unknown, 0, 0}})
	// Each count starts at priorFollowers shared among the two classes.
	require.InDeltaSlice(t, []float64{math.Log(1. / 3), math.Log(2. / 3)}, g.Follows[0], 1e-12)
	require.InDeltaSlice(t, []float64{math.Log(0.5), math.Log(0.5)}, g.Follows[1], 1e-12)
	require.Less(t, g.Lengths[0][0], g.Lengths[1][0])
}
