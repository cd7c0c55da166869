package main

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestThePairsLayerComesAndGoesWithIt(t *testing.T) {
	for variant, want := range map[string]string{
		"default":                   "siglip2 embedding, appearance",
		"backbone=efficientnet-b0":  "efficientnet-b0 mean, appearance",
		"backbone=vgg16:layer=mmsp": "vgg16 mmsp, appearance",
		"fc6-forest:no-fine-tune:inputs=vector:backbone=efficientnet-b0+dinov2-small": "efficientnet-b0+dinov2-small mean+mmsp, appearance",
	} {
		rivals, err := contenders(recipeFlags{}, []string{variant}, true)
		require.NoError(t, err)
		require.Equal(t, want, rivals[0].recipe.Spec.String())
	}
	_, err := contenders(recipeFlags{}, []string{"backbone=efficientnet-b0+dinov2-small:layer=mmsp"}, true)
	require.ErrorContains(t, err, "name one network with --backbone")
}

func TestFlagsChangeTheVideoDefaultOnePartAtATime(t *testing.T) {
	for variant, want := range map[string]string{
		"default":              "vgg16 mmsp at 128 pixels, both, farneback flow, light levelled, appearance 2 times a second",
		"backbone=vgg16":       "vgg16 mmsp at 128 pixels, both, farneback flow, light levelled, appearance 2 times a second",
		"backbone=mobilenetv3": "mobilenetv3 mmsp, both, farneback flow, light levelled, appearance 2 times a second",
		"layer=fc7":            "vgg16 fc7, both, farneback flow, light levelled, appearance 2 times a second",
		"streams=motion":       "vgg16 mmsp at 128 pixels, motion, farneback flow, light levelled",
		"streams=appearance":   "vgg16 mmsp at 128 pixels, appearance, light levelled, appearance 2 times a second",

		"size=224:appearance-rate=0:no-level-light": "vgg16 mmsp, both, farneback flow",
	} {
		rivals, err := contenders(recipeFlags{}, []string{variant}, false)
		require.NoError(t, err)
		require.Equal(t, want, rivals[0].recipe.Spec.String())
	}
	for variant, want := range map[string]string{"size=100": "use a multiple of 32", "layer=fc7:size=128": "only at 224 pixels", "appearance-rate=-1": "rate of -1"} {
		_, err := contenders(recipeFlags{}, []string{variant}, false)
		require.ErrorContains(t, err, want)
	}
}
