package words

import (
	"context"
	"encoding/json"
	"slices"
	"sync"

	"egolens/assets/codebooks"
	"egolens/shared/codebook"
	"egolens/shared/feature"
	"egolens/shared/vec"
)

var (
	// unseen is what a covered or shaken camera shows. It is a rival of every activity.
	unseen = codebook.Code{Descriptions: []string{"nothing but darkness", "a blank wall", "a blur"}}
	// overhead is what a worn camera shows when it tips up.
	overhead = codebook.Code{Descriptions: []string{"the empty sky", "a ceiling"}}
)

// Ship returns the file codebooks.Meanings: the vector of each built-in term, in 16-bit floats.
func Ship(ctx context.Context, embed Embedder) ([]byte, error) {
	codes := append(builtinCodes(), unseen, overhead)
	for _, book := range codebook.Builtin() {
		codes = append(codes, book.AtLevel(1).Codes...)
	}
	vectors, err := embedTerms(ctx, terms(codes), embed)
	if err != nil {
		return nil, err
	}
	packed := map[string][]byte{}
	for term, vector := range vectors {
		packed[term] = feature.Float16.Append(nil, vector)
	}
	file, err := json.MarshalIndent(packed, "", "")
	return append(file, '\n'), err
}

// shipped has the vectors that Ship wrote, by term.
var shipped = sync.OnceValue(func() map[string][]float32 {
	var packed map[string][]byte
	err := json.Unmarshal(codebooks.Meanings, &packed)
	vectors := map[string][]float32{}
	for term, data := range packed {
		if err == nil {
			vectors[term], err = feature.Float16.Parse(data)
		}
	}
	if err != nil {
		panic(err) // the tests read the whole file
	}
	return vectors
})

func builtinCodes() (codes []codebook.Code) {
	for _, book := range codebook.Builtin() {
		codes = append(codes, book.Codes...)
	}
	return codes
}

// builtinDescriptions has the descriptions of each name, from the first book that has it.
var builtinDescriptions = sync.OnceValue(func() map[string][]string {
	byName := map[string][]string{}
	for _, code := range slices.Backward(builtinCodes()) {
		byName[term(code.Name)] = nil
		for _, description := range code.Descriptions {
			byName[term(code.Name)] = append(byName[term(code.Name)], term(description))
		}
	}
	return byName
})

// everyday has the everyday activities, in the order of their code book.
var everyday = sync.OnceValue(func() (all []Meaning) {
	for _, code := range codebook.Everyday().Codes {
		all = append(all, meaningOf(code, nil))
	}
	return all
})

// generic is the mean of the everyday senses: a caption that says nothing in particular.
var generic = sync.OnceValue(func() []float32 {
	var senses [][]float32
	for _, m := range everyday() {
		senses = append(senses, m.Senses...)
	}
	return vec.Mean(senses)
})
