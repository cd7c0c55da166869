package vision

import (
	"errors"
	"math"

	"gocv.io/x/gocv"

	"egolens/shared/feature"
)

// wheel holds the 55 hues of Baker et al.'s Middlebury flow coding, and the
// first once more. Each is stored as how far its red, green and blue lie below
// white.
var wheel = func() (inks [][3]float32) {
	const red, green, blue = 0, 1, 2
	for _, arc := range []struct {
		steps, full, ramp int
		rising            bool
	}{
		{15, red, green, true}, {6, green, red, false}, {4, green, blue, true},
		{11, blue, green, false}, {13, blue, red, true}, {6, red, blue, false},
	} {
		for step := range arc.steps {
			ink := [3]float32{255, 255, 255}
			ink[arc.full], ink[arc.ramp] = 0, float32(255*step/arc.steps)
			if arc.rising {
				ink[arc.ramp] = 255 - ink[arc.ramp]
			}
			inks = append(inks, ink)
		}
	}
	return append(inks, inks[0])
}()

// drawFlow colours a field of shifts. The longest shift, or floor if that is
// longer, gets the pure hue.
func drawFlow(field gocv.Mat, floor float32) (feature.Picture, error) {
	xy, length, angle := gocv.Split(field), gocv.NewMat(), gocv.NewMat()
	defer xy[0].Close()
	defer xy[1].Close()
	defer length.Close()
	defer angle.Close()
	if err := gocv.CartToPolar(xy[0], xy[1], &length, &angle, false); err != nil {
		return nil, err
	}
	lengths, lengthErr := length.DataPtrFloat32()
	angles, angleErr := angle.DataPtrFloat32()
	if err := errors.Join(lengthErr, angleErr); err != nil {
		return nil, err
	}

	_, longest, _, _ := gocv.MinMaxLoc(length)
	scale, last := 1/max(longest, floor), len(wheel)-2
	picture := make(feature.Picture, 3*len(angles))
	for i, angle := range angles {
		position := angle * float32(last) * (1 / (2 * math.Pi))
		below := max(0, min(int(position), last))
		from, to, share, speed := &wheel[below], &wheel[below+1], position-float32(below), lengths[i]*scale
		pixel := picture[3*i : 3*i+3]
		pixel[0] = byte(255 - speed*(from[0]+share*(to[0]-from[0])))
		pixel[1] = byte(255 - speed*(from[1]+share*(to[1]-from[1])))
		pixel[2] = byte(255 - speed*(from[2]+share*(to[2]-from[2])))
	}
	return picture, nil
}
