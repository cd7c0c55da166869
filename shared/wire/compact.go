package wire

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"io"
	"math"
	"slices"
	"sync"
)

// A compact vector is a DEFLATE stream of blocks. Each block is the largest magnitude among
// its values as a float32, and then a signed byte for each value: the square root of the
// value's share of that magnitude, in steps. Models take square roots too, so to them all
// steps are equally fine. The blocks are short because networks differ widely in scale.
const (
	blockLen  = 128
	steps     = 7
	scaleSize = 4
)

// deflaters spares each reply the setting up of a writer, which takes longer than its work.
var deflaters = sync.Pool{New: func() any {
	w, _ := flate.NewWriter(nil, flate.HuffmanOnly) // fails only for an unknown level
	return w
}}

func compact(vector []float32) []byte {
	var plain []byte
	for block := range slices.Chunk(vector, blockLen) {
		scale := max(slices.Max(block), -slices.Min(block), math.SmallestNonzeroFloat32)
		plain = binary.LittleEndian.AppendUint32(plain, math.Float32bits(scale))
		for _, value := range block {
			share := float64(value) / float64(scale)
			plain = append(plain, byte(int8(math.Copysign(math.Round(steps*math.Sqrt(math.Abs(share))), share))))
		}
	}
	var data bytes.Buffer
	w, _ := deflaters.Get().(*flate.Writer)
	defer deflaters.Put(w)
	w.Reset(&data)
	_, _ = w.Write(plain) // a buffer takes everything
	_ = w.Close()
	return data.Bytes()
}

// expand reads what compact wrote.
func expand(data []byte) (vector []float32, err error) {
	plain, err := io.ReadAll(io.LimitReader(flate.NewReader(bytes.NewReader(data)), MaxMessage))
	if err != nil {
		return nil, err
	}
	vector = slices.Grow(vector, len(plain))
	for block := range slices.Chunk(plain, scaleSize+blockLen) {
		if len(block) <= scaleSize {
			return nil, errCutShort
		}
		scale := math.Float32frombits(binary.LittleEndian.Uint32(block))
		for _, step := range block[scaleSize:] {
			root := float32(int8(step)) / steps
			vector = append(vector, scale*root*max(root, -root))
		}
	}
	return vector, nil
}
