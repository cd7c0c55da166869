package words_test

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/assets/codebooks"
	"egolens/shared/codebook"
	"egolens/shared/feature"
	"egolens/shared/model/words"
	"egolens/shared/vec"
)

// randomTower gives every phrase a new vector, and notes it.
func (w *world) randomTower(asked *[]string) words.Embedder {
	return func(_ context.Context, phrases []string) (vectors [][]float32, _ error) {
		*asked = append(*asked, phrases...)
		for range phrases {
			vectors = append(vectors, w.scene())
		}
		return vectors, nil
	}
}

func TestTheShippedVectorsAreThoseOfTheBuiltInBooks(t *testing.T) {
	for _, book := range codebook.Builtin() {
		require.Empty(t, words.Phrases(slices.Concat(book.Codes, book.AtLevel(1).Codes)), "run make meanings")
	}
	fresh, err := words.Ship(t.Context(), newWorld(t, 1).randomTower(new([]string)))
	require.NoError(t, err)
	terms := func(file []byte) []string {
		var byTerm map[string][]byte
		require.NoError(t, json.Unmarshal(file, &byTerm))
		return slices.Sorted(maps.Keys(byTerm))
	}
	require.Equal(t, terms(fresh), terms(codebooks.Meanings), "run make meanings")
}

func TestOnlyNewWordsReachTheTextTower(t *testing.T) {
	for want, code := range map[string]codebook.Code{
		"":                       {Name: " Washing_Dishes."},
		"fregando 🍽 100%s":       {Name: "Fregando  🍽 100%s"},
		"scrubbing pots":         {Name: "washing dishes", Descriptions: []string{"Scrubbing pots.", " "}},
		"mending a bike":         {Name: "A2", Descriptions: []string{"mending a bike"}},
		strings.Repeat("é", 400): {Name: strings.Repeat("é", 10000)},
	} {
		var asked []string
		codes := []codebook.Code{code, code}
		meanings, err := words.Describe(t.Context(), codes, newWorld(t, 1).randomTower(&asked))
		require.NoError(t, err)
		require.Equal(t, words.Phrases(codes), asked)
		if want == "" {
			require.Empty(t, asked)
			require.Equal(t, shippedMeanings(t, "washing dishes")[0].Senses, meanings[0].Senses)
			continue
		}
		require.Equal(t, []string{"a first-person photo of " + want + ".", "a photo of a person " + want + ".", "a photo taken while " + want + "."}, asked)
		require.NoError(t, feature.CheckPhrase(asked[0]))
		require.Equal(t, code.Name, meanings[0].Activity)
		require.Len(t, meanings[0].Senses, 1)
		require.InDelta(t, 1, vec.Dot(meanings[0].Senses[0], meanings[0].Senses[0]), 1e-5)
	}
}

func TestWrongVectorsOfPhrasesAreRefused(t *testing.T) {
	_, err := words.Describe(t.Context(), []codebook.Code{{Name: "juggling"}}, func(_ context.Context, phrases []string) ([][]float32, error) {
		return make([][]float32, len(phrases)), nil
	})
	require.ErrorContains(t, err, "missing or damaged")
}

func TestAQueryMatchesWhatItNames(t *testing.T) {
	w := newWorld(t, 1)
	query, err := words.NewQuery(t.Context(), "Washing dishes", noTextTower)
	require.NoError(t, err)
	match := func(shown string) float64 {
		return query.Match(float64(vec.Dot(query.Vector, w.picture(shown, w.scene()))))
	}
	require.Greater(t, match("washing dishes"), 0.5)
	require.Less(t, match("cycling"), 0.5)

	for text, want := range map[string]string{" ": "is empty", "...": "is empty", strings.Repeat("a", 10000): "10000 characters"} {
		_, err := words.NewQuery(t.Context(), text, noTextTower)
		require.ErrorContains(t, err, want)
	}
}
