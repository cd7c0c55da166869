// Package extract turns frames into vectors, on this machine or on others,
// and shares that work fairly between clients.
package extract

import (
	"context"

	"egolens/shared/feature"
	"egolens/shared/wire"
)

// Extractor answers requests for vectors. It is safe for concurrent use, and
// is at its fastest with several requests under way.
type Extractor interface {
	Extract(ctx context.Context, request *wire.Request) (*wire.Result, error)
}

// Picture returns the vector of a photo, or of a frame without motion.
func Picture(ctx context.Context, ex Extractor, spec feature.Spec, picture feature.Picture) ([]float32, error) {
	result, err := ex.Extract(ctx, &wire.Request{Spec: spec, Raw: true, First: picture})
	if err != nil {
		return nil, err
	}
	return result.Vector, nil
}
