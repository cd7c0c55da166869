package temporal

import (
	"context"
	"slices"

	"egolens/shared/feature"
	"egolens/shared/parallel"
	"egolens/shared/vec"
)

const (
	// maxAxes is the most axes of one stream. More did not name samples better.
	maxAxes = 128
	// leastNovelty is the share of a landmark's squared length that must lie outside the earlier axes to make a new one.
	leastNovelty = 1e-3
	// samplesPerCheckpoint keeps the calls of parallel.Checkpoint a few milliseconds apart.
	samplesPerCheckpoint = 8
)

// basis shortens vectors to a few hundred coordinates, so that training takes time
// and memory in proportion to the footage. Its axes span the means of equal
// stretches of the training footage, as in Nyström's method.
type basis struct {
	spec   feature.Spec
	centre []float32
	// axes are orthonormal, and by stream in the order of a vector.
	axes [][][]float32
}

func newBasis(ctx context.Context, spec feature.Spec, vectors [][]float32, yield func()) (*basis, error) {
	b := &basis{spec: spec, centre: vec.Mean(vectors), axes: make([][][]float32, spec.Streams.Count())}
	landmarks := min(maxAxes, len(vectors))
	for k := range landmarks {
		landmark := vec.Mean(vectors[k*len(vectors)/landmarks : (k+1)*len(vectors)/landmarks])
		vec.AddScaled(landmark, -1, b.centre)
		for s, stream := range spec.Streams.List() {
			axis := spec.Slice(landmark, stream)
			whole := vec.Dot(axis, axis)
			for _, earlier := range b.axes[s] {
				vec.AddScaled(axis, -vec.Dot(axis, earlier), earlier)
			}
			if vec.Dot(axis, axis) > leastNovelty*whole {
				vec.Normalise(1, axis)
				b.axes[s] = append(b.axes[s], axis)
			}
		}
		if err := parallel.Checkpoint(ctx, yield); err != nil {
			return nil, err
		}
	}
	return b, nil
}

// len is the number of coordinates.
func (b *basis) len() (n int) {
	for _, axes := range b.axes {
		n += len(axes)
	}
	return n
}

// project returns the series of some vectors' coordinates.
func (b *basis) project(ctx context.Context, vectors [][]float32, yield func()) (*series, error) {
	s, coordinates := &series{}, make([]float32, b.len())
	for i, vector := range vectors {
		if i%samplesPerCheckpoint == 0 {
			if err := parallel.Checkpoint(ctx, yield); err != nil {
				return nil, err
			}
		}
		centred := slices.Clone(vector)
		vec.AddScaled(centred, -1, b.centre)
		coordinates = coordinates[:0]
		for k, stream := range b.spec.Streams.List() {
			part := b.spec.Slice(centred, stream)
			for _, axis := range b.axes[k] {
				coordinates = append(coordinates, vec.Dot(part, axis))
			}
		}
		s.add(coordinates)
	}
	return s, nil
}

// expand returns the direction that has these coordinates.
func (b *basis) expand(coordinates []float32) []float32 {
	vector := make([]float32, len(b.centre))
	for s, stream := range b.spec.Streams.List() {
		vec.Combine(b.spec.Slice(vector, stream), coordinates, b.axes[s])
		coordinates = coordinates[len(b.axes[s]):]
	}
	return vector
}
