package analysis

import (
	"context"

	"golang.org/x/sync/errgroup"

	"egolens/server/internal/extract"
	"egolens/server/internal/library/store"
	"egolens/shared/feature"
	"egolens/shared/wire"
)

// requestsAtOnce keeps a GPU's batches, or several replicas, full.
const requestsAtOnce = 64

// ThumbnailVectors returns the vector of each moment's thumbnail, or
// store.ErrNoRow if one of them has been deleted.
func ThumbnailVectors(ctx context.Context, db *store.DB, ex extract.Extractor, spec feature.Spec, moments []store.Moment) ([][]float32, error) {
	thumbnails, vectors := make([][]byte, len(moments)), make([][]float32, len(moments))
	err := db.Read(ctx, func(tx store.Tx) (err error) {
		for i := 0; i < len(moments) && err == nil; i++ {
			thumbnails[i], err = store.Thumbnail(tx, moments[i].ID)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(requestsAtOnce)
	for i, thumbnail := range thumbnails {
		group.Go(func() error {
			result, err := ex.Extract(ctx, &wire.Request{Spec: spec, First: thumbnail})
			if err == nil {
				vectors[i] = result.Vector
			}
			return err
		})
	}
	return vectors, group.Wait()
}
