package live

import (
	"cmp"
	"context"
	"slices"

	"egolens/shared/feature"
	"egolens/shared/model/words"
	"egolens/shared/timeline"
	"egolens/shared/vec"
	"egolens/wasm/project"
)

// runnersUp is how many other activities an explanation gives the words of.
const runnersUp = 2

// Match is what a model of words makes of one activity.
type Match struct {
	Label string `json:"label"`
	// Score is as in a Reading.
	Score float64 `json:"score"`
	// Descriptions come with the closest to the picture first. There are none where the name stands alone.
	Descriptions []string `json:"descriptions"`
}

// matches returns the match of an activity, and then those of the likeliest others.
func (r *Recogniser) matches(window []feature.Sample, activity string, answer timeline.Answer) []Match {
	all := []Match{}
	if !r.model.Recipe.UsesWords() {
		return all
	}
	picture := make([]float32, feature.Words.Len())
	for _, sample := range window {
		vec.AddScaled(picture, 1, sample.Vector[:len(picture)])
	}
	ranked := slices.Clone(answer.Top)
	if i := slices.IndexFunc(ranked, func(guess timeline.Guess) bool { return guess.Label == activity }); i > 0 {
		ranked = slices.Concat(ranked[i:i+1], ranked[:i], ranked[i+1:])
	}
	for _, guess := range ranked[:min(1+runnersUp, len(ranked))] {
		if a, err := r.workspace.Project().Activity(guess.Label); err == nil {
			all = append(all, Match{a.Name, guess.Confidence * answer.Fit, closestFirst(*a, r.workspace.Phrases(), picture)})
		}
	}
	return all
}

// closestFirst sorts an activity's descriptions by how well they match a picture. It leaves out any that have not been read.
func closestFirst(activity project.Activity, known project.Phrases, picture []float32) []string {
	descriptions, dots := []string{}, map[string]float32{}
	for _, text := range activity.Code().Descriptions {
		if query, err := words.NewQuery(context.Background(), text, known.Embed); err == nil { // which never waits
			descriptions, dots[text] = append(descriptions, text), vec.Dot(query.Vector, picture)
		}
	}
	slices.SortStableFunc(descriptions, func(a, b string) int { return cmp.Compare(dots[b], dots[a]) })
	return descriptions
}
