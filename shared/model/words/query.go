package words

import (
	"cmp"
	"context"
	"slices"

	"egolens/shared/feature"
	"egolens/shared/vec"
)

const (
	// genericShare is how much of the generic caption is taken from a query. A
	// picture that shows little matches every caption, and would otherwise head every search.
	genericShare = 0.5
	// goodMatch is the dot product at which a picture is as likely to show what was asked for as not.
	goodMatch = 0.088
)

// Query is what someone looks for.
type Query struct {
	// Vector is to be multiplied with a picture's. The higher the dot product, the better they match.
	Vector []float32
}

// NewQuery returns the query for a search's words. It calls embed unless a built-in code book has them.
func NewQuery(ctx context.Context, text string, embed Embedder) (Query, error) {
	sought := term(text)
	if err := cmp.Or(feature.CheckPhrase(text), feature.CheckPhrase(sought)); err != nil {
		return Query{}, err
	}
	vector := slices.Clone(shipped()[sought])
	if vector == nil {
		own, err := embedTerms(ctx, []string{sought}, embed)
		if err != nil {
			return Query{}, err
		}
		vector = own[sought]
	}
	vec.AddScaled(vector, -genericShare, generic())
	return Query{vector}, nil
}

// Match turns a picture's dot product with Vector into a score from 0 to 1.
// Below a half it is no good match.
func (Query) Match(dot float64) float64 { return logistic(sharpness * (dot - goodMatch)) }
