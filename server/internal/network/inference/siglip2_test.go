package inference

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/server/internal/network/backbone"
	"egolens/shared/feature"
	"egolens/shared/testkit"
)

var pictureTower = feature.Words.Network(feature.Appearance)

// siglipCase is a picture or a phrase, with what testdata/siglip2.py took from transformers.
type siglipCase struct {
	Picture, Phrase string
	Tokens          [backbone.PhraseTokens]int
	Vector          []float32
}

func siglipCases(t *testing.T) (cases []siglipCase) {
	t.Helper()
	text, err := os.ReadFile("testdata/siglip2.json")
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(text, &cases))
	return cases
}

func scenePicture() (picture feature.Picture) {
	for y := range side {
		for x := range side {
			switch {
			case (x-150)*(x-150)+(y-60)*(y-60) < 900:
				picture = append(picture, 250, 250, 250)
			case y > 150:
				picture = append(picture, 40, 40, 40)
			default:
				picture = append(picture, byte(90+y/2), byte(140+y/3), 230)
			}
		}
	}
	return picture
}

func openVocabulary(t *testing.T) *backbone.Vocabulary {
	t.Helper()
	vocabulary, err := backbone.Weights{}.Vocabulary(t.Context())
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, vocabulary.Close()) })
	return vocabulary
}

// towerCases returns up to n inputs of a tower, and their vectors by transformers.
func towerCases(t *testing.T, tower feature.Network, n int) (inputs []Input, vectors [][]float32) {
	t.Helper()
	var vocabulary *backbone.Vocabulary
	if tower == backbone.Text {
		vocabulary = openVocabulary(t)
	}
	for _, c := range siglipCases(t) {
		if c.Vector == nil || (c.Phrase != "") != (tower == backbone.Text) || len(inputs) == n {
			continue
		}
		input := map[string]Input{"test": testPicture(side), "scene": scenePicture()}[c.Picture]
		if c.Phrase != "" {
			var err error
			input, err = vocabulary.Rows(c.Phrase)
			require.NoError(t, err)
		}
		inputs, vectors = append(inputs, input), append(vectors, c.Vector)
	}
	require.NotEmpty(t, inputs)
	return inputs, vectors
}

func requireTowerAgrees(t *testing.T, runner *Runner, tower feature.Network, n int, leastCosine float64) {
	t.Helper()
	inputs, want := towerCases(t, tower, n)
	for i, vector := range run(t, runner, inputs...) {
		t.Logf("cosine %.5f", feature.Cosine(want[i], vector))
		require.GreaterOrEqual(t, feature.Cosine(want[i], vector), leastCosine)
		require.InDelta(t, 1, squaredLength(vector), 1e-4)
	}
}

func squaredLength(vector []float32) (sum float64) {
	for _, value := range vector {
		sum += float64(value * value)
	}
	return sum
}

func TestTheTowersAgreeWithTransformers(t *testing.T) {
	for _, tower := range []feature.Network{pictureTower, backbone.Text} {
		t.Run(tower.Backbone, func(t *testing.T) {
			runner := closing(t)(Open(t.Context(), tower, Options{Device: "cpu"}))
			require.Equal(t, "CPU (int8)", runner.Device(), "on every processor")
			requireTowerAgrees(t, runner, tower, 4, 0.99)
		})
		for precision, leastCosine := range map[backbone.Precision]float64{backbone.Float16: 0.9995, backbone.Float32: 0.99999} {
			t.Run(tower.Backbone+" "+string(precision), func(t *testing.T) {
				requireTowerAgrees(t, closing(t)(plan{network: tower}.openGPU(t.Context(), pretendGPU(), precision)), tower, 3, leastCosine)
			})
		}
	}
}

func TestThePictureTowerCanBeAMemberOfAComposition(t *testing.T) {
	mobileNet := networkOf("mobilenetv3 mean")
	defer func(before []feature.Backbone) { feature.Backbones = before }(feature.Backbones)
	feature.Backbones = append(slices.Clone(feature.Backbones), feature.Backbone{Name: "pair", Side: side, Members: []feature.Member{
		{Backbone: mobileNet.Shape(), Layer: feature.Mean}, {Backbone: pictureTower.Shape(), Layer: feature.Embedding},
	}})
	spec := feature.Words.WithBackbone("pair")
	require.True(t, spec.NeedsPictureTower())
	inputs, want := towerCases(t, pictureTower, 1)
	vector := run(t, closing(t)(Open(t.Context(), spec.Network(feature.Appearance), Options{Device: "cpu"})), inputs...)[0]
	require.Greater(t, feature.Cosine(want[0], vector[mobileNet.Len():]), 0.99)
}

func TestTheTowersRunWhollyOnWebGPU(t *testing.T) {
	testkit.Long(t) // minutes on the software driver
	for _, tower := range []feature.Network{backbone.Text, pictureTower} {
		t.Run(tower.Backbone, func(t *testing.T) {
			requireTowerAgrees(t, closing(t)(plan{network: tower}.openGPU(t.Context(), strictWebGPU(t), backbone.Float32)), tower, 1, 0.9999)
		})
	}
}

func TestTheTokensAreThoseOfTransformers(t *testing.T) {
	vocabulary := openVocabulary(t)
	for _, c := range siglipCases(t) {
		if c.Phrase != "" {
			require.Equal(t, c.Tokens, vocabulary.Tokens(c.Phrase), c.Phrase)
		}
	}
}

func TestTheTextTowerRefusesWhatIsNoPhrase(t *testing.T) {
	runner := &Runner{vocabulary: openVocabulary(t)}
	for phrase, cause := range map[string]string{"": "empty", strings.Repeat("é", 10_000): "10000 characters", "caf\xe9": "not UTF-8"} {
		_, err := runner.Phrase(phrase)
		require.ErrorContains(t, err, cause)
	}
}
