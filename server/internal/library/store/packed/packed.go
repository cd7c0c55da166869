// Package packed stores the samples of a second of video in under two bits a value.
//
// Models of video read the signed square roots of a vector's values. So those are
// rounded, to a step that is a fixed share of their size, and the few numbers that
// occur are entropy coded. Over thousands of values the errors cancel.
//
// Each sample is its time in milliseconds as a uint16, and then a block for each stream.
// A block is a float32 step, a uint32 length, and that many bytes: an int8 for each
// value or, if they are fewer, those after Finite State Entropy coding. A stream
// that has kept its values since the sample before has a length of 0.
package packed

import (
	"encoding/binary"
	"errors"
	"math"
	"slices"

	"github.com/klauspost/compress/fse"

	"egolens/shared/feature"
)

const (
	// coarseness is the step, as a share of the roots' root mean square.
	coarseness = 0.7
	headerLen  = 8
)

var order = binary.LittleEndian

// Encode packs samples of a spec, whose times are from 0 to 65 seconds.
func Encode(spec feature.Spec, samples []feature.Sample) []byte {
	data, scratch := []byte{}, &fse.Scratch{}
	for i, sample := range samples {
		data = order.AppendUint16(data, uint16(sample.Time*1000+0.5))
		for _, stream := range spec.Streams.List() {
			values := spec.Slice(sample.Vector, stream)
			if i > 0 && slices.Equal(values, spec.Slice(samples[i-1].Vector, stream)) {
				data = append(data, make([]byte, headerLen)...)
				continue
			}
			step, codes := round(values)
			if coded, err := fse.Compress(codes, scratch); err == nil && len(coded) < len(codes) { // it refuses what it cannot shorten
				codes = coded
			}
			data = append(order.AppendUint32(order.AppendUint32(data, math.Float32bits(step)), uint32(len(codes))), codes...)
		}
	}
	return data
}

// round returns each value's signed square root as an int8 number of steps.
func round(values []float32) (step float32, codes []byte) {
	var sum, largest float64
	for _, value := range values {
		size := math.Abs(float64(value))
		sum, largest = sum+size, max(largest, size)
	}
	const leastStep = 1e-15 // for a stream of zeros
	step = float32(max(coarseness*math.Sqrt(sum/float64(len(values))), math.Sqrt(largest)/math.MaxInt8, leastStep))
	codes = make([]byte, len(values))
	for i, value := range values {
		root := math.Copysign(math.Sqrt(math.Abs(float64(value))), float64(value))
		codes[i] = byte(int8(math.Round(root / float64(step))))
	}
	return step, codes
}

var errLength = errors.New("a sample has the wrong length")

// Decode returns the samples that Encode packed, with their values rounded.
func Decode(spec feature.Spec, data []byte) (samples []feature.Sample, err error) {
	last, scratch := make([]float32, spec.Len()), &fse.Scratch{DecompressLimit: 2 * spec.Len()}
	for len(data) >= 2 {
		sample := feature.Sample{Time: float64(order.Uint16(data)) / 1000, Vector: slices.Clone(last)}
		data = data[2:]
		for _, stream := range spec.Streams.List() {
			if data, err = readBlock(spec.Slice(sample.Vector, stream), data, scratch); err != nil {
				return nil, err
			}
		}
		samples, last = append(samples, sample), sample.Vector
	}
	return samples, nil
}

// readBlock sets one stream's values, unless they are kept, and returns the rest of the data.
func readBlock(values []float32, data []byte, scratch *fse.Scratch) (rest []byte, err error) {
	if len(data) < headerLen || len(data) < headerLen+int(order.Uint32(data[4:])) {
		return nil, errLength
	}
	step, end := math.Float32frombits(order.Uint32(data)), headerLen+int(order.Uint32(data[4:]))
	codes, rest := data[headerLen:end], data[end:]
	if len(codes) == 0 {
		return rest, nil
	}
	if len(codes) < len(values) {
		codes, err = fse.Decompress(codes, scratch)
	}
	if err != nil || len(codes) != len(values) {
		return nil, errors.Join(errLength, err)
	}
	var squares [256]float32
	for code := range squares {
		root := step * float32(int8(code))
		squares[code] = root * max(root, -root)
	}
	for i, code := range codes {
		values[i] = squares[code]
	}
	return rest, nil
}
