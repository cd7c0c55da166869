package model_test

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
	"egolens/shared/model"
	"egolens/shared/model/fcforest"
	"egolens/shared/model/pooled"
	"egolens/shared/model/sections"
	"egolens/shared/pool"
	"egolens/shared/recipes"
)

// version1 must open in every later release, so it is never written again. It came from
//
//	egolens demo --draw drawn --figures 3 --seconds 3
//	egolens train drawn/clips.csv --only 'label=jumping jacks,waving' --backbone mobilenetv3 --layer mean --pooling max
//
//go:embed testdata/version1.egolens
var version1 []byte

// version2 is never written again either. It was trained on examples(3, 4, 8) of
// a world of smallVideo with mean pooling, and then relabelled and given a view.
//
//go:embed testdata/version2.egolens
var version2 []byte

// resealed returns a file with the checksum that fits its changed content.
func resealed(file []byte) []byte {
	body := slices.Clone(file[:max(len(file)-4, 0)])
	return binary.LittleEndian.AppendUint32(body, crc32.ChecksumIEEE(body))
}

// split returns a file's fields: its sections in version 1, and each section's tag and content in version 2.
func split(file []byte) (fields [][]byte) {
	for rest := file[len(sections.Magic)+4 : len(file)-4]; len(rest) > 0; {
		end := 4 + binary.LittleEndian.Uint32(rest)
		fields, rest = append(fields, rest[4:end]), rest[end:]
	}
	return fields
}

func TestAModelOfVersion1OpensWhole(t *testing.T) {
	m, err := model.Decode(t.Context(), bytes.NewReader(version1), nil)
	require.NoError(t, err)
	require.Equal(t, []string{"jumping jacks", "waving"}, m.Activities)
	require.Equal(t, "mobilenetv3", m.Recipe.Spec.Backbone)

	// Written again, its JSON is in two sections, and every other byte is as it was.
	old, again := split(version1), split(encoded(t, m))
	joined := string(again[1][:len(again[1])-1]) + "," + string(again[3][1:])
	require.Equal(t, `{"kind":"svm",`+string(old[0][1:]), joined)
	require.Len(t, again[4:], 2*len(old[1:]))
	for i, section := range old[1:] {
		require.True(t, bytes.Equal(section, again[5+2*i]), "section %d", i+1)
	}
}

func TestAModelOfVersion2OpensWhole(t *testing.T) {
	m, err := model.Decode(t.Context(), bytes.NewReader(version2), nil)
	require.NoError(t, err)
	require.Equal(t, []string{"sit", "walk"}, m.Activities)
	require.Equal(t, model.View{Streams: feature.Motion, Sensitivity: 0.25}, m.View)
	require.True(t, bytes.Equal(version2, encoded(t, m)))

	w := newWorld(m.Recipe)
	for activity, want := range []string{"walk", "", "sit"} {
		require.Equal(t, want, classify(t, m, w.clip(activity, 9, 0, 8), m.View).Label())
	}
}

func TestSketchesKeepCorrelations(t *testing.T) {
	w := newWorld(recipes.DefaultVideo())
	x, y := w.clip(0, 0, 0, 1)[0].Vector, w.clip(1, 1, 0, 1)[0].Vector
	estimate := feature.Cosine(pooled.Sketch(x), pooled.Sketch(y))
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
	newer[len(sections.Magic)] = sections.Version + 1
	flipped[len(flipped)/2] ^= 1
	edited := func(file []byte, from, to string) []byte {
		return resealed(bytes.Replace(file, []byte(from), []byte(to), 1))
	}
	extended := func(file []byte, section string) []byte {
		return resealed(slices.Concat(file[:len(file)-4], []byte(section+"seal")))
	}
	for _, c := range []struct {
		file    []byte
		message string
	}{
		{nil, "not an egolens model"},
		{[]byte("path,label\nwave.mp4,wave\n"), "not an egolens model"},
		{newer, "install a newer egolens"},
		{flipped, "damaged"},
		{version1[:len(sections.Magic)+2], "cut short"},
		{version1[:len(version1)-9], "cut short"},
		{resealed(version1[:len(version1)-9]), "cut short"},
		{edited(version1, "mobilenetv3", "mobilenetv9"), `unknown backbone "mobilenetv9"`},
		{edited(version1, `"mean"`, `"mmsp"`), "damaged"},
		{edited(version1, `"jumping jacks","waving"`, `"jumping jacks, waving "`), "damaged"},
		{extended(version1, "\x00\x00\x00\x00"), "damaged"},
		{edited(version2, `"kind":"svm"`, `"kind":"hmm"`), `the kind "hmm", which this egolens does not know; install a newer egolens`},
		{edited(version2, "weights", "phrases"), `a section "phrases", which this egolens does not know; install a newer egolens`},
		{extended(version2, "\x03\x00\x00\x00new\x00\x00\x00\x00"), `a section "new", which this egolens does not know; install a newer egolens`},
		{extended(version2, "\x07\x00\x00\x00weights\x00\x00\x00\x00"), "damaged"},
		{edited(version2, "weights", "offsets"), "damaged"},
		{edited(version2, `"sensitivity":0.25`, `"sensitivity":1.25`), "damaged"},
		{resealed(version2[:len(version2)-9]), "cut short"},
	} {
		_, err := model.Decode(t.Context(), bytes.NewReader(c.file), nil)
		require.ErrorContains(t, err, c.message)
	}
}

func TestAModelWithANetworkNeedsATuner(t *testing.T) {
	r := with(smallPhotos(), func(r *recipes.Recipe) { r.Classifier = recipes.Network })
	trainer := trainerOf(t, r, newWorld(r).examples(2, 1, 1))
	trainer.Tuner = meanTuner{}
	m, err := trainer.Train(t.Context())
	require.NoError(t, err)
	_, err = model.Decode(t.Context(), bytes.NewReader(encoded(t, m)), nil)
	require.ErrorIs(t, err, fcforest.ErrNoTuner)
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
	compared := 0
	for _, field := range split([]byte(file))[4:] {
		stored, _ := feature.Float32.Parse(field) // a tag is no vector
		for _, e := range examples {
			if len(stored) >= len(e.Samples[0].Vector) {
				require.Less(t, feature.Cosine(stored, e.Samples[0].Vector), 0.5)
				compared++
			}
		}
	}
	require.Equal(t, 3*3, compared)
}

func FuzzDecode(f *testing.F) {
	r := with(smallVideo(), func(r *recipes.Recipe) { r.Pooling = pool.Max })
	for _, seed := range []recipes.Recipe{r, with(smallPhotos(), func(r *recipes.Recipe) { r.Classifier = recipes.Forest })} {
		f.Add(encoded(f, trained(f, seed, newWorld(seed).examples(2, 2, 9))))
	}
	f.Add(version1)
	f.Fuzz(func(t *testing.T, file []byte) {
		m, err := model.Decode(t.Context(), bytes.NewReader(resealed(file)), nil)
		if err != nil {
			return
		}
		// Whatever opens can be used without a panic.
		recording := m.Recording(model.View{})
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
