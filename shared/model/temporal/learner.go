package temporal

import (
	"context"
	"math"
	"slices"

	"egolens/shared/feature"
	"egolens/shared/model/calibration"
	"egolens/shared/parallel"
	"egolens/shared/svm"
	"egolens/shared/vec"
)

const (
	// maxRows is about the most samples that the SVMs learn from. The commonest classes lose theirs first.
	maxRows = 6000
	cost    = 1
	// balance is the power of its class's size by which a row's cost is divided. At 1 all classes would weigh the same.
	balance = 0.8
	// biasValue ends every row, so that an SVM has a bias.
	biasValue = 0.5
	folds     = 3
	// usualSharpness turns decision values into logits where nothing can be held out.
	usualSharpness = 2
)

// learner trains SVMs on the labelled samples of some recordings.
type learner struct {
	basis   *basis
	classes int
	anchors []anchor
	yield   func()
}

// anchor is a labelled sample that is learnt from.
type anchor struct {
	series         *series
	vector         []float32
	t, class, fold int
}

func newLearner(ctx context.Context, spec feature.Spec, recordings []*Recording, classes [][]int, count int, yield func()) (_ *learner, err error) {
	var vectors [][]float32
	for _, recording := range recordings {
		vectors = append(vectors, recording.vectors...)
	}
	l := &learner{classes: count, yield: yield}
	if l.basis, err = newBasis(ctx, spec, vectors, yield); err != nil {
		return nil, err
	}
	projected := make([]*series, len(recordings))
	err = parallel.For(len(recordings), func(i int) (err error) {
		projected[i], err = l.basis.project(ctx, recordings[i].vectors, yield)
		return err
	})
	byClass, foldOf := make([][]anchor, count), dealFolds(recordings)
	for i := range recordings {
		for t, class := range classes[i] {
			if class != unknown {
				byClass[class] = append(byClass[class], anchor{projected[i], recordings[i].vectors[t], t, class, foldOf(i, t)})
			}
		}
	}
	slices.SortStableFunc(byClass, func(a, b []anchor) int { return len(a) - len(b) })
	for done, own := range byClass {
		quota := min(len(own), max((maxRows-len(l.anchors))/(count-done), 1))
		for k := range quota {
			l.anchors = append(l.anchors, own[k*len(own)/quota])
		}
	}
	return l, err
}

// dealFolds returns the fold of sample t of recording i. It holds out whole groups,
// or whole recordings if there is one group, or else parts of the one recording.
func dealFolds(recordings []*Recording) func(i, t int) int {
	groups := map[string]int{}
	for _, recording := range recordings {
		if _, seen := groups[recording.group]; !seen {
			groups[recording.group] = len(groups)
		}
	}
	return func(i, t int) int {
		switch {
		case len(groups) > 1:
			return groups[recordings[i].group] % folds
		case len(recordings) > 1:
			return i % folds
		}
		return t * folds / len(recordings[i].vectors)
	}
}

// rows returns a row for each anchor: its blocks' coordinates, and biasValue. Each
// stream of each block is multiplied by a factor, which scales has for each value of a row.
func (l *learner) rows(by layout) (rows [][]float32, scales []float32) {
	width, blocks := l.basis.len(), by.blocks()
	for _, a := range l.anchors {
		row := make([]float32, len(blocks)*width, len(blocks)*width+1)
		for k, b := range blocks {
			by.addBlock(row[k*width:(k+1)*width], a.series, a.t, b, 0)
		}
		rows = append(rows, append(row, biasValue))
	}
	var weights float64
	for _, b := range blocks {
		weights += b.weight * float64(len(l.basis.axes))
	}
	for _, b := range blocks {
		for _, axes := range l.basis.axes {
			const leastSquare = 1e-6 // keeps footage that never changes from being scaled up into noise
			from, square := len(scales), leastSquare
			for _, row := range rows {
				square += float64(vec.Dot(row[from:from+len(axes)], row[from:from+len(axes)])) / float64(len(rows))
			}
			scale := float32(math.Sqrt(b.weight / weights / square))
			for _, row := range rows {
				vec.Scale(row[from:from+len(axes)], scale)
			}
			scales = append(scales, slices.Repeat([]float32{scale}, len(axes))...)
		}
	}
	return rows, scales
}

// solve returns the weights of each class against the rest, from the rows outside a fold.
// It also returns how many of those rows each class has.
func (l *learner) solve(ctx context.Context, all [][]float32, heldOut int) (weights [][]float32, sizes []float64, _ error) {
	var (
		rows    [][]float32
		classes []int
	)
	sizes = make([]float64, l.classes)
	for i, a := range l.anchors {
		if a.fold != heldOut {
			rows, classes = append(rows, all[i]), append(classes, a.class)
			sizes[a.class]++
		}
	}
	if rows == nil {
		return nil, sizes, nil
	}
	var total float64
	for _, size := range sizes {
		total += math.Pow(size, 1-balance)
	}
	shares := make([]float64, len(rows))
	for i, class := range classes {
		shares[i] = math.Pow(sizes[class], -balance) * float64(len(rows)) / total
	}
	weights = make([][]float32, l.classes)
	return weights, sizes, parallel.For(l.classes, func(class int) error {
		p := svm.Problem{Positive: make([]bool, len(rows)), C: cost, Shares: shares, Tolerance: svm.Tolerance, Yield: l.yield}
		for i := range rows {
			p.Positive[i] = classes[i] == class
		}
		solution, err := svm.Primal(ctx, rows, p)
		weights[class] = solution.Weights
		return err
	})
}

// validate returns the sharpness that fits a layout's held-out scores best, and their loss with it.
func (l *learner) validate(ctx context.Context, by layout) (sharpness, loss float64, _ error) {
	rows, _ := l.rows(by)
	var held calibration.HeldOut
	for fold := range folds {
		weights, sizes, err := l.solve(ctx, rows, fold)
		if err != nil {
			return 0, 0, err
		}
		for i, a := range l.anchors {
			if a.fold != fold || sizes[a.class] == 0 {
				continue
			}
			scores := make([]float64, l.classes)
			for class, w := range weights {
				scores[class] = float64(vec.Dot(w, rows[i]))
			}
			scores[0], scores[a.class] = scores[a.class], scores[0]
			held.AddRow(scores, [2]any{a.series, a.t / (unitsPerEpisode * by.Unit)})
		}
	}
	sharpness, loss = held.Sharpness(usualSharpness)
	return sharpness, loss, nil
}

// classifier trains on all anchors, and turns the weights from coordinates back
// to whole vectors. So a model holds no basis, whose axes are close to examples.
func (l *learner) classifier(ctx context.Context, by layout) (classifier, error) {
	rows, scales := l.rows(by)
	weights, _, err := l.solve(ctx, rows, -1)
	if err != nil {
		return classifier{}, err
	}
	c, width := classifier{layout: by, biases: make([]float32, l.classes)}, l.basis.len()
	for class, w := range weights {
		for i, scale := range scales {
			w[i] *= scale
		}
		c.biases[class] = w[len(scales)] * biasValue
	}
	for k := range by.blocks() {
		for class, w := range weights {
			plane := l.basis.expand(w[k*width : (k+1)*width])
			if c.planes = append(c.planes, plane); !by.Relative { // the centre cancels against a scene
				c.biases[class] -= vec.Dot(plane, l.basis.centre)
			}
		}
	}
	return c, nil
}
