package feature

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/x448/float16"
)

// Format is a way to store a vector as little-endian bytes. Its value is the
// number of bytes to each float.
type Format int

// The formats. Float16 keeps three decimal digits, which is far finer than the
// difference between two JPEG encoders or between int8 and float inference.
const (
	Float16 Format = 2
	Float32 Format = 4
)

// Append adds the bytes of vector to dst.
func (f Format) Append(dst []byte, vector []float32) []byte {
	dst = slices.Grow(dst, len(vector)*int(f))
	for _, value := range vector {
		if f == Float16 {
			dst = binary.LittleEndian.AppendUint16(dst, float16.Fromfloat32(value).Bits())
		} else {
			dst = binary.LittleEndian.AppendUint32(dst, math.Float32bits(value))
		}
	}
	return dst
}

// Parse returns the vector that Append made data from.
func (f Format) Parse(data []byte) ([]float32, error) {
	if len(data)%int(f) != 0 {
		return nil, fmt.Errorf("%d bytes are no whole number of %d-byte floats", len(data), f)
	}
	vector := make([]float32, len(data)/int(f))
	if f == Float16 {
		values := float16s()
		for i := range vector {
			vector[i] = values[binary.LittleEndian.Uint16(data[2*i:2*i+2])]
		}
		return vector, nil
	}
	for i := range vector {
		vector[i] = math.Float32frombits(binary.LittleEndian.Uint32(data[4*i:]))
	}
	return vector, nil
}

// float16s has the value of every float16, which is far quicker to look up than to work out.
var float16s = sync.OnceValue(func() *[1 << 16]float32 {
	var values [1 << 16]float32
	for bits := range values {
		values[bits] = float16.Frombits(uint16(bits)).Float32()
	}
	return &values
})
