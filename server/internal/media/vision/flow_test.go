package vision

import (
	"bytes"
	"encoding/binary"
	"math"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/shared/feature"
)

const side = 224

var (
	white   = []byte{255, 255, 255}
	methods = []feature.FlowMethod{feature.Farneback, feature.DIS}
)

// texture draws a smooth pattern, with each point moved by a shift.
func texture(shift func(x, y float64) (dx, dy float64)) feature.Picture {
	var picture feature.Picture
	for i := range side * side {
		x, y := float64(i%side), float64(i/side)
		dx, dy := shift(x, y)
		x, y = x-dx, y-dy
		level := byte(128 + 40*math.Sin(x/3.1+math.Sin(y/9)) + 40*math.Cos(y/2.7+math.Sin(x/7)) + 30*math.Sin((x+y)/11))
		picture = append(picture, level, level, level)
	}
	return picture
}

func moved(dx, dy float64) feature.Picture {
	return texture(func(_, _ float64) (float64, float64) { return dx, dy })
}

func pixel(picture feature.Picture, x, y int) []byte { return picture[3*(y*side+x):][:3] }

// The hues are worked out from Baker et al.'s wheel. Half a pixel in 0.05 s is
// half of the floor, so each is half way to white.
func TestHueIsDirectionAndSaturationIsSpeed(t *testing.T) {
	for _, method := range methods {
		for _, c := range []struct {
			dx, dy float64
			want   []byte
		}{
			{0, 0.5, []byte{255, 242, 127}},
			{-0.5, 0, []byte{127, 232, 255}},
			{0, -0.5, []byte{171, 127, 255}},
			{0.354, 0.354, []byte{255, 185, 127}},
		} {
			picture, err := FlowPicture(moved(0, 0), moved(c.dx, c.dy), 0.05, feature.Flow{Method: method})
			require.NoError(t, err)
			require.InDeltaSlice(t, c.want, pixel(picture, 112, 112), 18, "%s, %+v", method, c)
		}
	}
}

// Two pixels in 0.2 s are half of the floor. In smaller frames that motion covers fewer pixels, and keeps its colour.
func TestTheFloorScalesWithTheSide(t *testing.T) {
	const small = 128
	first, err := Resize(moved(0, 0), small)
	require.NoError(t, err)
	second, err := Resize(moved(0, 2), small)
	require.NoError(t, err)
	for _, method := range methods {
		picture, err := FlowPicture(first, second, 0.2, feature.Flow{Method: method})
		require.NoError(t, err)
		require.Len(t, picture, 3*small*small)
		require.InDeltaSlice(t, []byte{255, 242, 127}, []byte(picture[3*(small/2*small+small/2):][:3]), 18, method)
	}
}

func TestFastMotionIsScaledByItsMaximum(t *testing.T) {
	bump := texture(func(x, y float64) (float64, float64) { return 0, 3 * math.Exp(-((x-112)*(x-112)+(y-112)*(y-112))/3000) })
	picture, err := FlowPicture(moved(0, 0), bump, 0.05, feature.Flow{Method: feature.Farneback})
	require.NoError(t, err)
	require.InDelta(t, 0, pixel(picture, 112, 112)[2], 12)
	require.InDelta(t, 127, pixel(picture, 112+46, 112)[2], 12, "where the shift has halved")
}

func TestNoMotionIsWhite(t *testing.T) {
	flow := feature.Flow{Method: feature.Farneback}
	for _, second := range []feature.Picture{nil, moved(0, 0)} {
		picture, err := FlowPicture(moved(0, 0), second, 0, flow)
		require.NoError(t, err)
		require.Equal(t, bytes.Repeat(white, side*side), []byte(picture))
	}
	_, err := FlowPicture(moved(0, 0), moved(1, 0), math.NaN(), flow)
	require.ErrorContains(t, err, "must come after")
	_, err = FlowPicture(moved(0, 0), moved(1, 0)[3:], 0.1, flow)
	require.ErrorContains(t, err, "not a picture")
}

func TestSteadyLeavesWhatMovesByItself(t *testing.T) {
	// The camera pans and rolls, while a hand in one corner also moves down.
	second := texture(func(x, y float64) (dx, dy float64) {
		dx, dy = 2-0.01*(y-112), 0.01*(x-112)
		if x > 130 && y > 130 {
			dy += 2
		}
		return dx, dy
	})
	for _, method := range methods {
		picture, err := FlowPicture(moved(0, 0), second, 0.1, feature.Flow{Method: method, Steady: true})
		require.NoError(t, err)
		for _, at := range [][2]int{{40, 40}, {180, 40}, {40, 180}} {
			require.InDeltaSlice(t, white, pixel(picture, at[0], at[1]), 20, "%s at %v", method, at)
		}
		require.Less(t, pixel(picture, 175, 175)[2], byte(140), method)
		require.Equal(t, byte(255), pixel(picture, 175, 175)[0], method)
	}
}

func TestQuality(t *testing.T) {
	lit := func(scale, offset float64) Quality {
		picture := moved(0, 0)
		for i, level := range picture {
			picture[i] = byte(float64(level)*scale + offset)
		}
		return Measure(picture)
	}
	require.Equal(t, Quality{Brightness: 77}, lit(0, 77))
	// Three waves of amplitudes 40, 40 and 30 have this deviation.
	require.InDelta(t, math.Sqrt((40*40+40*40+30*30)/2), lit(1, 0).Contrast, 1)

	for name, c := range map[string]struct {
		Quality
		dark, covered bool
	}{
		"clear":   {lit(1, 0), false, false},
		"dim":     {lit(0.3, 0), false, false},
		"night":   {lit(0.05, 0), true, false},
		"a coat":  {lit(0.04, 50), false, true},
		"ceiling": {lit(0.04, 220), false, true},
	} {
		require.Equal(t, c.dark, c.Dark(), name)
		require.Equal(t, c.covered, c.Covered(), name)
	}
}

// ITU-R BT.2408 gives the signals of an 18% grey card and of diffuse white.
func TestToneCurvesAgreeOnGreyAndWhite(t *testing.T) {
	for curve, signals := range map[*ToneCurve][3]float64{HLG(): {0, 0.38, 0.75}, PQ(): {0, 0.38, 0.58}} {
		for i, want := range []int{0, 100, 224} {
			deep := bytes.Repeat(binary.LittleEndian.AppendUint16(nil, uint16(signals[i]*65535)), 3)
			require.InDeltaSlice(t, []int{want, want, want}, curve.Map(deep), 3)
		}
	}
}

func BenchmarkFlowPicture(b *testing.B) {
	first, second := moved(0, 0), moved(1.5, -1)
	for name, flow := range map[string]feature.Flow{
		"farneback": {Method: feature.Farneback}, "dis": {Method: feature.DIS}, "steady dis": {Method: feature.DIS, Steady: true},
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				_, err := FlowPicture(first, second, 0.1, flow)
				require.NoError(b, err)
			}
		})
	}
}
