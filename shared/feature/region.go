package feature

import "image"

// RegionCount is the number of regions that MMSP pools over.
const RegionCount = 6

// Region is a block of cells in a backbone's last grid.
type Region struct {
	Name  string
	Cells image.Rectangle
}

// Regions returns MMSP's regions, in the order of a vector. The paper defines
// them on a 7 x 7 grid; on another they keep their proportions. An MMSP vector
// holds each region's mean of every channel, then each region's maximum.
func Regions(grid int) [RegionCount]Region {
	at := func(seventh int) int { return (2*seventh*grid + 7) / 14 }
	block := func(left, top, right, bottom int) image.Rectangle {
		if cells := image.Rect(at(left), at(top), at(right), at(bottom)); !cells.Empty() {
			return cells
		}
		return image.Rect(0, 0, grid, grid) // the centre of 2 x 2 touches every cell
	}
	return [RegionCount]Region{
		{"whole", block(0, 0, 7, 7)},
		{"centre", block(2, 2, 5, 5)},
		{"top left", block(0, 0, 4, 4)},
		{"top right", block(3, 0, 7, 4)},
		{"bottom left", block(0, 3, 4, 7)},
		{"bottom right", block(3, 3, 7, 7)},
	}
}
