package search

import (
	"encoding/binary"
	"math"
	"math/rand/v2"
	"slices"

	"egolens/shared/vec"
)

const (
	// vectorLen is the number of values in the vector of a picture or a phrase.
	vectorLen = 768
	// A sketch holds four bits for each value, and then a float32 that scales them.
	sketchBits = vectorLen / 2
	sketchLen  = sketchBits + 4
	// step is the distance between the 16 levels, in standard deviations. It gives
	// normally distributed values the least squared error (Max 1960).
	step = 0.3352
	// block is the number of values that rotate mixes with each other.
	block = 256
)

// level returns the value that four bits stand for, before scaling.
func level(bits byte) float32 { return float32(bits) - 7.5 }

// newSketch returns a short form of a vector, from which a table estimates its
// dot products. For unit vectors the error has a standard deviation of 0.004.
// Libraries hold sketches, so their values must never change.
func newSketch(vector []float32) []byte {
	values := rotate(vector)
	square := vec.Dot(values, values)
	width := step * math.Sqrt(float64(square)/vectorLen)
	sketch := make([]byte, sketchBits, sketchLen)
	var product float32
	for i, value := range values {
		bits := byte(max(0, min(15, math.Floor(float64(value)/width)+8)))
		sketch[i/2] |= bits << (i % 2 * 4)
		product += level(bits) * value
	}
	// This scale makes the estimate unbiased, as in RaBitQ (Gao and Long 2024).
	return binary.LittleEndian.AppendUint32(sketch, math.Float32bits(square/product))
}

// rotate returns the vector after random signs and a Walsh–Hadamard transform.
// That keeps dot products, and spreads the few very large values of a picture's
// vector over all the others, so that one set of levels suits every value.
func rotate(vector []float32) []float32 {
	values := slices.Clone(vector)
	signs := rand.NewPCG(1, 1)
	for i := range values {
		values[i] *= float32(int(signs.Uint64()&2)-1) / float32(math.Sqrt(block))
	}
	for stride := 1; stride < block; stride *= 2 {
		for i := range values {
			if i&stride == 0 {
				values[i], values[i+stride] = values[i]+values[i+stride], values[i]-values[i+stride]
			}
		}
	}
	return values
}

// table holds, for each byte of a sketch and each value that the byte can have,
// its term in the dot product with one vector.
type table [sketchBits][256]float32

func newTable(vector []float32) *table {
	values, t := rotate(vector), new(table)
	for i := range t {
		for b := range t[i] {
			t[i][b] = values[2*i]*level(byte(b&15)) + values[2*i+1]*level(byte(b>>4))
		}
	}
	return t
}

// dot estimates the dot product of the table's vector and a sketch's.
func (t *table) dot(sketch []byte) float32 {
	bits := (*[sketchBits]byte)(sketch)
	var a, b, c, d float32 // four sums, so that no addition waits for the last
	for i := 0; i <= sketchBits-4; i += 4 {
		a += t[i][bits[i]]
		b += t[i+1][bits[i+1]]
		c += t[i+2][bits[i+2]]
		d += t[i+3][bits[i+3]]
	}
	return (a + b + c + d) * math.Float32frombits(binary.LittleEndian.Uint32(sketch[sketchBits:]))
}
