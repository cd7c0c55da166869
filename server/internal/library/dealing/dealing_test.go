package dealing

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestDaysAreDealtEvenlyAndBlindOnesSpreadOverWearers(t *testing.T) {
	for seed := range uint64(20) {
		days := make([]Day, 40*7)
		for i := range days {
			days[i].Wearer = int64(i / 7)
		}
		Deal(days, []int64{1, 2, 3}, 0.2, rand.New(rand.NewPCG(seed, 0)))

		load, blind, pairs := map[int64]int{}, map[int64]int{}, map[int64]bool{}
		for _, day := range days {
			for _, coder := range day.Coders {
				load[coder]++
			}
			if day.Blind {
				require.NotEqual(t, day.Coders[0], day.Coders[1])
				blind[day.Wearer]++
				pairs[day.Coders[0]+day.Coders[1]] = true
			}
		}
		require.Equal(t, map[int64]int{1: 112, 2: 112, 3: 112}, load, "280 days, and 56 of them again")
		require.Len(t, blind, 40)
		require.Equal(t, 2, slices.Max(slices.Collect(maps.Values(blind))))
		require.Len(t, pairs, 3)
	}
}
