package train

import (
	"context"
	"fmt"
	"slices"

	"egolens/shared/feature"
	"egolens/shared/model/linear"
	"egolens/shared/model/rejection"
	"egolens/shared/model/trainset"
	"egolens/shared/model/windowed"
	"egolens/shared/recipes"
	"egolens/shared/timeline"
)

// HoldOut returns, for each test example, what Classify would answer with a
// model of the train examples. Nothing that is learnt sees a test example.
func (t *Trainer) HoldOut(ctx context.Context, train, test []int) ([]timeline.Answer, error) {
	taught, err := t.find(train)
	if err != nil {
		return nil, err
	}
	tested, err := t.find(test)
	if err != nil {
		return nil, err
	}
	if t.recipe.Classifier == recipes.Words {
		return t.holdOutWords(ctx, taught, tested)
	}
	// Only the classifiers that Classify would use on some test example are trained.
	type classifier struct {
		whole   bool
		streams feature.Streams
	}
	own, long, asked := t.recipe.Spec.Streams, slices.ContainsFunc(taught, (*example).long), map[classifier][]int{}
	for i, e := range tested {
		streams := windowed.ViewFor(t.recipe, e.clip.Row, own)
		c := classifier{long && streams == own, streams}
		asked[c] = append(asked[c], i)
	}
	answers := make([]timeline.Answer, len(test))
	for c, indexes := range asked {
		set, err := t.set(ctx, taught, c.whole)
		if err != nil {
			return nil, err
		}
		var entries []*trainset.Entry
		for _, i := range indexes {
			entries = append(entries, tested[i].entries(c.whole)...)
		}
		byEntry, err := t.predict(ctx, set, c.streams, entries)
		if err != nil {
			return nil, err
		}
		for _, i := range indexes {
			n := len(tested[i].entries(c.whole))
			answers[i], byEntry = timeline.Blend(byEntry[:n]), byEntry[n:]
		}
	}
	return answers, nil
}

// predict returns what a set's classifier of these streams would answer for other entries.
func (t *Trainer) predict(ctx context.Context, set *trainset.Set, streams feature.Streams, entries []*trainset.Entry) ([]timeline.Answer, error) {
	c, scores, err := t.uncalibrated(ctx, set, slices.Compact([]feature.Streams{t.recipe.Spec.Streams, streams}), entries)
	if err != nil {
		return nil, err
	}
	answers, prototypes := make([]timeline.Answer, len(entries)), rejection.Learn(set)
	for i, e := range entries {
		answers[i] = c.Calibrate(e.Row, scores[i], prototypes).Answer(set.Activities, 0)
	}
	return answers, nil
}

// uncalibrated is linear.Predict for any set and classifier.
func (t *Trainer) uncalibrated(ctx context.Context, set *trainset.Set, views []feature.Streams, entries []*trainset.Entry) (*windowed.Calibrated, [][]float64, error) {
	if set.HasProducts() {
		return linear.Predict(ctx, set, views, entries)
	}
	all, err := t.classifiers(ctx, set, views)
	if err != nil {
		return nil, nil, err
	}
	c := all[len(all)-1]
	scores, err := c.Classifier.Scores(trainset.Rows(entries))
	return c, scores, err
}

func (t *Trainer) find(ids []int) ([]*example, error) {
	examples := make([]*example, len(ids))
	for i, id := range ids {
		if examples[i] = t.examples[id]; examples[i] == nil {
			return nil, fmt.Errorf("there is no example %d; use an id that Add returned", id)
		}
	}
	return examples, nil
}
