package train

import (
	"context"
	"errors"

	"egolens/shared/feature"
	"egolens/shared/model/trainset"
	"egolens/shared/model/windowed"
	"egolens/shared/model/words"
	"egolens/shared/timeline"
)

// ErrNoWords means that a recipe for words was given neither words nor examples.
var ErrNoWords = errors.New("a model needs at least one activity; name one")

// learnWords returns the classes and the scorer of the trainer's words and these examples.
func (t *Trainer) learnWords(ctx context.Context, examples []*example) ([]string, *words.Scorer, error) {
	if len(t.Words) == 0 && len(examples) == 0 {
		return nil, nil, ErrNoWords
	}
	set := trainset.New(t.recipe, entriesOf(examples, false), t.Yield)
	window, longest := lengths(t.recipe, examples)
	var motion *windowed.Scorer
	if t.recipe.Spec.Streams == feature.Both && len(set.Activities) > 1 {
		if err := t.windows.Supply(ctx, set); err != nil {
			return nil, nil, err
		}
		rows, err := t.learn(ctx, set, windowed.Views(t.recipe))
		if err != nil {
			return nil, nil, err
		}
		motion = &windowed.Scorer{Recipe: t.recipe, Window: window, Windows: rows}
	}
	classes, scorer, err := words.Learn(ctx, t.Words, set, motion)
	if err != nil {
		return nil, nil, err
	}
	scorer.Window, scorer.LongestClip = window, longest
	return classes, scorer, nil
}

// holdOutWords is HoldOut for a recipe for words.
func (t *Trainer) holdOutWords(ctx context.Context, taught, tested []*example) ([]timeline.Answer, error) {
	classes, scorer, err := t.learnWords(ctx, taught)
	if err != nil {
		return nil, err
	}
	answers := make([]timeline.Answer, len(tested))
	for i, e := range tested {
		var byWindow []timeline.Answer
		for _, window := range e.windows {
			scores, err := scorer.Score(window.Row)
			if err != nil {
				return nil, err
			}
			byWindow = append(byWindow, scores.Answer(classes, 0))
		}
		answers[i] = timeline.Blend(byWindow)
	}
	return answers, nil
}
