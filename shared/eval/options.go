package eval

import (
	"maps"
	"math/rand/v2"
	"slices"
)

// Options holds all that differs between the held-out scores of the commands,
// the Library and the Studio.
type Options struct {
	// GroupFolds is the most folds that groups are dealt into, and RandomFolds the
	// number of folds of a random split. Each fold costs one training.
	GroupFolds, RandomFolds int
	// SkipUntaught leaves out each example whose activity its fold was not taught.
	// Otherwise such an example is scored, and is always missed.
	SkipUntaught bool
}

var (
	// InCommands has enough folds to hold out each person of a published set alone.
	InCommands = Options{GroupFolds: 20, RandomFolds: 5}
	// InLibrary has fewer, because someone is waiting for the page.
	InLibrary = Options{GroupFolds: 5}
	// InStudio is measured after every take. Each new activity has a single take
	// at first, which says nothing about the model, so it does not count.
	InStudio = Options{GroupFolds: 4, RandomFolds: 4, SkipUntaught: true}
)

// ByGroup holds out whole groups, such as people, days or takes. labels and
// groups have one entry an example. Each group is a fold of its own if there are
// at most GroupFolds of them. Otherwise they are dealt into that many, so that
// each activity is spread over all. With fewer than two groups there are no folds.
func (o Options) ByGroup(labels, groups []string) []Fold {
	return o.scored(labels, byGroup(labels, groups, o.GroupFolds))
}

// Random deals the examples into folds by chance, each activity evenly. It
// flatters a model, because near copies fall on both sides.
func (o Options) Random(labels []string, rng *rand.Rand) []Fold {
	return o.scored(labels, random(labels, o.RandomFolds, rng))
}

// scored applies SkipUntaught. It then also leaves out a fold that was taught
// only one activity, whose answers could not be wrong.
func (o Options) scored(labels []string, folds []Fold) (kept []Fold) {
	if !o.SkipUntaught {
		return folds
	}
	for _, fold := range folds {
		taught := map[string]bool{}
		for _, i := range fold.Train {
			taught[labels[i]] = true
		}
		fold.Test = slices.DeleteFunc(fold.Test, func(i int) bool { return !taught[labels[i]] })
		if len(taught) >= 2 && len(fold.Test) > 0 {
			kept = append(kept, fold)
		}
	}
	return kept
}

// Confined returns, sorted, the activities whose several examples are all in one
// group. No fold that holds that group out is taught them.
func Confined(labels, groups []string) []string {
	home, examples, spread := map[string]string{}, map[string]int{}, map[string]bool{}
	for i, label := range labels {
		spread[label] = spread[label] || examples[label] > 0 && home[label] != groups[i]
		home[label] = groups[i]
		examples[label]++
	}
	return slices.DeleteFunc(slices.Sorted(maps.Keys(home)), func(label string) bool { return spread[label] || examples[label] == 1 })
}
