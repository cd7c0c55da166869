package practice

import (
	"image"
	"math"
)

// colour is 0xRRGGBB.
type colour uint32

const (
	black colour = 0x000000
	white colour = 0xffffff
)

func (c colour) rgb() [3]uint8 { return [3]uint8{uint8(c >> 16), uint8(c >> 8), uint8(c)} }

// mix moves a share of the way to another colour.
func (c colour) mix(other colour, share float64) (mixed colour) {
	to := other.rgb()
	for i, from := range c.rgb() {
		mixed = mixed<<8 | colour(float64(from)+share*(float64(to[i])-float64(from))+0.5)
	}
	return mixed
}

type point struct{ x, y float64 }

func (p point) plus(x, y float64) point { return point{p.x + x, p.y + y} }

// reach goes a length in the direction of an angle, in degrees from straight
// down towards the right.
func (p point) reach(length, angle float64) point {
	sin, cos := math.Sincos(angle * math.Pi / 180)
	return p.plus(length*sin, length*cos)
}

func (p point) towards(q point, share float64) point { return p.plus(share*(q.x-p.x), share*(q.y-p.y)) }

// canvas draws smooth shapes in units of its own. To begin with, y runs from 0
// at the top to 1 at the bottom, and x is 0 in the middle.
type canvas struct {
	*image.RGBA
	origin point // in pixels
	unit   point // pixels to one unit along each axis; a negative x mirrors
}

func newCanvas(dst *image.RGBA) canvas {
	height := float64(dst.Rect.Dy())
	return canvas{dst, point{float64(dst.Rect.Min.X+dst.Rect.Max.X) / 2, float64(dst.Rect.Min.Y)}, point{height, height}}
}

// within returns a canvas with its origin at p and units of the given size.
func (c canvas) within(p point, size float64) canvas {
	return canvas{c.RGBA, c.pixel(p), point{c.unit.x * size, c.unit.y * size}}
}

// facing mirrors the canvas if side is -1.
func (c canvas) facing(side float64) canvas {
	c.unit.x *= side
	return c
}

func (c canvas) pixel(p point) point { return c.origin.plus(p.x*c.unit.x, p.y*c.unit.y) }

// band fills the picture's width between two heights, shading from one colour
// to the other.
func (c canvas) band(top, bottom float64, from, to colour) {
	first, last := int(c.pixel(point{0, top}).y), int(math.Ceil(c.pixel(point{0, bottom}).y))
	for y := max(first, c.Rect.Min.Y); y < min(last, c.Rect.Max.Y); y++ {
		row := c.Pix[c.PixOffset(c.Rect.Min.X, y):][:4*c.Rect.Dx()]
		rgb := from.mix(to, float64(y-first)/float64(last-first)).rgb()
		for done := copy(row, []uint8{rgb[0], rgb[1], rgb[2], 255}); done < len(row); done *= 2 {
			copy(row[done:], row[:done])
		}
	}
}

// box draws a rectangle with round corners.
func (c canvas) box(centre point, width, height, radius float64, ink colour) {
	p, r := c.pixel(centre), radius*c.unit.y
	w, h := width/2*c.unit.y, height/2*c.unit.y
	c.fill(p.plus(-w, -h), p.plus(w, h), ink, 1, func(x, y float64) float64 {
		dx, dy := math.Abs(x-p.x)-w+r, math.Abs(y-p.y)-h+r
		if dx > 0 && dy > 0 {
			return math.Sqrt(dx*dx+dy*dy) - r
		}
		return max(dx, dy) - r
	})
}

// stroke draws a line with round ends, tapering from one radius to the other.
func (c canvas) stroke(from, to point, fromRadius, toRadius float64, ink colour) {
	a, b, ra, rb := c.pixel(from), c.pixel(to), fromRadius*c.unit.y, toRadius*c.unit.y
	run, rise, r := b.x-a.x, b.y-a.y, max(ra, rb)
	scale := 1 / max(run*run+rise*rise, 1e-9)
	c.fill(point{min(a.x, b.x) - r, min(a.y, b.y) - r}, point{max(a.x, b.x) + r, max(a.y, b.y) + r}, ink, 1, func(x, y float64) float64 {
		along := max(0, min(((x-a.x)*run+(y-a.y)*rise)*scale, 1))
		dx, dy := x-a.x-along*run, y-a.y-along*rise
		return math.Sqrt(dx*dx+dy*dy) - ra - along*(rb-ra)
	})
}

func (c canvas) disc(centre point, radius float64, ink colour) {
	c.stroke(centre, centre, radius, radius, ink)
}

// oval draws a flat ellipse, through which what lies beneath may show.
func (c canvas) oval(centre point, width, height float64, ink colour, opacity float64) {
	p, w, h := c.pixel(centre), width/2*c.unit.y, height/2*c.unit.y
	c.fill(p.plus(-w, -h), p.plus(w, h), ink, opacity, func(x, y float64) float64 {
		dx, dy := (x-p.x)*h/w, y-p.y
		return math.Sqrt(dx*dx+dy*dy) - h
	})
}

// fill paints a shape that lies between two corners, given each pixel's distance
// outside it. That distance also says how far along a row nothing can change,
// so it is asked for only near the edge.
func (c canvas) fill(low, high point, ink colour, opacity float64, outside func(x, y float64) float64) {
	area, rgb := image.Rect(int(low.x)-1, int(low.y)-1, int(high.x)+2, int(high.y)+2).Intersect(c.Rect), ink.rgb()
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; {
			distance := outside(float64(x)+0.5, float64(y)+0.5)
			same := min(max(1, int(0.8*math.Abs(distance))), area.Max.X-x)
			if cover := int(256 * opacity * min(0.5-distance, 1)); cover > 0 {
				for run := c.Pix[c.PixOffset(x, y):][:4*same]; len(run) >= 4; run = run[4:] {
					run[0] = uint8((int(run[0])*(256-cover) + int(rgb[0])*cover) >> 8)
					run[1] = uint8((int(run[1])*(256-cover) + int(rgb[1])*cover) >> 8)
					run[2] = uint8((int(run[2])*(256-cover) + int(rgb[2])*cover) >> 8)
				}
			}
			x += same
		}
	}
}
