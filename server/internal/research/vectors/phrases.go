package vectors

import (
	"context"

	"egolens/server/internal/extract"
	"egolens/shared/feature"
)

// Phrases is a words.Embedder. It needs the text tower only for phrases that the cache lacks.
func (s *Source) Phrases(ctx context.Context, phrases []string) ([][]float32, error) {
	originOf := func(phrase string) origin { return origin{Content: "the phrase " + phrase, Spec: feature.Words} }
	vectors := make([][]float32, len(phrases))
	var missing []string
	for i, phrase := range phrases {
		if cached := s.load(originOf(phrase)); cached != nil {
			vectors[i] = cached[0].Vector
		} else {
			missing = append(missing, phrase)
		}
	}
	made, err := extract.Phrases(ctx, s.extractor, missing)
	if err != nil {
		return nil, err
	}
	for i, phrase := range phrases {
		if vectors[i] == nil {
			vectors[i], made = made[0], made[1:]
			s.store(originOf(phrase), feature.Sample{Vector: vectors[i]})
		}
	}
	return vectors, nil
}
