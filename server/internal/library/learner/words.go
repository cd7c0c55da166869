package learner

import (
	"context"
	"maps"
	"slices"
	"sync"

	"egolens/server/internal/library/analysis"
	"egolens/server/internal/library/store"
	"egolens/shared/codebook"
	"egolens/shared/diary"
	"egolens/shared/model/words"
)

// enoughTakes is the labelled stretches from which an activity counts as well taught.
const enoughTakes = 3

// wording is what a model of the kind store.Words learns from, besides examples.
type wording struct {
	everyday bool
	// activities are those whose words can be used, and codes has the words of each.
	activities []string
	codes      []codebook.Code
	// wordless, onlyFilmed and wellTaught are as in store.Summary.
	wordless, onlyFilmed, wellTaught []string
	// phrases has what each activity needs of the text tower, and vectors what that has read.
	phrases map[string][]string
	vectors map[string][]float32
}

// readWording takes an owner's activities from its code book and its labels.
func readWording(tx store.Tx, owner int64, takes map[string][]take) (w wording, err error) {
	if w.everyday, err = store.ProposesEveryday(tx, owner); err != nil {
		return w, err
	}
	if w.vectors, err = store.PhraseVectors(tx, owner); err != nil {
		return w, err
	}
	vocabulary, err := analysis.ReadVocabulary(tx, owner)
	if err != nil {
		return w, err
	}
	book, err := store.Activities(tx, owner)
	w.phrases = map[string][]string{}
	for _, activity := range sortedSet(slices.AppendSeq(book, maps.Keys(takes))) {
		code := vocabulary.Code(activity)
		hasWords := activity != diary.NoActivity // those say nothing of what the camera sees
		if hasWords {
			w.phrases[activity] = words.Phrases([]codebook.Code{code})
		}
		if hasWords && !slices.ContainsFunc(w.phrases[activity], func(phrase string) bool { return w.vectors[phrase] == nil }) {
			w.activities, w.codes = append(w.activities, activity), append(w.codes, code)
			if len(takes[activity]) >= enoughTakes && !w.isEveryday(code) {
				w.wellTaught = append(w.wellTaught, activity)
			}
		} else if len(takes[activity]) > 0 {
			w.wordless = append(w.wordless, activity)
			if !slices.ContainsFunc(takes[activity], func(t take) bool { return t.recording.Kind == store.Photos }) {
				w.onlyFilmed = append(w.onlyFilmed, activity)
			}
		}
	}
	return w, err
}

func (w wording) meanings(ctx context.Context) ([]words.Meaning, error) {
	meanings, err := words.Describe(ctx, w.codes, func(_ context.Context, phrases []string) (vectors [][]float32, _ error) {
		for _, phrase := range phrases {
			vectors = append(vectors, w.vectors[phrase])
		}
		return vectors, nil
	})
	for i := range meanings {
		meanings[i].Activity = w.activities[i]
		// Otherwise, to accept one proposal of washing up would take the cooking beside it too.
		meanings[i].Narrow = w.isEveryday(w.codes[i])
	}
	return meanings, err
}

var everydayBook = sync.OnceValue(codebook.Everyday)

// isEveryday reports whether a code is one of the everyday activities, and those are proposed.
func (w wording) isEveryday(code codebook.Code) bool {
	_, found := everydayBook().Code(code.Name)
	return w.everyday && found
}
