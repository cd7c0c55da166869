package propose

import (
	"slices"
	"strings"

	"egolens/shared/diary"
	"egolens/shared/feature"
	"egolens/shared/model"
	"egolens/shared/parallel"
	"egolens/shared/timeline"
)

// namer names a recording's events with a model of words. The zero namer names none.
type namer struct {
	model *model.Model
	view  model.View
	// choose picks the guess to propose, or the zero guess, from all of an answer's.
	choose func([]timeline.Guess) timeline.Guess
	// alwaysFit lists the activities that the model may not reject, because a filter does that.
	alwaysFit []string
}

func (n namer) name(events []event) (proposals diary.Track[diary.Label], _ error) {
	if n.model == nil {
		return nil, nil
	}
	byEvent := make([][]part, len(events))
	err := parallel.For(len(events), func(i int) error {
		answers, err := n.answers(events[i])
		if err == nil {
			byEvent[i] = events[i].split(n.model.Activities, answers)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	parts := slices.Concat(byEvent...)
	for i, answer := range agree(n.model.Activities, parts) {
		if slices.Contains(n.alwaysFit, answer.Top[0].Label) {
			answer.Fit = 1
		}
		if guess := n.choose(answer.Top); answer.Label() != "" && guess.Label != "" {
			proposals = proposals.Paint(parts[i].Span, diary.Label{Activity: guess.Label, Proposed: true, Confidence: guess.Confidence * answer.Fit})
		}
	}
	return proposals, nil
}

// answers returns the model's answer for each of an event's pictures.
func (n namer) answers(e event) (answers []timeline.Answer, _ error) {
	for _, p := range e.pictures {
		answer, err := n.model.Classify([]feature.Sample{{Vector: p.vector}}, n.view)
		if err != nil {
			return nil, err
		}
		answers = append(answers, answer)
	}
	return answers, nil
}

func likeliest(top []timeline.Guess) timeline.Guess { return top[0] }

// byCategory returns the likeliest activity of the category that is more likely than all the others
// together, or no guess if none is. So eating and drinking do not split their vote,
// and footage that is a little like many activities gets none.
func byCategory(top []timeline.Guess) timeline.Guess {
	categoryOf := func(guess timeline.Guess) string {
		category, _, _ := strings.Cut(guess.Label, diary.Levels)
		return category
	}
	shares := map[string]float64{}
	for _, guess := range top {
		shares[categoryOf(guess)] += guess.Confidence
	}
	for _, guess := range top {
		if shares[categoryOf(guess)] > 0.5 {
			return guess
		}
	}
	return timeline.Guess{}
}
