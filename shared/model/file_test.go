package model

import (
	"bytes"
	_ "embed"
	"encoding/binary"
	"hash/crc32"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/shared/feature"
	"egolens/shared/pool"
)

// version1 must open in every later release, so it is never written again. It came from
//
//	egolens demo --draw drawn --figures 3 --seconds 3
//	egolens train drawn/clips.csv --only 'label=jumping jacks,waving' --backbone mobilenetv3 --layer mean --pooling max
//
//go:embed testdata/version1.egolens
var version1 []byte

// resealed returns a file with the checksum that fits its changed content.
func resealed(file []byte) []byte {
	body := slices.Clone(file[:max(len(file)-4, 0)])
	return binary.LittleEndian.AppendUint32(body, crc32.ChecksumIEEE(body))
}

func TestAModelOfVersion1OpensWhole(t *testing.T) {
	m, err := Decode(t.Context(), bytes.NewReader(version1), nil)
	require.NoError(t, err)
	require.Equal(t, []string{"jumping jacks", "waving"}, m.Activities)
	require.Equal(t, "mobilenetv3", m.Recipe.Spec.Backbone)
	again := encoded(t, m)
	again[len(magic)] = 1
	require.True(t, bytes.Equal(version1, resealed(again)))
}

// A stored prototype means nothing under another hash.
func TestSketchesNeverChange(t *testing.T) {
	got := sketch([]float32{1, 0, 0, 5, 2, 0, 7, 3, 0, 0, 4, 1})
	require.InDeltaSlice(t, []float32{0.889, -0.381, 0.254}, got, 1e-5)
}

func TestSketchesKeepCorrelations(t *testing.T) {
	w := newWorld(DefaultVideo())
	x, y := w.clip(0, 0, 0, 1)[0].Vector, w.clip(1, 1, 0, 1)[0].Vector
	estimate := feature.Cosine(sketch(x), sketch(y))
	for _, vector := range [][]float32{x, y} {
		var mean float32
		for _, value := range vector {
			mean += value / float32(len(vector))
		}
		for i := range vector {
			vector[i] -= mean
		}
	}
	require.InDelta(t, feature.Cosine(x, y), estimate, 0.05)
}

func TestDecodeNamesWhatIsWrong(t *testing.T) {
	newer, flipped := slices.Clone(version1), slices.Clone(version1)
	newer[len(magic)] = FileVersion + 1
	flipped[len(flipped)/2] ^= 1
	edited := func(from, to string) []byte { return resealed(bytes.Replace(version1, []byte(from), []byte(to), 1)) }
	for _, c := range []struct {
		file    []byte
		message string
	}{
		{nil, "not an egolens model"},
		{[]byte("path,label\nwave.mp4,wave\n"), "not an egolens model"},
		{newer, "install a newer egolens"},
		{flipped, "damaged"},
		{version1[:len(magic)+2], "cut short"},
		{version1[:len(version1)-9], "cut short"},
		{resealed(version1[:len(version1)-9]), "cut short"},
		{edited("mobilenetv3", "mobilenetv9"), `unknown backbone "mobilenetv9"`},
		{edited(`"mean"`, `"mmsp"`), "damaged"},
		{edited(`"jumping jacks","waving"`, `"jumping jacks, waving "`), "damaged"},
	} {
		_, err := Decode(t.Context(), bytes.NewReader(c.file), nil)
		require.ErrorContains(t, err, c.message)
	}
}

func TestAModelWithANetworkNeedsATuner(t *testing.T) {
	r := with(smallPhotos(), func(r *Recipe) { r.Classifier = Network })
	trainer := trainerOf(t, r, newWorld(r).examples(2, 1, 1))
	trainer.Tuner = meanTuner{}
	m, err := trainer.Train(t.Context())
	require.NoError(t, err)
	_, err = Decode(t.Context(), bytes.NewReader(encoded(t, m)), nil)
	require.ErrorIs(t, err, errNoTuner)
}

func TestAFileHoldsNoExampleAndNoName(t *testing.T) {
	w := newWorld(smallPhotos())
	examples := w.examples(3, 1, 1)
	for i := range examples {
		examples[i].Group, examples[i].Take = "Someone", "a private take"
	}
	m := trained(t, w.recipe, examples)
	file := string(encoded(t, m))
	require.False(t, strings.Contains(file, "Someone") || strings.Contains(file, "private"))
	for stored := range m.windows.vectors(w.recipe) {
		for _, e := range examples {
			if len(*stored) >= len(e.Samples[0].Vector) {
				require.Less(t, feature.Cosine(*stored, e.Samples[0].Vector), 0.5)
			}
		}
	}
}

func FuzzDecode(f *testing.F) {
	r := with(smallVideo(), func(r *Recipe) { r.Pooling = pool.Max })
	for _, seed := range []Recipe{r, with(smallPhotos(), func(r *Recipe) { r.Classifier = Forest })} {
		f.Add(encoded(f, trained(f, seed, newWorld(seed).examples(2, 2, 9))))
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		m, err := Decode(t.Context(), bytes.NewReader(resealed(file)), nil)
		if err != nil {
			return
		}
		// Whatever opens can be used without a panic.
		recording := m.Recording(View{})
		for i := range 3 {
			if recording.Add(feature.Sample{Time: float64(i), Vector: slices.Repeat([]float32{1}, m.Recipe.Spec.Len())}) != nil {
				return
			}
		}
		if recording.Finish() == nil {
			require.NotEmpty(t, recording.Episodes())
		}
	})
}
