// Package linear is the kind of model that has a linear SVM for each activity,
// against all the others. It chooses C and the weight of motion by
// cross-validation, where the recipe leaves them open.
package linear

import (
	"context"
	"slices"

	"egolens/shared/feature"
	"egolens/shared/model/pooled"
	"egolens/shared/model/scoring"
	"egolens/shared/model/sections"
	"egolens/shared/model/windowed"
	"egolens/shared/recipes"
	"egolens/shared/vec"
)

const (
	weightsTag = "weights"
	offsetsTag = "offsets"
)

// Kind reads these models from their files.
var Kind = windowed.Kind(Decode, weightsTag, offsetsTag)

// classifier is a windowed.Classifier.
type classifier struct {
	blocks [2][]block // by stream
	// planes are by activity and stream. They are empty for a stream that the
	// classifier does not read.
	planes [][2]plane
}

// plane is one stream's part of a decision value, w·(x − μ). Its offsets are w·μ
// for each block. The centre μ is not kept, because it would show too much of the scene.
type plane struct {
	weights, offsets []float32
}

// block is the stretch of a row's vector that comes from one region of the
// picture in one part of the window.
type block struct {
	region, part string
	from, to     int
}

// blocksOf returns the blocks that make up one stream's vector. Layers without
// regions count as the whole picture.
func blocksOf(r recipes.Recipe, stream feature.Streams) []block {
	network := r.Spec.Network(stream)
	regions, n, channels := feature.Regions(1), network.Len(), 0
	if network.Layer == feature.MMSP || network.Layer == feature.MMSPFC7 {
		channels = network.Shape().Channels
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

func emptyClassifier(r recipes.Recipe, classes int) *classifier {
	return &classifier{[2][]block{blocksOf(r, feature.Appearance), blocksOf(r, feature.Motion)}, make([][2]plane, classes)}
}

// newClassifier takes weights by activity and stream, and each stream's centre.
func newClassifier(r recipes.Recipe, weights [][2][]float32, centres [2][]float32) *classifier {
	c := emptyClassifier(r, len(weights))
	for a := range weights {
		for s, w := range weights[a] {
			if w == nil {
				continue
			}
			offsets := make([]float32, len(c.blocks[s]))
			for i, b := range c.blocks[s] {
				offsets[i] = vec.Dot(w[b.from:b.to], centres[s][b.from:b.to])
			}
			c.planes[a][s] = plane{slices.Clip(w), offsets}
		}
	}
	return c
}

// terms calls add with each stream's and block's term of an activity's
// decision value.
func (c *classifier) terms(activity int, row *pooled.Row, add func(s int, b block, term float64)) {
	for s, p := range c.planes[activity] {
		if p.weights == nil || row.Vectors[s] == nil {
			continue
		}
		for i, b := range c.blocks[s] {
			add(s, b, float64(vec.Dot(p.weights[b.from:b.to], row.Vectors[s][b.from:b.to])-p.offsets[i]))
		}
	}
}

func (c *classifier) Scores(rows []*pooled.Row) ([][]float64, error) {
	scores := make([][]float64, len(rows))
	for i, row := range rows {
		scores[i] = make([]float64, len(c.planes))
		for a := range c.planes {
			c.terms(a, row, func(_ int, _ block, term float64) { scores[i][a] += term })
		}
	}
	return scores, nil
}

func (c *classifier) Explain(row *pooled.Row, class int) (e scoring.Explanation, _ error) {
	c.terms(class, row, func(s int, b block, term float64) {
		at := slices.IndexFunc(e.Shares, func(share scoring.Share) bool {
			return share.Stream == pooled.Streams[s] && share.Region == b.region && share.Part == b.part
		})
		if at < 0 {
			at, e.Shares = len(e.Shares), append(e.Shares, scoring.Share{Stream: pooled.Streams[s], Region: b.region, Part: b.part})
		}
		e.Shares[at].Value += term
		e.Score += term
	})
	return e, nil
}

func (c *classifier) Encode(w *sections.Writer) {
	for _, streams := range c.planes {
		for _, p := range streams {
			if p.weights != nil {
				w.Vector(weightsTag, p.weights)
				w.Vector(offsetsTag, p.offsets)
			}
		}
	}
}

// Decode is the windowed.Decoder of these classifiers.
func Decode(_ context.Context, f scoring.File, streams feature.Streams) (_ windowed.Classifier, err error) {
	c := emptyClassifier(f.Recipe, f.Classes)
	for a := range c.planes {
		for s := range c.planes[a] {
			if !pooled.Has(streams, s) {
				continue
			}
			p := &c.planes[a][s]
			if p.weights, err = f.Vector(weightsTag, pooled.Len(f.Recipe, s)); err != nil {
				return nil, err
			}
			if p.offsets, err = f.Vector(offsetsTag, len(c.blocks[s])); err != nil {
				return nil, err
			}
		}
	}
	return c, nil
}
