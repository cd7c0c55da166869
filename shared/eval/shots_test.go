package eval_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/shared/eval"
)

func TestFewShotKeepsWholeEpisodesOfTheTrainingPart(t *testing.T) {
	var labels, episodes, people []string
	for i := range 60 {
		labels, episodes, people = append(labels, fmt.Sprint(i/3%2)), append(episodes, fmt.Sprint(i/3)), append(people, fmt.Sprint(i/12))
	}
	whole := eval.InCommands.ByGroup(labels, people)
	for shots, want := range map[int]int{1: 3, 2: 6, 99: 24} {
		for f, fold := range eval.FewShot(whole, labels, episodes, shots, rand.New(rand.NewPCG(1, 0))) {
			require.Equal(t, whole[f].Test, fold.Test)
			require.Subset(t, whole[f].Train, fold.Train)
			byLabel, byEpisode := map[string]int{}, map[string]int{}
			for _, i := range fold.Train {
				byLabel[labels[i]]++
				byEpisode[episodes[i]]++
			}
			require.Equal(t, map[string]int{"0": want, "1": want}, byLabel)
			require.Len(t, byEpisode, 2*want/3)
			require.Len(t, whole[f].Train, 48)
		}
	}
}
