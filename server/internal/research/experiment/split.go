package experiment

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"strings"

	"egolens/server/internal/research/dataset"
	"egolens/server/internal/research/report"
	"egolens/shared/eval"
)

// SplitOptions says what is held out. Zero values stand for the defaults.
type SplitOptions struct {
	// By is a grouping of the dataset, report.ByRandom or report.ByStratified.
	By string
	// Folds is the most folds.
	Folds int
	// Contrast has a random split scored beside a split by groups.
	Contrast bool
	// Shots, unless nil, is the most episodes of each activity that a fold is taught.
	Shots *int
	// Words means that every recipe knows the activities by their words, so none is ever untaught.
	Words bool
	Seed  uint64
}

// Split is a way to hold out parts of one dataset.
type Split struct {
	by              string
	shots           *int
	groups          []string
	folds, contrast []eval.Fold
}

// NewSplit deals a dataset into folds. Each warning goes to warn and into the dataset.
func NewSplit(d *dataset.Dataset, o SplitOptions, warn func(text string)) (s Split, err error) {
	labels, rng := d.Labels(), rand.New(rand.NewPCG(o.Seed, 0))
	folding := eval.InCommands
	s.by = cmp.Or(strings.ToLower(o.By), d.DefaultGrouping())
	switch s.by {
	case report.ByRandom:
		folding.RandomFolds = cmp.Or(o.Folds, folding.RandomFolds)
		s.folds = folding.Random(labels, rng)
		s.groups, err = d.Groups(d.DefaultGrouping())
	case report.ByStratified:
		s.folds = []eval.Fold{eval.Stratified(labels, rng)}
		s.groups, err = d.Groups(d.DefaultGrouping())
	default:
		if s.groups, err = d.Groups(s.by); err != nil {
			return s, err
		}
		folding.GroupFolds = cmp.Or(o.Folds, folding.GroupFolds)
		s.folds = folding.ByGroup(labels, s.groups)
		if o.Contrast {
			s.contrast = folding.Random(labels, rng)
		}
		if confined := eval.Confined(labels, s.groups); len(confined) > 0 && len(s.folds) > 0 && !o.Words {
			warning := fmt.Sprintf("these activities occur in one %s only, so they are always missed when it is held out: %s", s.by, strings.Join(confined, ", "))
			d.Warnings = append(d.Warnings, warning)
			warn(warning)
		}
	}
	switch s.shots = o.Shots; {
	case err != nil:
	case o.Shots != nil && *o.Shots == 0:
		s.folds, s.contrast = []eval.Fold{eval.Untaught(len(labels))}, nil
	case len(s.folds) == 0 || len(s.folds[0].Train) == 0:
		err = fmt.Errorf("holding out by %s leaves nothing to train on; add examples, or choose something else with --by", s.by)
	case o.Shots != nil:
		s.folds = eval.FewShot(s.folds, labels, d.Episodes(), *o.Shots, rng)
		s.contrast = eval.FewShot(s.contrast, labels, d.Episodes(), *o.Shots, rng)
	}
	return s, err
}

// VideoFolds deals whole videos into folds by their groups. Here Shots counts videos, and Contrast has no effect.
func VideoFolds(videos []dataset.Video, o SplitOptions) ([]eval.Fold, error) {
	alike, groups, paths := make([]string, len(videos)), make([]string, len(videos)), make([]string, len(videos))
	for i, v := range videos {
		groups[i], paths[i] = v.Group, v.Path
	}
	folding := eval.InCommands
	folding.GroupFolds = cmp.Or(o.Folds, folding.GroupFolds)
	switch folds := folding.ByGroup(alike, groups); {
	case len(folds) == 0:
		return nil, fmt.Errorf("holding out by %s leaves nothing to train on; add videos, or choose something else with --by", o.By)
	case o.Shots == nil:
		return folds, nil
	default:
		return eval.FewShot(folds, alike, paths, *o.Shots, rand.New(rand.NewPCG(o.Seed, 0))), nil
	}
}
