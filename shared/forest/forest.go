// Package forest is a random forest classifier (Breiman, 2001) with the usual
// settings: each tree grows to full depth on a bootstrap sample, and each split
// is the best by Gini impurity among the square root of the columns.
package forest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"

	"egolens/shared/parallel"
)

// DefaultTrees is the size of a forest whose options name none.
const DefaultTrees = 500

// MaxClasses is the most classes that a forest tells apart.
const MaxClasses = math.MaxUint16

// Options says how to grow a forest. The same rows and options give the same
// forest on any number of cores.
type Options struct {
	Trees int
	Seed  uint64
	// Yield is called before each tree, as by parallel.Checkpoint.
	Yield func()
}

// Forest is a trained classifier.
type Forest struct {
	columns, classes int
	trees            []tree
}

// tree lists its nodes in preorder, so a split's left child follows it.
type tree []node

// node is a split, or a leaf if right is 0.
type node struct {
	index     uint32  // a split's column, or a leaf's class
	threshold float32 // values up to it go left
	right     uint32
}

func (t tree) classify(row []float32) uint32 {
	var i uint32
	for t[i].right != 0 {
		if row[t[i].index] <= t[i].threshold {
			i++
		} else {
			i = t[i].right
		}
	}
	return t[i].index
}

// Train grows a forest on all cores. The rows have one length, and their labels
// are below classes.
func Train(ctx context.Context, rows [][]float32, labels []int, classes int, opts Options) (*Forest, error) {
	if err := check(rows, labels, classes); err != nil {
		return nil, err
	}
	data, err := bin(ctx, rows, opts.Yield)
	if err != nil {
		return nil, err
	}
	f := &Forest{columns: len(rows[0]), classes: classes, trees: make([]tree, cmp.Or(opts.Trees, DefaultTrees))}
	err = parallel.For(len(f.trees), func(i int) error {
		if err := parallel.Checkpoint(ctx, opts.Yield); err != nil {
			return err
		}
		f.trees[i] = grow(data, labels, classes, rand.New(rand.NewPCG(opts.Seed, uint64(i))))
		return nil
	})
	if err != nil {
		return nil, err
	}
	return f, nil
}

// Columns is the length of the rows that the forest was trained on.
func (f *Forest) Columns() int { return f.columns }

// Classes is the number of classes.
func (f *Forest) Classes() int { return f.classes }

// Probabilities returns the share of the trees that vote for each class. The
// row has Columns values.
func (f *Forest) Probabilities(row []float32) []float64 {
	shares := make([]float64, f.classes)
	for _, t := range f.trees {
		shares[t.classify(row)]++
	}
	for class := range shares {
		shares[class] /= float64(len(f.trees))
	}
	return shares
}

func check(rows [][]float32, labels []int, classes int) error {
	switch {
	case len(rows) == 0 || len(rows[0]) == 0:
		return errors.New("a forest needs at least one row and one column")
	case len(labels) != len(rows):
		return fmt.Errorf("a forest was given %d rows and %d labels", len(rows), len(labels))
	case classes > MaxClasses:
		return fmt.Errorf("a forest tells at most %d classes apart, not %d", MaxClasses, classes)
	}
	for i, row := range rows {
		if len(row) != len(rows[0]) {
			return fmt.Errorf("row %d has %d values, and the first has %d", i+1, len(row), len(rows[0]))
		}
		if labels[i] < 0 || labels[i] >= classes {
			return fmt.Errorf("row %d has the label %d, which is not one of %d classes", i+1, labels[i], classes)
		}
		for _, value := range row {
			if !(math.Abs(float64(value)) <= math.MaxFloat32) {
				return fmt.Errorf("row %d holds %v, which is not a finite number", i+1, value)
			}
		}
	}
	return nil
}
