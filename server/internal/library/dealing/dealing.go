// Package dealing deals a study's days out to its coders.
package dealing

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
)

// Day is a wearer's day, with the coders that it has.
type Day struct {
	Wearer int64
	Coders []int64
	// Blind says that it is to have two coders.
	Blind bool
	// Labelled says that it has labels already, which a coder may have seen.
	Labelled bool
}

// Deal gives coders to the days that lack them. A share of the days that have none become
// blind, at least one if the share is above 0, and they are drawn from all wearers in turn.
// Each day goes to whoever has the fewest. It needs a coder, and two for any blind day.
func Deal(days []Day, coders []int64, share float64, rng *rand.Rand) {
	load := map[int64]int{}
	for _, day := range days {
		for _, coder := range day.Coders {
			load[coder]++
		}
	}
	fresh := freshInTurn(days, rng)
	for _, i := range fresh[:blindCount(len(fresh), share)] {
		days[i].Blind = true
	}
	for _, i := range rng.Perm(len(days)) {
		day := &days[i]
		for len(day.Coders) == 0 || day.Blind && len(day.Coders) == 1 {
			free := slices.DeleteFunc(slices.Clone(coders), func(coder int64) bool { return slices.Contains(day.Coders, coder) })
			if len(free) == 0 {
				break
			}
			// Ties are broken by chance, so that every two coders come to share some days.
			rng.Shuffle(len(free), func(a, b int) { free[a], free[b] = free[b], free[a] })
			idlest := slices.MinFunc(free, func(a, b int64) int { return cmp.Compare(load[a], load[b]) })
			day.Coders = append(day.Coders, idlest)
			load[idlest]++
		}
	}
}

func blindCount(days int, share float64) int {
	if share <= 0 {
		return 0
	}
	return min(days, max(1, int(math.Round(share*float64(days)))))
}

// freshInTurn returns the indexes of the days that have no coder and are not blind: one of each
// wearer by chance, then a second of each, and so on. Those that are labelled come last.
func freshInTurn(days []Day, rng *rand.Rand) []int {
	fresh := slices.DeleteFunc(rng.Perm(len(days)), func(i int) bool { return len(days[i].Coders) > 0 || days[i].Blind })
	turn, drawn := map[int]int{}, map[int64]int{}
	for _, i := range fresh {
		if days[i].Labelled {
			turn[i] = len(days)
			continue
		}
		turn[i] = drawn[days[i].Wearer]
		drawn[days[i].Wearer]++
	}
	slices.SortStableFunc(fresh, func(a, b int) int { return cmp.Compare(turn[a], turn[b]) })
	return fresh
}
