package learner

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/server/internal/library/store"
)

func TestOnlyWhatResemblesItsExamplesIsProposed(t *testing.T) {
	for _, c := range []struct {
		name string
		// Each word of labels names an event of the first day, and of want one of the second.
		first, labels, second, want string
	}{
		{"nothing labelled", "ab", "", "ab", "- -"},
		{"one activity", "ab", "sit", "abc", "sit - -"},
		{"two activities", "ab", "sit walk", "cadbe", "- sit - walk -"},
		{"among many other scenes", "abcdefghijklmnop", "sit walk", "qarbsc", "- sit - walk - -"},
		{"with nothing else in the Library", "a", "sit", "a", "sit"},
		{"with one other event", "a", "sit", "b", "-"},
		{"in a Library of nearly one activity", "a", "sit", strings.Repeat("a", 20) + "b", strings.Repeat("sit ", 20) + "-"},
		{"an activity in several places", "abcde", "sit walk sit walk sit", "efcdab", "sit - sit walk sit walk"},
	} {
		t.Run(c.name, func(t *testing.T) {
			f := newFixture(t)
			first, second := f.addDay(c.first), f.addDay(c.second)
			for i, activity := range strings.Fields(c.labels) {
				f.label(first, int64(i), int64(i+1), activity)
			}
			f.refresh()
			require.Equal(t, c.want, f.proposed(second))
		})
	}
}

func TestAModelIsLearntAgainOnlyIfItsExamplesChange(t *testing.T) {
	f := newFixture(t)
	day := f.addDay("abab")
	learnt := func() int64 {
		require.True(t, f.stale())
		f.refresh()
		require.False(t, f.stale())
		return f.recordings()[day].Proposer
	}
	f.label(day, 0, 1, "sit")
	f.label(day, 1, 2, "walk")
	before := learnt()

	f.label(day, 1, 2, "walk")
	require.Equal(t, before, learnt())
	later := f.addDay("bca")
	require.Equal(t, before, learnt())
	require.Equal(t, "walk - sit", f.proposed(later))

	f.label(day, 1, 2, "")
	require.NotEqual(t, before, learnt())
	require.Equal(t, "- - sit", f.proposed(later))
}

func TestSweepWaitsUntilTheLabelsRest(t *testing.T) {
	f := newFixture(t)
	day, seen := f.addDay("aba"), map[int64]int64{}
	f.label(day, 0, 1, "sit")
	require.NoError(t, f.Sweep(t.Context(), seen))
	require.Equal(t, "- - -", f.proposed(day))
	require.NoError(t, f.Sweep(t.Context(), seen))
	require.Equal(t, "sit - sit", f.proposed(day))
}

func TestActivitiesAndTakesShareTheExamples(t *testing.T) {
	f := newFixture(t)
	day := f.addDay(strings.Repeat("a", 100))
	f.label(day, 0, 50, "sit")
	f.label(day, 50, 99, "walk")
	f.label(day, 99, 100, "sit")
	sizes := map[string][]int{}
	for activity, takes := range read(f, func(tx store.Tx) (store.Examples, error) {
		c, err := prepare(t.Context(), tx, owner, store.Photos, nil)
		return c.examples, err
	}) {
		for _, take := range takes {
			sizes[activity] = append(sizes[activity], len(take))
		}
	}
	require.Equal(t, map[string][]int{"sit": {eventLen, MaxPhotos/2 - eventLen}, "walk": {MaxPhotos / 2}}, sizes)
}

func TestScoreHoldsOutWholeDays(t *testing.T) {
	f := newFixture(t)
	// The second day swaps the names, so a model of either day gets all of the other wrong.
	for _, scenes := range []string{"ab", "ba"} {
		day := f.addDay(scenes)
		f.label(day, 0, 1, "sit")
		f.label(day, 1, 2, "walk")
	}
	f.refresh()
	m := read(f, func(tx store.Tx) ([]store.Model, error) { return store.Models(tx, owner) })[0]
	require.NoError(t, f.Score(t.Context(), &m))
	require.Zero(t, *m.Summary.Accuracy)
}

func TestNoScoreUntilTwoDaysEachHaveTwoActivities(t *testing.T) {
	f := newFixture(t)
	first, second := f.addDay("ab"), f.addDay("c")
	f.label(first, 0, 1, "sit")
	f.label(first, 1, 2, "walk")
	f.label(second, 0, 1, "eat")
	f.refresh()
	m := read(f, func(tx store.Tx) ([]store.Model, error) { return store.Models(tx, owner) })[0]
	require.NoError(t, f.Score(t.Context(), &m))
	require.Nil(t, m.Summary.Accuracy)
}
