package search

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestAQuestionBecomesADescription(t *testing.T) {
	for text, want := range map[string]string{
		"When did I last wash the dishes?": "washing the dishes",
		"when did we drive a car last":     "driving a car",
		"Where did I see a dog ?":          "seeing a dog",
		"When did I last swim?":            "swimming",
		"When did I lie down?":             "lying down",
		"When did I first open the fridge": "opening the fridge",
		"When did I use a laptop?":         "using a laptop",
		"When was I last at the beach?":    "at the beach",
		"a sign that says when did I last": "a sign that says when did I last",
	} {
		require.Equal(t, want, Description(text))
	}
}
