package model

import (
	"cmp"
	"slices"
)

// innerFolds is the number of folds that choose and calibrate.
const innerFolds = 4

// unit identifies rows that a fold must not part.
type unit struct {
	name    string
	example int
}

func takeOf(e *entry) unit {
	if e.example.take == "" {
		return unit{example: e.example.id}
	}
	return unit{e.example.take, -1}
}

func groupOf(e *entry) unit {
	if e.example.group == "" {
		return takeOf(e)
	}
	return unit{e.example.group, -2}
}

// fold indexes a lesson's entries. Each test entry's activity is in train too.
type fold struct {
	train, test []int
}

// folds holds out whole groups, unless that leaves many rows' activities
// untaught, as when each person showed another; then it holds out takes. There
// are no folds unless two activities can be tested.
func (l *lesson) folds() []fold {
	folds, tested := l.foldsBy(groupOf)
	if 4*len(tested) < 3*len(l.entries) {
		folds, tested = l.foldsBy(takeOf)
	}
	if slices.Sort(tested); len(slices.Compact(tested)) < 2 {
		return nil
	}
	return folds
}

// foldsBy deals units into folds, activity by activity. It also returns the
// label of each entry that is tested.
func (l *lesson) foldsBy(unitOf func(*entry) unit) (folds []fold, tested []int) {
	order := make([]int, len(l.entries))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(l.labels[a], l.labels[b]) })
	holder := map[unit]int{}
	for _, i := range order {
		if _, dealt := holder[unitOf(l.entries[i])]; !dealt {
			holder[unitOf(l.entries[i])] = len(holder) % innerFolds
		}
	}
	for held := range innerFolds {
		var f fold
		taught := map[int]bool{}
		for i, e := range l.entries {
			if holder[unitOf(e)] == held {
				f.test = append(f.test, i)
			} else {
				f.train, taught[l.labels[i]] = append(f.train, i), true
			}
		}
		f.test = slices.DeleteFunc(f.test, func(i int) bool { return !taught[l.labels[i]] })
		if len(f.test) > 0 && len(taught) > 1 {
			folds, tested = append(folds, f), append(tested, pick(l.labels, f.test)...)
		}
	}
	return folds, tested
}

// thinned returns a lesson of about limit entries. It takes from the largest
// activities first, and evenly through each.
func (l *lesson) thinned(limit int) *lesson {
	members := make([][]int, len(l.activities))
	for i, label := range l.labels {
		members[label] = append(members[label], i)
	}
	slices.SortStableFunc(members, func(a, b []int) int { return cmp.Compare(len(a), len(b)) })
	var kept []int
	for a, indexes := range members {
		quota := min(len(indexes), max((limit-len(kept))/(len(members)-a), innerFolds))
		for i := range quota {
			kept = append(kept, indexes[i*len(indexes)/quota])
		}
	}
	slices.Sort(kept)
	return l.subset(kept)
}
