package vision

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/shared/feature"
)

// filmed returns a picture as a camera sees it in a share of the light, with noise of that deviation.
func filmed(picture feature.Picture, light, noise float64, random *rand.Rand) feature.Picture {
	out := make(feature.Picture, len(picture))
	for i, level := range picture {
		out[i] = byte(min(max(float64(level)*light+noise*random.NormFloat64()+0.5, 0), 255))
	}
	return out
}

// waved returns the texture with a square in its middle moved down.
func waved(dy float64) feature.Picture {
	return texture(func(x, y float64) (float64, float64) {
		if x > 72 && x < 152 && y > 72 && y < 152 {
			return 0, dy
		}
		return 0, 0
	})
}

// The hue of downward motion at full speed is from Baker et al.'s wheel.
func TestLevelledFlowSeesMotionInATenthOfTheLight(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, method := range methods {
		a, b := filmed(waved(0), 0.1, 0.5, random), filmed(waved(2), 0.1, 0.5, random)
		picture, err := FlowPicture(a, b, 0.1, feature.Flow{Method: method, Levelled: true})
		require.NoError(t, err)
		require.InDeltaSlice(t, []byte{255, 229, 0}, pixel(picture, 112, 112), 70, method)
		require.Equal(t, white, pixel(picture, 10, 10), method)
	}
}

func TestAStillSceneStaysWhiteThroughNoiseAndFlicker(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, c := range []struct{ first, second, noise float64 }{{1, 1, 2}, {0.1, 0.1, 0}, {0.1, 0.1, 3}, {0.1, 0.11, 1}, {0, 0, 2}} {
		a, b := filmed(waved(0), c.first, c.noise, random), filmed(waved(0), c.second, c.noise, random)
		picture, err := FlowPicture(a, b, 0.1, feature.Flow{Method: feature.Farneback, Levelled: true})
		require.NoError(t, err)
		require.Equal(t, Quality{Brightness: 255}, Measure(picture), "%+v", c)
	}
}

func TestAMovingCameraIsNotTakenForNoise(t *testing.T) {
	picture, err := FlowPicture(moved(0, 0), moved(0, 2), 0.1, feature.Flow{Method: feature.Farneback, Levelled: true})
	require.NoError(t, err)
	for _, at := range []int{30, 112, 190} {
		require.InDeltaSlice(t, []byte{255, 229, 0}, pixel(picture, at, at), 70)
	}
}

func TestLevelGivesTheSamePictureInAnyLight(t *testing.T) {
	random, bright := rand.New(rand.NewPCG(5, 6)), Level(waved(0))
	require.InDeltaSlice(t, bright, Level(filmed(waved(0), 0.25, 0, random)), 3)
	black := make(feature.Picture, len(bright))
	require.Equal(t, black, Level(black))
}
