package practice

import "math/rand/v2"

const leaf colour = 0x4f9a62

func drawRoom(c canvas, random *rand.Rand) {
	wall := oneOf[colour](random, 0xf4e9d8, 0xdfeaf2, 0xe4efe0, 0xf5e1dc, 0xe7e2f1)
	boards := oneOf[colour](random, 0xd8b58a, 0xc49a6c, 0xb9b4ac)
	accent := oneOf[colour](random, 0x7fa8c9, 0xdd9a7c, 0x8fb8a0, 0xb59bc9)
	floor := between(random, 0.72, 0.79)
	c = c.facing(oneOf(random, 1.0, -1))

	c.band(0, floor, wall, wall.mix(black, 0.06))
	c.band(floor, 1, boards.mix(black, 0.08), boards.mix(white, 0.1))
	c.band(floor-0.025, floor, white, wall)
	c.oval(point{0, 0.915}, between(random, 0.8, 1), 0.14, accent.mix(white, 0.35), 1)

	window := c.within(point{between(random, -0.48, -0.36), between(random, 0.28, 0.36)}, between(random, 0.27, 0.34))
	window.box(point{}, 0.95, 1.15, 0.04, white)
	window.box(point{}, 0.83, 1.03, 0.02, 0xb5dcf3)
	drawCloud(window.within(point{0.1, -0.22}, 0.22))
	window.box(point{}, 0.04, 1.1, 0, white)
	window.box(point{0, 0.05}, 0.9, 0.04, 0, white)
	window.box(point{0, 0.59}, 1.1, 0.06, 0.02, wall.mix(black, 0.16))

	picture := c.within(point{between(random, 0.34, 0.5), between(random, 0.2, 0.3)}, between(random, 0.15, 0.2))
	picture.box(point{}, 1.2, 0.95, 0.03, boards.mix(black, 0.35))
	picture.box(point{}, 1.08, 0.83, 0, 0xfdfaf3)
	picture.disc(point{-0.14, -0.04}, 0.25, accent)
	picture.box(point{0.17, 0.1}, 0.36, 0.36, 0.04, 0xf0c469)

	drawPlant(c.within(point{between(random, 0.42, 0.56), floor + 0.05}, between(random, 0.26, 0.34)), accent)
	bench := c.within(point{between(random, -0.6, -0.48), floor + 0.04}, 0.17)
	for _, side := range []float64{-1, 1} {
		bench.stroke(point{0.6 * side, -0.5}, point{0.7 * side, 0}, 0.05, 0.035, boards.mix(black, 0.45))
	}
	bench.box(point{0, -0.62}, 1.7, 0.36, 0.14, accent.mix(black, 0.08))
}

// drawPlant stands a pot on the origin.
func drawPlant(c canvas, pot colour) {
	soil := point{0, -0.3}
	for i, angle := range []float64{135, 225, 158, 204, 181} {
		tip := soil.reach(0.42+0.07*float64(i), angle)
		green := leaf.mix(black, 0.2-0.05*float64(i))
		c.stroke(soil, soil.towards(tip, 0.65), 0.01, 0.06, green)
		c.stroke(soil.towards(tip, 0.65), tip, 0.06, 0.012, green)
	}
	c.box(point{0, -0.16}, 0.32, 0.32, 0.07, pot.mix(black, 0.15))
	c.box(soil, 0.38, 0.08, 0.03, pot)
}

func drawPark(c canvas, random *rand.Rand) {
	sky := oneOf[colour](random, 0x8ccbf2, 0xa9d8ee, 0xf7c9a8, 0xb9c4f0)
	grass := oneOf[colour](random, 0x8cc674, 0xa5cb72, 0x7dbf8a)
	horizon := between(random, 0.66, 0.75)
	c = c.facing(oneOf(random, 1.0, -1))

	c.band(0, horizon, sky, sky.mix(white, 0.75))
	c.disc(point{between(random, 0.3, 0.55), between(random, 0.12, 0.2)}, 0.06, 0xfff0b3)
	for _, x := range []float64{-0.75, -0.35, 0.25, 0.7} {
		drawCloud(c.within(point{x + between(random, -0.1, 0.1), between(random, 0.1, 0.32)}, between(random, 0.06, 0.1)))
	}
	for i, x := range []float64{-0.1, -0.65, 0.55} {
		c.oval(point{x + between(random, -0.1, 0.1), horizon}, 1.1, between(random, 0.16, 0.32), grass.mix(sky, 0.6-0.13*float64(i)), 1)
	}
	c.band(horizon, 1, grass.mix(white, 0.12), grass.mix(black, 0.08))

	crown := oneOf(random, leaf, leaf, 0xe09a48, 0xeaa6b8)
	drawTree(c.within(point{between(random, -0.58, -0.44), horizon + 0.08}, between(random, 0.42, 0.54)), crown)
	drawTree(c.within(point{between(random, 0.42, 0.6), horizon + 0.03}, between(random, 0.24, 0.34)), leaf)
	for range 16 {
		flower := point{between(random, -0.85, 0.85), between(random, horizon+0.1, 0.98)}
		c.stroke(flower, flower.plus(0.002, 0.018), 0.002, 0.002, grass.mix(black, 0.25))
		c.disc(flower, 0.006, oneOf(random, white, 0xffe27a))
	}
}

func drawCloud(c canvas) {
	c.stroke(point{-0.8, 0.2}, point{0.8, 0.2}, 0.3, 0.3, white)
	c.disc(point{-0.3, -0.05}, 0.5, white)
	c.disc(point{0.35, 0.05}, 0.38, white)
}

// drawTree roots a tree of height 1 at the origin.
func drawTree(c canvas, crown colour) {
	c.oval(point{0, 0.02}, 0.5, 0.07, black, 0.1)
	c.stroke(point{}, point{0, -0.5}, 0.04, 0.028, 0x86603f)
	c.disc(point{-0.15, -0.56}, 0.19, crown.mix(black, 0.12))
	c.disc(point{0.15, -0.58}, 0.2, crown.mix(black, 0.06))
	c.disc(point{0, -0.76}, 0.23, crown)
}
