package vision

import (
	"encoding/binary"
	"math"
	"sync"
)

const (
	toneLevels = 1 << 10 // steps of an HDR signal
	lightSteps = 1 << 12 // steps of ordinary light
	paperWhite = 203     // candelas a square metre: diffuse white in HDR video (ITU-R BT.2408)
	toneKnee   = 0.5     // the share of paperWhite above which light is compressed
)

// ToneCurve turns HDR pixels, which phones record by default, into ordinary
// ones. Taken as they are, they look grey and flat.
type ToneCurve struct {
	light [toneLevels]float32 // of each signal level, from 0 to 1
	level [lightSteps]uint8   // of each step of light
}

// HLG returns the curve for hybrid log-gamma, shown on a screen of 1,000 candelas.
var HLG = sync.OnceValue(func() *ToneCurve {
	return newToneCurve(func(signal float64) float64 {
		scene := signal * signal / 3
		if signal > 0.5 {
			scene = (math.Exp((signal-0.55991073)/0.17883277) + 0.28466892) / 12
		}
		return 1000 * math.Pow(scene, 1.2)
	})
})

// PQ returns the curve for the perceptual quantiser of HDR10.
var PQ = sync.OnceValue(func() *ToneCurve {
	return newToneCurve(func(signal float64) float64 {
		p := math.Pow(signal, 1/78.84375)
		return 10000 * math.Pow(max(p-0.8359375, 0)/(18.8515625-18.6875*p), 1/0.1593017578125)
	})
})

// newToneCurve takes a transfer function of ITU-R BT.2100, from signal to candelas.
func newToneCurve(candelas func(signal float64) float64) *ToneCurve {
	var curve ToneCurve
	for i := range curve.light {
		light := candelas(float64(i)/(toneLevels-1)) / paperWhite
		if over := light - toneKnee; over > 0 {
			light = toneKnee + (1-toneKnee)*over/(over+1-toneKnee)
		}
		curve.light[i] = float32(light)
	}
	for i := range curve.level {
		curve.level[i] = uint8(math.Round(255 * math.Pow(float64(i)/(lightSteps-1), 1/2.2)))
	}
	return &curve
}

// Map takes RGB pixels of 16 little-endian bits a channel, with the primaries of
// BT.2020, and returns them with 8 bits and those of BT.709.
func (c *ToneCurve) Map(deep []byte) []byte {
	light := func(channel []byte) float32 { return c.light[binary.LittleEndian.Uint16(channel)/(1<<16/toneLevels)] }
	level := func(light float32) byte { return c.level[max(0, min(int(light*lightSteps), lightSteps-1))] }
	pixels := make([]byte, 0, len(deep)/2)
	for ; len(deep) >= 6; deep = deep[6:] {
		r, g, b := light(deep), light(deep[2:]), light(deep[4:])
		pixels = append(pixels,
			level(1.6605*r-0.5876*g-0.0728*b),
			level(-0.1246*r+1.1329*g-0.0083*b),
			level(-0.0182*r-0.1006*g+1.1187*b))
	}
	return pixels
}
