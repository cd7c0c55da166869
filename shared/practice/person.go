package practice

import "math/rand/v2"

// The body's measures, in body heights.
const (
	legPart = 0.225 // thigh and shin alike
	armPart = 0.155
	trunk   = 0.27
	head    = 0.078 // its radius
)

type hairstyle int

const (
	short hairstyle = iota
	long
	bun
	curly
)

// person is all that a figure keeps from frame to frame.
type person struct {
	feet                              point
	height, build                     float64
	hand                              float64 // 1 or -1: the side that waves
	pace, phase                       float64
	skin, hair, shirt, trousers, shoe colour
	style                             hairstyle
	sleeves, shorts, stripes          bool
}

// newPerson gives neighbouring numbers different shirts and hairstyles, and
// leaves the rest to chance.
func newPerson(number int, random *rand.Rand) person {
	shirts := []colour{0xe8604c, 0x3d6fd8, 0xf2b134, 0x8a5cc7, 0x1f9e8e, 0xe2578f, 0xf28a3c}
	coin := func() bool { return random.IntN(2) == 0 }
	return person{
		feet:     point{between(random, -0.11, 0.11), between(random, 0.9, 0.95)},
		height:   between(random, 0.58, 0.72),
		build:    between(random, 0.92, 1.18),
		hand:     oneOf(random, 1.0, 1, -1),
		pace:     between(random, 0.9, 1.12),
		phase:    between(random, 0, 10),
		skin:     oneOf[colour](random, 0xf6d2b5, 0xe8b48c, 0xc98e63, 0x9c6644, 0x70492f),
		hair:     oneOf[colour](random, 0x241c1a, 0x241c1a, 0x4d3020, 0x96492a, 0xc99a4e, 0x8d9096),
		shirt:    shirts[uint(number)%uint(len(shirts))],
		trousers: oneOf[colour](random, 0x2c3a58, 0x33363f, 0x40587c, 0x59463c, 0x2f4f4a),
		shoe:     oneOf[colour](random, 0xfafafa, 0x22242a, 0xd9483b),
		style:    hairstyle(uint(number+number/4) % 4),
		sleeves:  coin(),
		shorts:   random.IntN(4) == 0,
		stripes:  coin(),
	}
}

func (p person) draw(scene canvas, pose pose) {
	c := scene.within(p.feet, p.height).facing(p.hand)
	c.oval(point{0, 0.005}, 0.46-pose.hop, 0.065, black, 0.16)

	standing := point{}.reach(legPart, pose.leg.upper).reach(legPart, pose.leg.lower).y
	hips := point{0, -standing - 0.035 - pose.hop}
	up := 180 - pose.lean
	chest := hips.reach(trunk, up)
	face := chest.reach(0.145, up-pose.lean/3)

	p.drawBackHair(c, face)
	for _, side := range []float64{-1, 1} {
		p.drawLeg(c.facing(side), hips.plus(0.04*p.build, 0), pose.leg)
	}
	c.box(hips.plus(0, 0.005), 0.178*p.build, 0.1, 0.04, p.trousers)
	c.stroke(chest, face, 0.027, 0.025, p.skin.mix(black, 0.1))
	p.drawShirt(c, hips, chest, up)
	p.drawHead(c.within(face, head), -pose.lean)
	for i, side := range []float64{-1, 1} {
		shoulder := chest.reach(0.088*p.build, up-90*side)
		shoulder.x *= side
		arm := pose.arms[i]
		wrist := p.drawArm(c.facing(side), shoulder, limb{arm.upper - side*pose.lean, arm.lower - side*pose.lean})
		if pose.cup && i == 1 {
			c.box(wrist.plus(0.012, -0.03), 0.055, 0.075, 0.012, white)
		}
	}
}

