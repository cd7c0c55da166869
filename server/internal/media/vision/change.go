package vision

import (
	"math"
	"slices"

	"egolens/shared/feature"
)

// changeCells is the cells along each side of a changeMap.
const changeCells = 16

// A cell has changed if its two frames differ by more than noiseFactor times the
// noise. All these are root mean squares, in grey levels.
const (
	noiseFactor = 2
	// leastNoise covers the rounding to whole levels.
	leastNoise = 0.375
	// mostNoise keeps a moving camera, which changes every cell, from passing for noise.
	mostNoise = 4
)

// changeMap is 1 for each cell in or beside which two frames differ by more than their noise, and 0 elsewhere.
type changeMap [changeCells][changeCells]float32

// findChanges compares two frames. It takes the noise from the quarter of the cells that changed least.
func findChanges(a, b feature.Picture) (changed changeMap) {
	var cells [changeCells][changeCells]struct{ count, level, shift, squares float64 }
	side, flicker := a.Side(), 0.0
	for y := range side {
		for x := range side {
			at, cell := 3*(y*side+x), &cells[y*changeCells/side][x*changeCells/side]
			level := float64(grey(a[at:])) / 256
			shift := float64(grey(b[at:]))/256 - level
			cell.count, cell.level, cell.shift, cell.squares = cell.count+1, cell.level+level, cell.shift+shift, cell.squares+shift*shift
			flicker += shift
		}
	}
	flicker /= float64(side * side)

	var differences [changeCells][changeCells]float64
	quiet := []float64{mostNoise}
	for y, row := range cells {
		for x, c := range row {
			// The lesser of two, since the flicker of a lamp is no motion, and neither is a cell that did not follow it.
			mean := c.squares / c.count
			differences[y][x] = math.Sqrt(max(0, min(mean, mean-2*flicker*c.shift/c.count+flicker*flicker)))
			if level := c.level / c.count; level > 0.5 && level < 254 { // black bars and glare hide their noise
				quiet = append(quiet, differences[y][x])
			}
		}
	}
	slices.Sort(quiet)
	limit := noiseFactor * min(max(quiet[len(quiet)/4], leastNoise), mostNoise)
	for y, row := range differences {
		for x, difference := range row {
			if difference > limit {
				changed.mark(x, y)
			}
		}
	}
	return changed
}

// mark sets a cell and those around it.
func (m *changeMap) mark(x, y int) {
	for row := max(y-1, 0); row < min(y+2, changeCells); row++ {
		for column := max(x-1, 0); column < min(x+2, changeCells); column++ {
			m[row][column] = 1
		}
	}
}

// fade multiplies a field of shifts by the map, which it blends from cell to cell.
func (m *changeMap) fade(shifts []float32, side int) {
	between := func(pixel int) (cell int, share float32) {
		at := min(max((float32(pixel)+0.5)*changeCells/float32(side)-0.5, 0), changeCells-1)
		cell = min(int(at), changeCells-2)
		return cell, at - float32(cell)
	}
	for y := range side {
		row, down := between(y)
		for x := range side {
			column, right := between(x)
			above := m[row][column] + right*(m[row][column+1]-m[row][column])
			below := m[row+1][column] + right*(m[row+1][column+1]-m[row+1][column])
			weight, at := above+down*(below-above), 2*(y*side+x)
			shifts[at], shifts[at+1] = weight*shifts[at], weight*shifts[at+1]
		}
	}
}
