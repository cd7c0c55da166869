package recipes

import (
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/shared/feature"
)

func TestAChoiceGivesOneRecipeWhateverWasChosenBefore(t *testing.T) {
	usual, paper := DefaultVideo(), mmspTPMM()
	fast := usual
	fast.Spec.Backbone, fast.Spec.Side = feature.Fastest, 0
	own := usual
	own.Spec.Flow.Method = feature.DIS
	require.Empty(t, own.Choice())

	want := map[string]Recipe{"vgg16": usual, feature.Fastest: fast, Paper: paper, "siglip2": WordsMotion()}
	for _, before := range []Recipe{usual, fast, paper, own, WordsMotion(), WordsPhotos()} {
		for choice, recipe := range want {
			require.Equal(t, recipe, before.Switch(choice))
			require.Equal(t, choice, recipe.Choice())
		}
	}
}

func TestARecipeForPhotosOnlyChangesItsBackbone(t *testing.T) {
	want := FastPhotos()
	want.Spec.Backbone = "vgg16"
	require.Equal(t, want, FastPhotos().Switch("vgg16"))
}
