package model

import (
	"slices"

	"egolens/shared/feature"
	"egolens/shared/svm"
)

// machine is a linear SVM for each activity.
type machine struct {
	blocks []block
	// planes are by activity and stream. They are empty for a stream that the
	// machine does not read.
	planes [][2]plane
}

// plane is one stream's part of a decision value, w·(x − μ). It keeps w·μ by
// block in place of the centre μ, which would be close to a picture of the scene.
type plane struct {
	weights, offsets []float32
}

// block is the stretch of a row's vector that one region has in one part.
type block struct {
	region, part string
	from, to     int
}

// blocks returns the blocks that make up each stream's vector. Layers without
// regions count as the whole picture.
func (r Recipe) blocks() []block {
	regions, n, channels := feature.Regions(1), r.Spec.StreamLen(), 0
	if spec := r.Spec; spec.Layer == feature.MMSP || spec.Layer == feature.MMSPFC7 {
		spec.Layer = feature.MMSP
		channels = spec.StreamLen() / (2 * feature.RegionCount)
	}
	var blocks []block
	for p, part := range r.Pooling.Parts() {
		at := p * n
		for i := 0; channels > 0 && i < 2*feature.RegionCount; i++ {
			blocks = append(blocks, block{regions[i%feature.RegionCount].Name, part, at, at + channels})
			at += channels
		}
		if at < (p+1)*n {
			blocks = append(blocks, block{regions[0].Name, part, at, (p + 1) * n})
		}
	}
	return blocks
}

func (m *machine) plane(weights, centre []float32) plane {
	offsets := make([]float32, len(m.blocks))
	for i, b := range m.blocks {
		offsets[i] = svm.Dot(weights[b.from:b.to], centre[b.from:b.to])
	}
	return plane{slices.Clip(weights), offsets}
}

// terms calls add with each stream's and block's term of an activity's
// decision value.
func (m *machine) terms(activity int, r *row, add func(s int, b block, term float64)) {
	for s, p := range m.planes[activity] {
		if p.weights == nil || r.vectors[s] == nil {
			continue
		}
		for i, b := range m.blocks {
			add(s, b, float64(svm.Dot(p.weights[b.from:b.to], r.vectors[s][b.from:b.to])-p.offsets[i]))
		}
	}
}

func (m *machine) scores(rows []*row) ([][]float64, error) {
	scores := make([][]float64, len(rows))
	for i, r := range rows {
		scores[i] = make([]float64, len(m.planes))
		for a := range m.planes {
			m.terms(a, r, func(_ int, _ block, term float64) { scores[i][a] += term })
		}
	}
	return scores, nil
}
