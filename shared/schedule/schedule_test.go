package schedule

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/shared/feature"
)

func TestAStreamHoldsItsValuesUntilItIsDueAgain(t *testing.T) {
	quarters := []float32{0, 0.25, 0.5, 0.75, 1, 1.25}
	for name, c := range map[string]struct {
		appearanceRate, motionRate float64
		// The samples' times, and the times at which their values were computed.
		times, appearance, motion []float32
	}{
		"no rates":           {0, 0, quarters, quarters, quarters},
		"half the rate":      {2, 0, quarters, []float32{0, 0, 0.5, 0.5, 1, 1}, quarters},
		"both lower":         {1, 2, quarters, []float32{0, 0, 0, 0, 1, 1}, []float32{0, 0, 0.5, 0.5, 1, 1}},
		"a third and higher": {3, 10, quarters, []float32{0, 0, 0.5, 0.75, 1, 1}, quarters},
		"rounded times":      {0, 5, []float32{7.1, 7.2, 7.2999, 7.4}, []float32{7.1, 7.2, 7.2999, 7.4}, []float32{7.1, 7.1, 7.2999, 7.2999}},
		"a pause":            {2, 0, []float32{0, 9.75, 10, 10.25}, []float32{0, 9.75, 9.75, 10.25}, []float32{0, 9.75, 10, 10.25}},
	} {
		spec := feature.Spec{
			Backbone: "mobilenetv3", Layer: feature.Mean, Streams: feature.Both, AppearanceRate: c.appearanceRate, MotionRate: c.motionRate,
			MotionNetwork: feature.Network{Backbone: "vgg16", Layer: feature.Mean},
		}
		schedule := New(spec)
		var vectors [][]float32
		for _, time := range c.times {
			var values []float32
			due := schedule.Due(float64(time))
			if due != "" {
				values = slices.Repeat([]float32{time}, spec.Only(due).Len())
			}
			vectors = append(vectors, schedule.Hold(due, values))
		}
		for i, vector := range vectors {
			want := slices.Concat(slices.Repeat(c.appearance[i:i+1], 960), slices.Repeat(c.motion[i:i+1], 512))
			require.True(t, slices.Equal(want, vector), "%s, at %g s", name, c.times[i])
		}
	}
}
