package studio

import (
	"context"
	"hash/crc32"
	"math/rand/v2"
	"strings"

	"egolens/shared/codebook"
	"egolens/shared/feature"
	"egolens/shared/model/words"
	"egolens/shared/vec"
	"egolens/shared/wire"
)

// The fake towers understand a phrase by its last word, and a scene by what comes
// before any "+". So "balls+up" and "balls+down" look alike, match "throwing
// three balls", and move differently. A scene named as an everyday activity, such
// as "cooking", looks like that one's shipped words.
func towerVector(request *wire.Request) []float32 {
	if said := strings.Fields(strings.TrimSuffix(request.Phrase, ".")); len(said) > 0 {
		return direction(said[len(said)-1])
	}
	scene, _, _ := strings.Cut(string(request.First), "/")
	look, _, _ := strings.Cut(scene, "+")
	vector := direction(look)
	if code, found := codebook.Everyday().Code(look); found {
		meanings, _ := words.Describe(context.Background(), []codebook.Code{code}, nil) // they ship
		vector = meanings[0].Senses[0]
	}
	vec.AddScaled(vector, 0.1, direction(string(request.First)))
	vec.Normalise(1, vector)
	if request.Spec.Streams.HasMotion() {
		motion := *request
		motion.Spec = request.Spec.Only(feature.Motion)
		vector = append(vector, vectorOf(&motion)...)
	}
	return vector
}

// direction returns a vector of unit length that depends only on a text.
func direction(text string) []float32 {
	random, vector := rand.New(rand.NewPCG(uint64(crc32.ChecksumIEEE([]byte(text))), 4)), make([]float32, feature.Words.Len())
	for i := range vector {
		vector[i] = float32(random.NormFloat64())
	}
	vec.Normalise(1, vector)
	return vector
}

// read returns how many phrases have been asked for since its last call.
func (e *fakeExtractor) read() (phrases int) {
	e.set(func() { phrases, e.phrases = len(e.phrases), nil })
	return phrases
}

func (e *fakeExtractor) lack(tower feature.Tower) { e.set(func() { e.lacks = tower }) }
