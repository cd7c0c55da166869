package eval_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/shared/eval"
)

// The expected values are from eval.py of MS-TCN (Abu Farha and Gall, 2019), to six places.
func TestSegmentationIsScoredAsInTheLiterature(t *testing.T) {
	type measures = []float64 // accuracy, edit, and F1 at each overlap
	of := func(s eval.Segmentation) measures { return measures{s.Accuracy, s.Edit, s.F1[10], s.F1[25], s.F1[50]} }
	frames := func(text string) (labels []string) {
		for _, letter := range text {
			labels = append(labels, strings.Trim(string(letter), "."))
		}
		return labels
	}
	var all eval.Segmentation
	for _, c := range []struct {
		truth, answer string
		want          measures
	}{
		{"aaaaaaaaaaaaaaacc........bbbbbbbbbaaaaccccccccccccccccaaaaaa",
			"bbbbbbbbbbbbbbbbbc.........bbbbbbcccbbbbbbbbbbc.....aaaaaaaa", measures{0.333333, 0.571429, 0.307692, 0.307692, 0.307692}},
		{"aaaaacbbbbaa...aaaaaaccccccc.....aaaaaccccccc.a...........cc",
			"..aaaaaaaaaacccbbbbbcccccccccaaaaaaaaccccaccccccccccccccccca", measures{0.383333, 0.800000, 0.421053, 0.421053, 0.105263}},
		{"bbbbbbcccccbbbbbbbbbbb........bbbbaaabbbbbbbb..aaaaaaccccccc",
			"......bb..ccccccaaaab......aaaacccc.....ccccc....cccccccccca", measures{0.250000, 0.555556, 0.235294, 0.117647, 0.117647}},
		{"aaaaaaaaa............bbbbcccccccccccc.......bbbbbbb.....aaaa",
			"bbbb.....aabbbcccc...aaaaaaaaaaaaaaaaaaaaacccccccccaaaaacccc", measures{0.050000, 0.500000, 0.000000, 0.000000, 0.000000}},
		{"bbbbbb.caaaaaaaaaaabbbbbbbbbaaaaa....cccccccccccccccaaaaaaaa",
			"aa.....aaaaaaaaa....cc.......bbccc.....aaaaabbbbbcbbbb......", measures{0.216667, 0.444444, 0.125000, 0.125000, 0.125000}},
		{"aaaaaaaaaaaaaaaaaaaa",
			"aaaa.aaaaaaaaaaa.aaa", measures{0.900000, 0.333333, 0.500000, 0.500000, 0.500000}},
		{"aaaa....bbbb",
			"............", measures{0.333333, 0.000000, 0.000000, 0.000000, 0.000000}},
		{"aa.aaaaaa.aa",
			"aaaaaaaaaaaa", measures{0.833333, 0.333333, 0.500000, 0.500000, 0.500000}},
	} {
		var one eval.Segmentation
		one.Add(frames(c.truth), frames(c.answer))
		all.Add(frames(c.truth), frames(c.answer))
		require.InDeltaSlice(t, c.want, of(one), 1e-6, c.truth)
	}
	require.InDeltaSlice(t, measures{0.308140, 0.442262, 0.250000, 0.227273, 0.159091}, of(all), 1e-6)
}
