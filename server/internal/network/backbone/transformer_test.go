package backbone_test

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"egolens/server/internal/network/backbone"
	"egolens/server/internal/network/inference"
	"egolens/shared/feature"
)

// The shape of a small transformer that differs from DINOv2 in every way that a description can.
const side, patch, grid, width, heads, depth = 12, 4, 3, 6, 2, 2

// reference computes a transformer by the equations of Dosovitskiy et al. It
// draws each tensor at random when it first needs it, and keeps it for a file.
type reference struct {
	random  *rand.Rand
	tensors map[string][]float64
	header  map[string]any
	data    []byte
}

func (r *reference) tensor(name string, shape ...int) []float64 {
	if r.tensors[name] == nil {
		count, start := 1, len(r.data)
		for _, length := range shape {
			count *= length
		}
		for range count {
			value := float32(r.random.NormFloat64() / 2)
			r.tensors[name], r.data = append(r.tensors[name], float64(value)), feature.Float32.Append(r.data, []float32{value})
		}
		r.header[name] = map[string]any{"dtype": "F32", "shape": shape, "data_offsets": []int{start, len(r.data)}}
	}
	return r.tensors[name]
}

func (r *reference) linear(name string, x []float64, shape ...int) []float64 {
	y := slices.Clone(r.tensor(name+".bias", shape[0]))
	for i := range y {
		y[i] += floats.Dot(r.tensor(name+".weight", shape...)[i*len(x):][:len(x)], x)
	}
	return y
}

func (r *reference) norm(name string, x []float64) []float64 {
	mean, variance := stat.PopMeanVariance(x, nil)
	y := slices.Clone(r.tensor(name+".bias", width))
	for i, gain := range r.tensor(name+".weight", width) {
		y[i] += gain * (x[i] - mean) / math.Sqrt(variance+1e-5)
	}
	return y
}

// embed takes colours from -1 to 1, blue first.
func (r *reference) embed(picture feature.Picture) (tokens [][]float64) {
	for i := range grid * grid {
		var pixels []float64
		for at := range 3 * patch * patch {
			colour, y, x := 2-at/(patch*patch), i/grid*patch+at/patch%patch, i%grid*patch+at%patch
			pixels = append(pixels, float64(picture[3*(y*side+x)+colour])/127.5-1)
		}
		tokens = append(tokens, r.linear("patches", pixels, width, 3, patch, patch))
		floats.Add(tokens[i], r.tensor("positions", grid*grid, width)[i*width:][:width])
	}
	return tokens
}

func (r *reference) block(block string, tokens [][]float64) {
	const n = width / heads
	roles := map[string][][]float64{}
	for _, x := range tokens {
		for _, role := range []string{"query", "key", "value"} {
			roles[role] = append(roles[role], r.linear(block+role, r.norm(block+"norm1", x), width, width))
		}
	}
	for i, x := range tokens {
		mixed := make([]float64, width)
		for at := 0; at < width; at += n {
			var scores []float64
			for _, key := range roles["key"] {
				scores = append(scores, floats.Dot(roles["query"][i][at:at+n], key[at:at+n])/math.Sqrt(n))
			}
			for j, value := range roles["value"] {
				floats.AddScaled(mixed[at:at+n], math.Exp(scores[j]-floats.LogSumExp(scores)), value[at:at+n])
			}
		}
		floats.Add(x, r.linear(block+"output", mixed, width, width))
		hidden := r.linear(block+"fc1", r.norm(block+"norm2", x), 2*width, width)
		for j := range hidden {
			hidden[j] = max(hidden[j], 0)
		}
		floats.Add(x, r.linear(block+"fc2", hidden, width, 2*width))
	}
}

func TestANewTransformerNeedsOnlyADescription(t *testing.T) {
	r := &reference{random: rand.New(rand.NewPCG(1, 2)), tensors: map[string][]float64{}, header: map[string]any{}}
	picture := make(feature.Picture, feature.PictureLen(side))
	for i := range picture {
		picture[i] = byte(r.random.Int())
	}
	tokens := r.embed(picture)
	for i := range depth {
		r.block(fmt.Sprint(i, "."), tokens)
	}
	want := make([]float64, len(tokens)*width)
	for cell, token := range tokens {
		for channel, value := range r.norm("norm", token) {
			want[channel*len(tokens)+cell] = value
		}
	}

	header, err := json.Marshal(r.header)
	require.NoError(t, err)
	file := slices.Concat(binary.LittleEndian.AppendUint64(nil, uint64(len(header))), header, r.data)
	weights := backbone.Weights{Dir: t.TempDir()}
	require.NoError(t, os.WriteFile(filepath.Join(weights.Dir, "plain.safetensors"), file, 0o600))
	backbone.DefinePlainTransformer(t, "plain", depth, heads, file)
	before, half := feature.Backbones, [3]float32{0.5, 0.5, 0.5}
	defer func() { feature.Backbones = before }()
	feature.Backbones = []feature.Backbone{{
		Name: "plain", Side: side, Normalisation: feature.Normalisation{Mean: half, Deviation: half, BGR: true},
		Stride: patch, Grid: grid, Channels: width,
	}}

	runner, err := inference.Open(t.Context(), feature.Network{Backbone: "plain", Layer: feature.Pool5}, inference.Options{Device: "cpu", Weights: weights})
	require.NoError(t, err)
	defer runner.Close()
	vectors, err := runner.Run([]feature.Picture{picture})
	require.NoError(t, err)
	require.InDeltaSlice(t, want, vectors[0], 1e-4)
}