func (p person) drawLeg(c canvas, hip point, leg limb) {
	knee := hip.reach(legPart, leg.upper)
	ankle := knee.reach(legPart, leg.lower)
	if p.shorts {
		c.stroke(knee, ankle, 0.033*p.build, 0.021, p.skin)
	} else {
		c.stroke(knee, ankle, 0.038*p.build, 0.027, p.trousers)
	}
	c.stroke(hip, knee, 0.049*p.build, 0.038*p.build, p.trousers)
	c.stroke(ankle.plus(0, 0.014), ankle.plus(0.042, 0.021), 0.027, 0.02, p.shoe)
}

func (p person) drawShirt(c canvas, hips, chest point, up float64) {
	waist, r := hips.reach(0.03, up), 0.036
	for _, across := range []float64{-1, -0.33, 0.33, 1} {
		c.stroke(waist.reach(across*(0.09*p.build-r), up-90), chest.reach(across*(0.105*p.build-r), up-90), r, r, p.shirt)
	}
	c.stroke(waist.reach(0.09*p.build-r, up-90), waist.reach(0.09*p.build-r, up+90), r, r, p.shirt)
	if p.stripes {
		for _, height := range []float64{0.2, 0.45, 0.7} {
			middle, half := waist.towards(chest, height), (0.09+0.015*height)*p.build-0.012
			c.stroke(middle.reach(half, up-90), middle.reach(half, up+90), 0.011, 0.011, p.shirt.mix(white, 0.75))
		}
	}
	c.disc(chest.reach(0.036, up), 0.026, p.skin.mix(black, 0.1))
}

func (p person) drawArm(c canvas, shoulder point, arm limb) (wrist point) {
	elbow := shoulder.reach(armPart, arm.upper)
	wrist = elbow.reach(armPart, arm.lower)
	sleeve := p.shirt.mix(black, 0.08)
	c.stroke(shoulder, elbow, 0.028*p.build, 0.025*p.build, p.skin)
	c.stroke(elbow, wrist, 0.025*p.build, 0.019, p.skin)
	if p.sleeves {
		c.stroke(shoulder, elbow, 0.035*p.build, 0.029*p.build, sleeve)
		c.stroke(elbow, elbow.towards(wrist, 0.7), 0.029*p.build, 0.025, sleeve)
	} else {
		c.stroke(shoulder, shoulder.towards(elbow, 0.4), 0.035*p.build, 0.033*p.build, sleeve)
	}
	c.disc(wrist.reach(0.008, arm.lower), 0.027, p.skin)
	return wrist
}

func (p person) drawBackHair(body canvas, face point) {
	c := body.within(face, head)
	switch p.style {
	case long:
		c.box(point{0, 0.35}, 2.4, 2.9, 1.05, p.hair)
	case bun:
		c.disc(point{0, -1.3}, 0.48, p.hair)
	case curly:
		for angle := 85.0; angle < 280; angle += 38 {
			c.disc(point{}.reach(0.95, angle), 0.5, p.hair)
		}
	default:
	}
}

// drawHead works in units of the head's radius, tilted by an angle.
func (p person) drawHead(c canvas, tilt float64) {
	at := func(x, y float64) point { return point{}.reach(y, tilt).reach(x, tilt+90) }
	const ink = 0x2a2022
	c.disc(at(0, -0.14), 1.04, p.hair)
	c.stroke(at(-0.92, 0.15), at(0.92, 0.15), 0.17, 0.17, p.skin)
	c.disc(at(0, 0.12), 0.9, p.skin)
	c.stroke(at(-0.68, -0.45), at(0.2, -0.78), 0.24, 0.3, p.hair)
	c.stroke(at(0.35, -0.75), at(0.76, -0.4), 0.26, 0.16, p.hair)
	for _, side := range []float64{-1, 1} {
		c.disc(at(0.33*side, 0.08), 0.095, ink)
		c.disc(at(0.55*side, 0.4), 0.14, p.skin.mix(0xe2574c, 0.25))
		c.stroke(at(0.24*side, 0.48), at(0.09*side, 0.59), 0.04, 0.045, ink)
	}
	c.stroke(at(-0.09, 0.59), at(0.09, 0.59), 0.045, 0.045, ink)
}
