package forest

import (
	"context"
	"math"
	"runtime"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

// generate gives the rows of testdata/expected.py: a faint pattern for each
// class under noise, of which a ReLU leaves a quarter, as in FC6.
func generate(n, columns, classes int) (rows [][]float32, labels []int) {
	noise := func(row, column int) float32 {
		z := uint64(row*columns+column) * 0x9E3779B97F4A7C15
		z = (z ^ z>>30) * 0xBF58476D1CE4E5B9
		z = (z ^ z>>27) * 0x94D049BB133111EB
		return float32(z>>40)/(1<<23) - 1
	}
	for i := range n {
		row := make([]float32, columns)
		for j := range row {
			row[j] = max(noise(i%classes, j)/8+noise(classes+i, j)-0.5, 0)
		}
		rows, labels = append(rows, row), append(labels, i%classes)
	}
	return rows, labels
}

func train(tb testing.TB, rows [][]float32, labels []int, opts Options) *Forest {
	tb.Helper()
	f, err := Train(tb.Context(), rows, labels, slices.Max(labels)+1, opts)
	require.NoError(tb, err)
	return f
}

func accuracy(f *Forest, rows [][]float32, labels []int) float64 {
	right := 0.0
	for i, row := range rows {
		if p := f.Probabilities(row); slices.Index(p, slices.Max(p)) == labels[i] {
			right++
		}
	}
	return right / float64(len(rows))
}

func marshal(tb testing.TB, f *Forest) []byte {
	tb.Helper()
	data, err := f.MarshalBinary()
	require.NoError(tb, err)
	return data
}

func TestAccuracyIsScikitLearns(t *testing.T) {
	rows, labels := generate(2600, 256, 5)
	f := train(t, rows[:600], labels[:600], Options{})
	require.Len(t, f.trees, DefaultTrees)
	require.InDelta(t, 0.721, accuracy(f, rows[600:], labels[600:]), 0.03, "from testdata/expected.py")
	require.InDelta(t, 1, accuracy(f, rows[:600], labels[:600]), 0, "full-depth trees know their rows")
}

func TestSplitsAreTheBestByGini(t *testing.T) {
	purity := func(side []draw) float64 {
		var counts [4]float64
		var size, square float64
		for _, d := range side {
			counts[d.class] += float64(d.weight)
		}
		for _, count := range counts {
			size, square = size+count, square+count*count
		}
		return square / size
	}
	for _, n := range []int{12, 40, 700} { // both sorts, and more values than bins
		rows, labels := generate(n, 8, 4)
		columns, err := bin(t.Context(), rows, nil)
		require.NoError(t, err)
		draws := make([]draw, n)
		for i := range draws {
			draws[i] = draw{uint32(i), uint16(labels[i]), uint16(1 + i%3)}
		}
		s := newSplitter(n, 4)
		s.count(draws)
		for _, c := range columns {
			want := 0.0
			for cut := range c.cuts {
				left := slices.DeleteFunc(slices.Clone(draws), func(d draw) bool { return int(c.bins[d.row]) > cut })
				right := slices.DeleteFunc(slices.Clone(draws), func(d draw) bool { return int(c.bins[d.row]) <= cut })
				want = max(want, purity(left)+purity(right))
			}
			require.InDelta(t, want, s.best(draws, c.bins).purity, 1e-9)
		}
	}
}

func TestBinsAgreeWithTheirCuts(t *testing.T) {
	rare, many := make([]float32, 3*cutSample), make([]float32, 3*cutSample)
	rare[1], rare[4] = -1, 1 // on rows that the sample passes over
	for i := range many {
		many[i] = float32(math.Sin(float64(i)))
	}
	near := []float32{1, math.Nextafter32(1, 2), math.Nextafter32(1, 0), -math.MaxFloat32, math.MaxFloat32}
	for bins, values := range map[int][]float32{1: {7, 7}, 3: rare, 5: near, maxBins: many} {
		c := newColumn(values)
		require.Len(t, c.cuts, bins-1)
		for i, value := range values {
			b := int(c.bins[i])
			require.True(t, (b == 0 || value > c.cuts[b-1]) && (b == len(c.cuts) || value <= c.cuts[b]), value)
		}
	}
}

func TestRowsThatCannotBeToldApartShareTheirVotes(t *testing.T) {
	f := train(t, slices.Repeat([][]float32{{1, 2}}, 4), []int{0, 2, 0, 2}, Options{})
	require.InDeltaSlice(t, []float64{0.5, 0, 0.5}, f.Probabilities([]float32{1, 2}), 0.1)
}

func TestTheSeedAloneDecidesTheForest(t *testing.T) {
	rows, labels := generate(100, 30, 3)
	grow := func(seed uint64, cores int) []byte {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
		return marshal(t, train(t, rows, labels, Options{Trees: 20, Seed: seed}))
	}
	require.Equal(t, grow(1, 1), grow(1, 4))
	require.NotEqual(t, grow(1, 1), grow(2, 1))
}

func TestAForestSurvivesSavingButNotCutting(t *testing.T) {
	rows, labels := generate(60, 200, 3)
	f := train(t, rows, labels, Options{Trees: 5})
	data := marshal(t, f)
	var read Forest
	require.NoError(t, read.UnmarshalBinary(data))
	require.Equal(t, f.trees, read.trees)
	require.Equal(t, [2]int{200, 3}, [2]int{read.Columns(), read.Classes()})
	for size := range data {
		require.ErrorIs(t, read.UnmarshalBinary(data[:size]), errDamaged)
	}
}

// Models that users have stored hold these bytes, so their meaning must not change.
func TestTheStoredFormOpens(t *testing.T) {
	stored := []byte{
		2, 3, // columns, classes
		3 + 1, 0, 0, 0, 0x3f, 2, 0, // if column 1 is up to 0.5 then class 2, else class 0
		2,          // a second tree, always class 2
		2, 0, 0, 0, // trees
	}
	var f Forest
	require.NoError(t, f.UnmarshalBinary(stored))
	require.Equal(t, []float64{0, 0, 1}, f.Probabilities([]float32{9, 0.5}))
	require.Equal(t, []float64{0.5, 0, 0.5}, f.Probabilities([]float32{0, 0.6}))
}

func TestBadRowsAreRefused(t *testing.T) {
	for want, rows := range map[string][][]float32{
		"at least one row":     nil,
		"1 rows and 2 labels":  {{1}},
		"row 2 has 2 values":   {{1}, {1, 2}},
		"row 2 holds NaN":      {{1}, {float32(math.NaN())}},
		"row 1 holds -Inf":     {{float32(math.Inf(-1))}, {1}},
		"row 2 has the label ": {{1}, {2}},
	} {
		classes := 2
		if want == "row 2 has the label " {
			classes = 1
		}
		_, err := Train(t.Context(), rows, []int{0, 1}, classes, Options{})
		require.ErrorContains(t, err, want)
	}
}

func TestTrainingStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	rows, labels := generate(10, 4, 2)
	_, err := Train(ctx, rows, labels, 2, Options{})
	require.ErrorIs(t, err, context.Canceled)
}

func FuzzUnmarshal(f *testing.F) {
	rows, labels := generate(20, 4, 2)
	f.Add(marshal(f, train(f, rows, labels, Options{Trees: 2})))
	f.Fuzz(func(t *testing.T, data []byte) {
		var read Forest
		if read.UnmarshalBinary(data) != nil || read.Columns() > 1<<16 {
			return
		}
		sum := 0.0
		for _, p := range read.Probabilities(make([]float32, read.Columns())) {
			sum += p
		}
		require.InDelta(t, 1, sum, 1e-9)
	})
}

// BenchmarkTrain is the photo method's size. `testdata/expected.py large` times
// scikit-learn on the same rows.
func BenchmarkTrain(b *testing.B) {
	const n = 14_000
	rows, labels := generate(n+2000, 4096, 21)
	var f *Forest
	for b.Loop() {
		f = train(b, rows[:n], labels[:n], Options{})
	}
	b.ReportMetric(accuracy(f, rows[n:], labels[n:]), "accuracy")
	b.ReportMetric(float64(len(marshal(b, f)))/1e6, "MB")
}
