package project

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"egolens/shared/codebook"
	"egolens/shared/feature"
	"egolens/shared/model/words"
	"egolens/shared/vec"
)

// maxPhrasesLen is the most bytes in the record of a project's phrases.
const maxPhrasesLen = 64 << 20

// Phrases holds the text tower's vector of each phrase. A project keeps those of
// its activities, so that it needs that tower only for words that are new.
// Once it has been shared, it is replaced and never changed.
type Phrases map[string][]float32

// Phrases returns what the text tower must read for the activity to have a meaning.
func (a Activity) Phrases() []string { return words.Phrases([]codebook.Code{a.Code()}) }

// Unread returns those of an activity's phrases that have no vector.
func (known Phrases) Unread(a Activity) []string {
	return slices.DeleteFunc(a.Phrases(), func(phrase string) bool { return known[phrase] != nil })
}

// Described returns the activities that words can recognise: those whose phrases all have vectors.
func (known Phrases) Described(t Teaching) (described []Activity) {
	for _, activity := range t.Activities {
		if t.Recipe.UsesWords() && !activity.Retired && len(known.Unread(activity)) == 0 {
			described = append(described, activity)
		}
	}
	return described
}

// Of returns the vectors that some activities use.
func (known Phrases) Of(activities []Activity) Phrases {
	used := Phrases{}
	for i := 0; len(known) > 0 && i < len(activities); i++ {
		for _, phrase := range activities[i].Phrases() {
			if vector := known[phrase]; vector != nil {
				used[phrase] = vector
			}
		}
	}
	return used
}

// Embed is a words.Embedder that looks the vectors up.
func (known Phrases) Embed(_ context.Context, phrases []string) ([][]float32, error) {
	vectors := make([][]float32, len(phrases))
	for i, phrase := range phrases {
		if vectors[i] = known[phrase]; vectors[i] == nil {
			return nil, fmt.Errorf("the server has yet to read %q", phrase)
		}
	}
	return vectors, nil
}

// Encode returns the record PhrasesKey, or nil if there are no phrases.
func (known Phrases) Encode() []byte {
	if len(known) == 0 {
		return nil
	}
	packed := map[string][]byte{}
	for phrase, vector := range known {
		packed[phrase] = feature.Float32.Append(nil, vector)
	}
	record, _ := json.Marshal(packed) // text and bytes cannot fail
	return record
}

// DecodePhrases reads what Encode wrote.
func DecodePhrases(record []byte) (Phrases, error) {
	var packed map[string][]byte
	if record != nil {
		if err := json.Unmarshal(record, &packed); err != nil {
			return nil, damaged(err)
		}
	}
	known := Phrases{}
	for phrase, data := range packed {
		vector, err := feature.Float32.Parse(data)
		if err != nil || len(vector) != feature.Words.Len() || !vec.Finite(vector) {
			return nil, damaged(errors.New("a phrase's vector holds impossible numbers"))
		}
		known[phrase] = vector
	}
	return known, nil
}
