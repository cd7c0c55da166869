package vision

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"
)

const (
	steadyStep   = 8    // pixels between the points that the camera's motion is fitted to
	steadyRounds = 5    // of reweighting
	steadyNoise  = 0.25 // pixels; a point this close to the fit always counts
)

// affine is a shift that changes evenly across the picture, as when a camera
// pans, rolls or moves forward. Each axis has factors for x, for y and for 1.
type affine [2][3]float64

func (a *affine) at(x, y float64) (dx, dy float64) {
	return a[0][0]*x + a[0][1]*y + a[0][2], a[1][0]*x + a[1][1]*y + a[1][2]
}

type shift struct{ x, y, dx, dy float64 }

// subtractCamera removes from a field, which holds each pixel's shift in x and
// y, the motion that most of the picture shares.
func subtractCamera(field []float32, side int) {
	var points []shift
	for y := steadyStep / 2; y < side; y += steadyStep {
		for x := steadyStep / 2; x < side; x += steadyStep {
			at := 2 * (y*side + x)
			points = append(points, shift{float64(x), float64(y), float64(field[at]), float64(field[at+1])})
		}
	}
	camera := fitCamera(points)
	for y := range side {
		for x := range side {
			dx, dy := camera.at(float64(x), float64(y))
			at := 2 * (y*side + x)
			field[at] -= float32(dx)
			field[at+1] -= float32(dy)
		}
	}
}

// fitCamera starts from the median shift and refits by least squares with
// Tukey's weights, so that hands and other things that move by themselves have
// no say while they cover less than half of the picture.
func fitCamera(points []shift) affine {
	camera := affine{
		{2: median(points, func(p shift) float64 { return p.dx })},
		{2: median(points, func(p shift) float64 { return p.dy })},
	}
	miss := func(p shift) float64 {
		dx, dy := camera.at(p.x, p.y)
		return math.Hypot(p.dx-dx, p.dy-dy)
	}
	for range steadyRounds {
		cutoff := max(3*median(points, miss), steadyNoise)
		var normal [3 * 3]float64
		var target [3 * 2]float64
		for _, p := range points {
			r := min(miss(p)/cutoff, 1)
			weight, basis := (1-r*r)*(1-r*r), [3]float64{p.x, p.y, 1}
			for i, u := range basis {
				for j, v := range basis {
					normal[3*i+j] += weight * u * v
				}
				target[2*i] += weight * u * p.dx
				target[2*i+1] += weight * u * p.dy
			}
		}
		var fit mat.Dense
		if fit.Solve(mat.NewDense(3, 3, normal[:]), mat.NewDense(3, 2, target[:])) != nil {
			break
		}
		mat.Col(camera[0][:], 0, &fit)
		mat.Col(camera[1][:], 1, &fit)
	}
	return camera
}

func median(points []shift, value func(shift) float64) float64 {
	values := make([]float64, len(points))
	for i, p := range points {
		values[i] = value(p)
	}
	slices.Sort(values)
	return values[len(values)/2]
}
