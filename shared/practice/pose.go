package practice

import "math"

// limb is the angles of an arm's or a leg's two parts, in degrees from hanging
// straight down, away from the body.
type limb struct{ upper, lower float64 }

// pose is a figure's stance at one moment.
type pose struct {
	arms [2]limb
	leg  limb    // both alike
	lean float64 // of the trunk, in degrees
	hop  float64 // off the ground, in body heights
	cup  bool    // in the hand of arms[1]
}

// poseAt returns the pose after t seconds at an average pace. No period is a
// whole second, which sampling once a second would freeze.
func poseAt(activity Activity, t float64) pose {
	swing := func(period float64) float64 { return math.Sin(2 * math.Pi * t / period) }
	hanging := limb{11, 4}
	p := pose{arms: [2]limb{hanging, hanging}, leg: limb{4, 2}}
	switch activity {
	case Waving:
		p.arms[1] = limb{112 + 12*swing(0.72), 165 + 34*swing(0.72)}
		p.lean = -2
	case Jumping:
		open := (1 + swing(1.22)) / 2
		arm := limb{15 + 135*open, 12 + 160*open}
		p.arms, p.leg = [2]limb{arm, arm}, limb{2 + 22*open, 1 + 18*open}
		p.hop = 0.24 * open * (1 - open)
	case Squatting:
		depth := (1 + swing(1.7)) / 2
		arm := limb{32 + 14*depth, -115 - 10*depth}
		// The shin leans in by as much as the thigh leans out, so the feet stay put.
		thigh := 19 + 56*depth
		shin := math.Asin(0.6-math.Sin(thigh*math.Pi/180)) * 180 / math.Pi
		p.arms, p.leg = [2]limb{arm, arm}, limb{thigh, shin}
	case Stretching:
		p.lean = 27 * swing(2.6)
		arm := limb{155, 205}
		p.arms, p.leg = [2]limb{arm, arm}, limb{11, 9}
	case Clapping:
		apart := (1 + swing(0.6)) / 2
		arm := limb{16 + 16*apart, -122 - 52*apart}
		p.arms = [2]limb{arm, arm}
	case Drinking:
		raised := min(1.25*(1+swing(1.9))/2, 1)
		p.arms[1], p.cup = limb{14 - 66*raised, -75 - 120*raised}, true
		p.lean = -2 * raised
	default:
		p.lean = 0.2 * swing(4.3) // Nobody stands quite still.
	}
	return p
}
