package words

import (
	"context"
	"fmt"

	"egolens/shared/feature"
	"egolens/shared/vec"
)

// goodMatch is the dot product, less what vagueness takes from it, at which a
// picture is as likely to show what was asked for as not.
const goodMatch = -0.06

// Query is what someone looks for.
type Query struct {
	// Vector has unit length. The higher its dot product with a picture's, the better they match.
	Vector []float32
}

// NewQuery embeds a search's words as one phrase.
func NewQuery(ctx context.Context, text string, embed Embedder) (Query, error) {
	if err := feature.CheckPhrase(text); err != nil {
		return Query{}, err
	}
	vectors, err := embedAll(ctx, []string{fmt.Sprintf(templates[0], term(text))}, embed)
	if err != nil {
		return Query{}, err
	}
	return Query{vectors[0]}, nil
}

// Match turns a picture's dot product with Vector into a score from 0 to 1.
// Below a half it is no good match.
func (q Query) Match(dot float64) float64 {
	return logistic(sharpness * (dot - vagueness*float64(vec.Dot(q.Vector, generic())) - goodMatch))
}
