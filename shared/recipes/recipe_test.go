package recipes

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestRecipes(t *testing.T) {
	for _, name := range []string{"default", "mmsp-tpmm", "fc6-forest"} {
		for _, photos := range []bool{false, true} {
			r, err := Find(name, photos)
			require.NoError(t, err)
			require.NoError(t, r.Validate())
			require.Equal(t, name, r.Name)
		}
	}
	_, err := Find("best", false)
	require.ErrorContains(t, err, `unknown recipe "best"`)

	for message, change := range map[string]func(*Recipe){
		"rate of 11":         func(r *Recipe) { r.Rate = 11 },
		"have no motion":     func(r *Recipe) { r.Rate = 0 },
		"window of -1":       func(r *Recipe) { r.Window = -1 },
		"unknown pooling":    func(r *Recipe) { r.Pooling = "" },
		"unknown scaling":    func(r *Recipe) { r.Scaling = "" },
		"unknown classifier": func(r *Recipe) { r.Classifier = "" },
		"C of -1":            func(r *Recipe) { r.C = -1 },
		"motion weight of 1": func(r *Recipe) { r.MotionWeight = 1 },
		"unknown forest":     func(r *Recipe) { r.Inputs = "fc8" },
		"fine-tuning needs":  func(r *Recipe) { r.Classifier, r.FineTune = Network, true },
		"smoothing":          func(r *Recipe) { r.Smoothing.Gap = -1 },
	} {
		r := DefaultVideo()
		change(&r)
		require.ErrorContains(t, r.Validate(), message)
	}
}
