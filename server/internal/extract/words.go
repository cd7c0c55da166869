package extract

import (
	"context"

	"golang.org/x/sync/errgroup"

	"egolens/shared/feature"
	"egolens/shared/wire"
)

// phrasesAhead is how many phrases of one call are under way at once.
const phrasesAhead = 8

// Phrases returns the vector of each phrase, of unit length, in the space of feature.Words.
func Phrases(ctx context.Context, ex Extractor, phrases []string) ([][]float32, error) {
	for _, phrase := range phrases {
		if err := feature.CheckPhrase(phrase); err != nil {
			return nil, err
		}
	}
	vectors := make([][]float32, len(phrases))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(phrasesAhead)
	for i, phrase := range phrases {
		group.Go(func() error {
			result, err := ex.Extract(ctx, &wire.Request{Spec: feature.Words, Phrase: phrase})
			if err == nil {
				vectors[i] = result.Vector
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return vectors, nil
}

// Watched is an Extractor whose status can be followed. Local, Remote and Shared all are.
type Watched interface {
	Extractor
	// Status returns the status, and a channel that closes when it next changes.
	Status() (wire.Status, <-chan struct{})
}

// Await returns once the extractor has a tower's weights, or ctx ends. It starts no download.
func Await(ctx context.Context, ex Watched, tower feature.Tower) error {
	for {
		status, changed := ex.Status()
		if status.Has(tower) {
			return nil
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}
