package rejection

import (
	"slices"

	"gonum.org/v1/gonum/mat"

	"egolens/shared/model/calibration"
	"egolens/shared/model/pooled"
	"egolens/shared/model/trainset"
	"egolens/shared/vec"
)

const (
	// leastPeople must have shown an activity. With fewer, a visitor who does it
	// scores no higher than an untaught action does.
	leastPeople = 3
	// contrastRows bounds the work, which grows with the cube of the rows.
	contrastRows = 200
	ridge        = 0.02
	// An activity's limit is this far below 95% of its held-out rows.
	contrastSlack = 0.06
	// A limit under lowestContrast would reject little but the activity's own rows.
	lowestContrast = 0.3
	// highestContrast leaves room for a visitor after people who were all much alike.
	highestContrast = 0.7
)

// Contrast tells one activity's movement from all others in its scene, taught or not.
//
// Its weights w minimise ‖Xw − y‖² + λ‖w‖², where X has the sketches of the rows'
// motion, and y is 1 for the activity's rows and 0 for the others. An untaught
// movement resembles several activities a little, so it scores well under 1 for each.
type Contrast struct {
	Weights []float32 `json:"-"`
	// Limit is the score below which a row is something else. Nearly all rows
	// reach it when their person is held out.
	Limit float64 `json:"limit"`
}

// learnContrasts returns each activity's contrast, or nil where it has none.
func learnContrasts(set *trainset.Set) []*Contrast {
	contrasts := make([]*Contrast, len(set.Activities))
	var moving []int
	for i, e := range set.Entries {
		if e.Sketches[pooled.Motion] != nil {
			moving = append(moving, i)
		}
	}
	set = set.Subset(moving).Thinned(contrastRows)
	people := map[string][]int{}
	for i, e := range set.Entries {
		if e.Source.Person != "" {
			people[e.Source.Person] = append(people[e.Source.Person], i)
		}
	}
	if len(people) < leastPeople {
		return contrasts
	}
	r, err := regress(set)
	if err != nil {
		return contrasts
	}
	own, shownBy := make([][]float64, len(contrasts)), make([]int, len(contrasts))
	for _, rows := range people {
		misses, err := r.heldOutMisses(rows)
		if err != nil {
			return contrasts
		}
		labels := trainset.Pick(set.Labels, rows)
		for i, a := range labels {
			if own[a] = append(own[a], 1-misses.At(i, a)); !slices.Contains(labels[:i], a) {
				shownBy[a]++
			}
		}
	}
	for a := range contrasts {
		if shownBy[a] < leastPeople {
			continue
		}
		if limit := min(calibration.Quantile(own[a], 0.05)-contrastSlack, highestContrast); limit >= lowestContrast {
			contrasts[a] = &Contrast{r.weights(a), limit}
		}
	}
	return contrasts
}

// regression is ridge regression in its dual form, for all activities at once.
type regression struct {
	sketches     [][]float32
	inverse      mat.SymDense // (XXᵀ + λI)⁻¹
	coefficients mat.Dense    // the inverse times y, with a column for each activity
}

// regress fails only for sketches that are not finite.
func regress(set *trainset.Set) (*regression, error) {
	r, n := new(regression), len(set.Entries)
	products, targets := mat.NewSymDense(n, nil), mat.NewDense(n, len(set.Activities), nil)
	for i, e := range set.Entries {
		r.sketches = append(r.sketches, e.Sketches[pooled.Motion])
		for j, other := range r.sketches {
			products.SetSym(i, j, float64(vec.Dot(r.sketches[i], other)))
		}
		products.SetSym(i, i, products.At(i, i)+ridge)
		targets.Set(i, set.Labels[i], 1)
		if set.Yield != nil {
			set.Yield()
		}
	}
	var factors mat.Cholesky
	if !factors.Factorize(products) {
		return nil, mat.ErrNotPSD
	}
	if err := factors.InverseTo(&r.inverse); err != nil {
		return nil, err
	}
	r.coefficients.Mul(&r.inverse, targets)
	return r, nil
}

// heldOutMisses returns by how much some rows would fall short of their targets if they had
// been left out. It needs no training: the misses m solve inverse[rows, rows] m = coefficients[rows].
func (r *regression) heldOutMisses(rows []int) (*mat.Dense, error) {
	var block mat.SymDense
	block.SubsetSym(&r.inverse, rows)
	_, activities := r.coefficients.Dims()
	misses := mat.NewDense(len(rows), activities, nil)
	for i, row := range rows {
		misses.SetRow(i, r.coefficients.RawRowView(row))
	}
	var factors mat.Cholesky
	if !factors.Factorize(&block) {
		return nil, mat.ErrNotPSD
	}
	return misses, factors.SolveTo(misses, misses)
}

func (r *regression) weights(activity int) []float32 {
	weights := make([]float32, len(r.sketches[0]))
	for i, sketch := range r.sketches {
		vec.AddScaled(weights, float32(r.coefficients.At(i, activity)), sketch)
	}
	return weights
}
