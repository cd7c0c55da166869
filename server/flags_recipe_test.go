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
