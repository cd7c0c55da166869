package live

import (
	"cmp"
	"context"
	"slices"

	"egolens/shared/feature"
	"egolens/shared/model/words"
	"egolens/shared/timeline"
	"egolens/shared/vec"
)

// runnersUp is how many other activities an explanation compares the words of.
const runnersUp = 2

// Match says how well a window fits one of an activity's descriptions, or its name if it has none.
type Match struct {
	Label string `json:"label"`
	Text  string `json:"text"`
	// Share runs from 0 to 1. Below a half the fit is poor.
	Share float64 `json:"share"`
}

// matches returns each match of an activity, and then the best one of each of the likeliest others.
func (r *Recogniser) matches(window []feature.Sample, activity string, ranked []timeline.Guess) []Match {
	all := []Match{}
	if !r.model.Recipe.UsesWords() {
		return all
	}
	picture := make([]float32, feature.Words.Len())
	for _, sample := range window {
		vec.AddScaled(picture, 1, sample.Vector[:len(picture)])
	}
	vec.Normalise(1, picture)
	all = append(all, r.matchesOf(activity, picture)...)
	others := slices.DeleteFunc(slices.Clone(ranked), func(guess timeline.Guess) bool { return guess.Label == activity })
	for _, guess := range others[:min(runnersUp, len(others))] {
		if own := r.matchesOf(guess.Label, picture); len(own) > 0 {
			all = append(all, slices.MaxFunc(own, func(a, b Match) int { return cmp.Compare(a.Share, b.Share) }))
		}
	}
	return all
}

// matchesOf returns none for an activity whose words have not been read.
func (r *Recogniser) matchesOf(id string, picture []float32) (matches []Match) {
	activity, err := r.workspace.Project().Activity(id)
	if err != nil {
		return nil
	}
	texts := activity.Code().Descriptions
	if len(texts) == 0 {
		texts = []string{activity.Name}
	}
	for _, text := range texts {
		if query, err := words.NewQuery(context.Background(), text, r.workspace.Phrases().Embed); err == nil { // which never waits
			matches = append(matches, Match{activity.Name, text, query.Match(float64(vec.Dot(query.Vector, picture)))})
		}
	}
	return matches
}
