package pool

import (
	"testing"

	"github.com/stretchr/testify/require"
)

// The expected values are worked out from the papers' definitions.
func TestPool(t *testing.T) {
	series := [][]float32{{1, -4}, {3, -4}, {2, -1}, {2, -7}, {11, -4}}
	for method, want := range map[Method][][]float32{
		Max:      {{11, -1}},
		Mean:     {{3.8, -4}},
		TPMM:     {{11, -1}, {2, -4}, {5, -4}},
		Adaptive: {{11, -1}, {2, -4}, {11, -4}},
		Series:   {{11, -1}, {19, -20}, {11, 6}, {1, 6}, {2, 2}, {1, 1}},
	} {
		got := method.Pool(series)
		require.Len(t, got, len(want), method)
		require.Len(t, method.Parts(), len(want), method)
		for part := range want {
			require.InDeltaSlice(t, want[part], got[part], 1e-6, "%s, %s", method, method.Parts()[part])
		}
	}
	require.Equal(t, []float32{1, -4}, series[0], "the series is left as it was")
}

func TestOneVectorIsAllThreeParts(t *testing.T) {
	for _, method := range []Method{TPMM, Adaptive} {
		require.Equal(t, [][]float32{{1, 2}, {1, 2}, {1, 2}}, method.Pool([][]float32{{1, 2}}))
	}
}

func TestChangePointFindsAStepAnywhere(t *testing.T) {
	const n = 9
	for step := 1; step < n; step++ {
		series := make([][]float32, n)
		for i := range series {
			series[i] = []float32{0.1 * float32(i%2), 0}
			if i >= step {
				series[i][1] = 1
			}
		}
		require.Equal(t, step, changePoint(series))
	}
	require.Equal(t, 2, changePoint([][]float32{{1}, {1}, {1}, {1}}))
}

func TestValidate(t *testing.T) {
	for _, method := range Methods {
		require.NoError(t, method.Validate())
	}
	require.ErrorContains(t, Method("median").Validate(), `unknown pooling "median"`)
}
