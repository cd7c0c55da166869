package trainset

import (
	"cmp"
	"slices"
)

// innerFolds is the number of folds that choose an SVM's settings and calibrate its scores.
const innerFolds = 4

// Unit identifies a take or a group: rows that must stay on one side of a fold.
type Unit struct {
	name    string
	example int // an example's ID, or −1 for a named take and −2 for a named group
}

// Take returns the entry's take. An example that names none is a take of its own.
func (e *Entry) Take() Unit {
	if e.Source.Take == "" {
		return Unit{example: e.Source.ID}
	}
	return Unit{e.Source.Take, -1}
}

// Group returns the entry's group. A take that names none is a group of its own.
func (e *Entry) Group() Unit {
	if e.Source.Group == "" {
		return e.Take()
	}
	return Unit{e.Source.Group, -2}
}

// Fold indexes a set's entries. The activity of each entry in Test is in Train too.
type Fold struct {
	Train, Test []int
}

// Folds holds out whole groups. If under three quarters of the rows could be
// tested so, as when each person showed a different activity, it holds out
// takes. There are no folds unless two activities can be tested.
func (s *Set) Folds() []Fold {
	folds, tested := s.foldsBy((*Entry).Group)
	if 4*len(tested) < 3*len(s.Entries) {
		folds, tested = s.foldsBy((*Entry).Take)
	}
	if slices.Sort(tested); len(slices.Compact(tested)) < 2 {
		return nil
	}
	return folds
}

// foldsBy gives units to the folds in turn, activity by activity. It also
// returns the label of each entry that is tested.
func (s *Set) foldsBy(unitOf func(*Entry) Unit) (folds []Fold, tested []int) {
	order := make([]int, len(s.Entries))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(s.Labels[a], s.Labels[b]) })
	foldOf := map[Unit]int{}
	for _, i := range order {
		if _, placed := foldOf[unitOf(s.Entries[i])]; !placed {
			foldOf[unitOf(s.Entries[i])] = len(foldOf) % innerFolds
		}
	}
	for held := range innerFolds {
		var f Fold
		taught := map[int]bool{}
		for i, e := range s.Entries {
			if foldOf[unitOf(e)] == held {
				f.Test = append(f.Test, i)
			} else {
				f.Train, taught[s.Labels[i]] = append(f.Train, i), true
			}
		}
		f.Test = slices.DeleteFunc(f.Test, func(i int) bool { return !taught[s.Labels[i]] })
		if len(f.Test) > 0 && len(taught) > 1 {
			folds, tested = append(folds, f), append(tested, Pick(s.Labels, f.Test)...)
		}
	}
	return folds, tested
}

// Thinned returns a set of about limit entries. The activities with the most
// rows lose the most, and the rows that are kept are spread evenly through each.
func (s *Set) Thinned(limit int) *Set {
	members := make([][]int, len(s.Activities))
	for i, label := range s.Labels {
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
	return s.Subset(kept)
}

// Partition returns the entries of each unit, in order of first use.
func Partition(entries []*Entry, unitOf func(*Entry) Unit) [][]*Entry {
	var parts [][]*Entry
	place := map[Unit]int{}
	for _, e := range entries {
		if _, seen := place[unitOf(e)]; !seen {
			place[unitOf(e)], parts = len(parts), append(parts, nil)
		}
		parts[place[unitOf(e)]] = append(parts[place[unitOf(e)]], e)
	}
	return parts
}
