package eval_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/shared/eval"
)

func pick(from []string, indexes []int) []string {
	picked := make([]string, len(indexes))
	for k, i := range indexes {
		picked[k] = from[i]
	}
	return picked
}

func count(in []string, name string) int {
	return len(in) - len(slices.DeleteFunc(slices.Clone(in), func(s string) bool { return s == name }))
}

func TestByGroupScoresEachExampleOnceAndSplitsNoGroup(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 100 {
		labels, groups := []string{"a", "b"}, []string{"0", "1"}
		spread, limit := 1+random.IntN(30), 2+random.IntN(10)
		for range random.IntN(60) {
			labels, groups = append(labels, fmt.Sprint(random.IntN(4))), append(groups, fmt.Sprint(random.IntN(spread)))
		}
		folds := eval.Options{GroupFolds: limit}.ByGroup(labels, groups)
		require.Len(t, folds, min(limit, len(slices.Compact(slices.Sorted(slices.Values(groups))))))
		scored := make([]int, len(labels))
		for _, fold := range folds {
			require.Len(t, fold.Train, len(labels)-len(fold.Test))
			trained := pick(groups, fold.Train)
			for _, i := range fold.Test {
				scored[i]++
				require.False(t, slices.Contains(trained, groups[i]))
			}
		}
		require.Equal(t, slices.Repeat([]int{1}, len(labels)), scored)
	}
}

func TestOneGroupGivesNoFolds(t *testing.T) {
	require.Empty(t, eval.InLibrary.ByGroup([]string{"a", "b"}, []string{"x", "x"}))
}

func TestRandomSpreadsEachActivityEvenly(t *testing.T) {
	labels := slices.Repeat([]string{"a", "a", "b"}, 10)
	folds := eval.Options{RandomFolds: 5}.Random(labels, rand.New(rand.NewPCG(1, 2)))
	require.Len(t, folds, 5)
	for _, fold := range folds {
		require.ElementsMatch(t, []string{"a", "a", "a", "a", "b", "b"}, pick(labels, fold.Test))
	}
	require.NotEqual(t, folds, eval.Options{RandomFolds: 5}.Random(labels, rand.New(rand.NewPCG(3, 4))))
}

func TestStratifiedKeepsThePapersShares(t *testing.T) {
	labels := append(slices.Repeat([]string{"a", "a", "b"}, 100), "one", "two", "two")
	fold := eval.Stratified(labels, rand.New(rand.NewPCG(1, 2)))
	train, test := pick(labels, fold.Train), pick(labels, fold.Test)
	for label, want := range map[string][2]int{"a": {150, 30}, "b": {75, 15}, "one": {0, 1}, "two": {1, 1}} {
		require.Equal(t, want, [2]int{count(train, label), count(test, label)}, label)
	}
	for _, i := range fold.Test {
		require.NotContains(t, fold.Train, i)
	}
}

func TestUntaughtActivitiesAreScoredUnlessSkipped(t *testing.T) {
	labels, groups := []string{"a", "b", "a", "b", "c", "c"}, []string{"x", "x", "y", "y", "y", "y"}
	x, y := []int{0, 1}, []int{2, 3, 4, 5}
	require.Equal(t, []eval.Fold{{Train: y, Test: x}, {Train: x, Test: y}}, eval.InCommands.ByGroup(labels, groups))
	require.Equal(t, []eval.Fold{{Train: y, Test: x}, {Train: x, Test: y[:2]}}, eval.InStudio.ByGroup(labels, groups))
	require.Equal(t, []string{"c"}, eval.Confined(labels, groups))
}
