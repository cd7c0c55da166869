// Package words recognises activities from their names and descriptions, and
// learns from examples on top of that. It also turns a search into a vector.
//
// SigLIP 2 puts pictures and phrases in one space, where a dot product says how
// well the two match. This package does the arithmetic; an Embedder runs the network.
package words

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"egolens/shared/codebook"
	"egolens/shared/feature"
	"egolens/shared/vec"
)

// Embedder returns the text tower's vector of each phrase.
type Embedder func(ctx context.Context, phrases []string) ([][]float32, error)

// Meaning is what an activity's words stand for.
type Meaning struct {
	Activity string
	// Senses has a vector of unit length for each way in which the activity may
	// look: one for each description, or else one for the name.
	Senses [][]float32
	// Narrow has the activity meet its everyday rivals on equal terms, even those that
	// mean much the same. That suits an everyday activity while the others are on offer too.
	Narrow bool
}

// templates make captions of a term, which is a name or a description. The
// network takes a bare word for something that is written in the picture. These
// cover both a camera that is worn and one that is faced.
var templates = []string{"a first-person photo of %s.", "a photo of a person %s.", "a photo taken while %s."}

// maxTerm is the characters of a term that are kept, more than the text tower reads.
const maxTerm = 400

// Describe returns the meaning of each code. It calls embed at most once, with Phrases(codes).
func Describe(ctx context.Context, codes []codebook.Code, embed Embedder) ([]Meaning, error) {
	own, err := embedTerms(ctx, unshipped(codes), embed)
	if err != nil {
		return nil, err
	}
	meanings := make([]Meaning, len(codes))
	for i, code := range codes {
		meanings[i] = meaningOf(code, own)
	}
	return meanings, nil
}

// Phrases returns what the text tower must embed to describe these codes. It
// is empty where they use only the words of the built-in code books.
func Phrases(codes []codebook.Code) []string { return captions(unshipped(codes)) }

// meaningOf joins the name's vector to each description's. own has those that are not shipped.
func meaningOf(code codebook.Code, own map[string][]float32) Meaning {
	sense := func(terms ...string) []float32 {
		sum := make([]float32, feature.Words.Len())
		for _, term := range terms {
			if vector, found := own[term]; found {
				vec.AddScaled(sum, 1, vector)
			} else if term != "" {
				vec.AddScaled(sum, 1, shipped()[term])
			}
		}
		vec.Normalise(1, sum)
		return sum
	}
	name, descriptions := termsOf(code)
	m := Meaning{Activity: code.Name}
	for _, description := range descriptions {
		m.Senses = append(m.Senses, sense(name, description))
	}
	if m.Senses == nil && name != "" {
		m.Senses = [][]float32{sense(name)}
	}
	return m
}

// termsOf returns a code's name and descriptions as the network reads them. A
// bare name that a built-in code book has takes that book's descriptions.
func termsOf(code codebook.Code) (name string, descriptions []string) {
	name = term(strings.ReplaceAll(code.Name, "_", " "))
	for _, description := range code.Descriptions {
		if description = term(description); description != "" {
			descriptions = append(descriptions, description)
		}
	}
	switch {
	case descriptions == nil:
		descriptions = builtinDescriptions()[name]
	case strings.ContainsFunc(name, unicode.IsDigit): // such as "A2", which only stands for its description
		name = ""
	}
	return name, descriptions
}

func term(text string) string {
	letters := []rune(strings.ToLower(strings.Join(strings.Fields(text), " ")))
	return strings.TrimRight(string(letters[:min(len(letters), maxTerm)]), ". ")
}

// terms returns, sorted, each term that the codes use.
func terms(codes []codebook.Code) (all []string) {
	for _, code := range codes {
		name, descriptions := termsOf(code)
		all = append(append(all, name), descriptions...)
	}
	slices.Sort(all)
	return slices.DeleteFunc(slices.Compact(all), func(term string) bool { return term == "" })
}

func unshipped(codes []codebook.Code) []string {
	return slices.DeleteFunc(terms(codes), func(term string) bool { return shipped()[term] != nil })
}

func captions(terms []string) (phrases []string) {
	for _, term := range terms {
		for _, template := range templates {
			phrases = append(phrases, fmt.Sprintf(template, term))
		}
	}
	return phrases
}

// embedTerms returns for each term the direction of its captions' mean.
func embedTerms(ctx context.Context, terms []string, embed Embedder) (map[string][]float32, error) {
	vectors, err := embedAll(ctx, captions(terms), embed)
	if err != nil {
		return nil, err
	}
	byTerm := map[string][]float32{}
	for i, term := range terms {
		byTerm[term] = direction(vectors[i*len(templates) : (i+1)*len(templates)])
	}
	return byTerm, nil
}

// embedAll calls embed, unless there are no phrases, and checks what it returns.
func embedAll(ctx context.Context, phrases []string, embed Embedder) ([][]float32, error) {
	if len(phrases) == 0 {
		return nil, nil
	}
	vectors, err := embed(ctx, phrases)
	if err != nil {
		return nil, err
	}
	if len(vectors) != len(phrases) || slices.ContainsFunc(vectors, func(v []float32) bool { return len(v) != feature.Words.Len() || !vec.Finite(v) }) {
		return nil, fmt.Errorf("the vectors of %d phrases are missing or damaged; type the words again", len(phrases))
	}
	return vectors, nil
}

// direction returns the mean of some vectors, scaled to unit length.
func direction(vectors [][]float32) []float32 {
	sum := vec.Mean(vectors)
	vec.Normalise(1, sum)
	return sum
}
