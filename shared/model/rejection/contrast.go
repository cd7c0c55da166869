package rejection

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/lapack/gonum"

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
	// An activity's limit lies below 95% of its held-out rows by contrastSlack / n^slackPower, where
	// n people are left when one is held out. The fewer they are, the more the next may differ.
	contrastSlack = 1.22
	slackPower    = 1.5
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
	r, own, shownBy := regress(set), make([][]float64, len(contrasts)), make([]int, len(contrasts))
	for _, rows := range people {
		misses, labels := r.heldOutMisses(rows), trainset.Pick(set.Labels, rows)
		for i, a := range labels {
			if own[a] = append(own[a], 1-misses[i][a]); !slices.Contains(labels[:i], a) {
				shownBy[a]++
			}
		}
	}
	for a := range contrasts {
		if shownBy[a] < leastPeople {
			continue
		}
		slack := contrastSlack / math.Pow(float64(shownBy[a]-1), slackPower)
		if limit := min(calibration.Quantile(own[a], 0.05)-slack, highestContrast); limit >= lowestContrast {
			contrasts[a] = &Contrast{r.weights(a), limit}
		}
	}
	return contrasts
}

// regression is ridge regression in its dual form, for all activities at once.
// Its matrices are stored row after row.
type regression struct {
	sketches     [][]float32
	activities   int
	inverse      []float64 // the upper half of (XXᵀ + λI)⁻¹
	coefficients []float64 // the inverse times y, with a column for each activity
}

// lapack stands in for gonum's package mat, which would add 70 KB to the page's download.
// Its routines cannot fail here, since λ makes every matrix positive definite.
var lapack gonum.Implementation

func regress(set *trainset.Set) *regression {
	n, k := len(set.Entries), len(set.Activities)
	r := &regression{activities: k, inverse: make([]float64, n*n), coefficients: make([]float64, n*k)}
	for i, e := range set.Entries {
		r.sketches = append(r.sketches, e.Sketches[pooled.Motion])
		for j, other := range r.sketches {
			r.inverse[j*n+i] = float64(vec.Dot(r.sketches[i], other))
		}
		r.inverse[i*n+i] += ridge
		r.coefficients[i*k+set.Labels[i]] = 1
		if set.Yield != nil {
			set.Yield()
		}
	}
	lapack.Dpotrf(blas.Upper, n, r.inverse, n)
	lapack.Dpotrs(blas.Upper, n, k, r.inverse, n, r.coefficients, k)
	lapack.Dpotri(blas.Upper, n, r.inverse, n)
	return r
}

// heldOutMisses returns by how much some rows, in rising order, would fall short of each target if they
// had been left out. It needs no training: the misses m solve inverse[rows, rows] m = coefficients[rows].
func (r *regression) heldOutMisses(rows []int) [][]float64 {
	n, k := len(rows), r.activities
	var block, misses []float64
	for _, row := range rows {
		block = append(block, trainset.Pick(r.inverse[row*len(r.sketches):], rows)...)
		misses = append(misses, r.coefficients[row*k:][:k]...)
	}
	lapack.Dpotrf(blas.Upper, n, block, n)
	lapack.Dpotrs(blas.Upper, n, k, block, n, misses, k)
	return slices.Collect(slices.Chunk(misses, k))
}

func (r *regression) weights(activity int) []float32 {
	weights := make([]float32, len(r.sketches[0]))
	for i, sketch := range r.sketches {
		vec.AddScaled(weights, float32(r.coefficients[i*r.activities+activity]), sketch)
	}
	return weights
}
