// Package safetensors reads the float32 tensors of a safetensors file: the
// length of a JSON header as eight bytes, that header, then the tensors' bytes.
package safetensors

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"math"
)

const floatLen = 4

// Tensor is an array of float32 in row-major order. Its first dimension
// counts its rows.
type Tensor struct {
	Shape []int
	data  []byte
}

// Floats returns a copy of all values.
func (t Tensor) Floats() []float32 {
	return decode(make([]float32, len(t.data)/floatLen), t.data)
}

// RowLen is the number of values in a row.
func (t Tensor) RowLen() int { return len(t.data) / floatLen / t.Shape[0] }

// Row copies a row into dst, which has RowLen values, and returns dst.
func (t Tensor) Row(dst []float32, row int) []float32 {
	return decode(dst, t.data[row*len(dst)*floatLen:])
}

// Rows returns n of the rows, from first on, as a tensor that shares their bytes.
func (t Tensor) Rows(first, n int) Tensor {
	size := t.RowLen() * floatLen
	return Tensor{append([]int{n}, t.Shape[1:]...), t.data[first*size:][:n*size]}
}

func decode(dst []float32, data []byte) []float32 {
	for i := range dst {
		dst[i] = math.Float32frombits(binary.LittleEndian.Uint32(data[i*floatLen:]))
	}
	return dst
}

// Parse returns the float32 tensors by name. They alias data. It may be the
// start of a file only: tensors that end beyond it are left out.
func Parse(data []byte) (map[string]Tensor, error) { return ParseWithGap(data, 0, 0) }

// ParseWithGap is Parse for a file whose bytes from gapStart up to gapEnd, which
// come after its header, have been cut out. Tensors in that range are left out.
func ParseWithGap(data []byte, gapStart, gapEnd uint64) (map[string]Tensor, error) {
	const lengthLen = 8
	if len(data) < lengthLen || binary.LittleEndian.Uint64(data) > uint64(len(data)-lengthLen) {
		return nil, errors.New("its header is cut short")
	}
	end := lengthLen + binary.LittleEndian.Uint64(data)
	var header map[string]json.RawMessage
	if err := json.Unmarshal(data[lengthLen:end], &header); err != nil {
		return nil, fmt.Errorf("its header is broken: %w", err)
	}
	delete(header, "__metadata__")

	body := data[end:]
	tensors := make(map[string]Tensor, len(header))
	for name, text := range header {
		var entry struct {
			Type    string    `json:"dtype"`
			Shape   []int     `json:"shape"`
			Offsets [2]uint64 `json:"data_offsets"`
		}
		if err := json.Unmarshal(text, &entry); err != nil {
			return nil, fmt.Errorf("the entry of %q is broken: %w", name, err)
		}
		from, to := entry.Offsets[0], entry.Offsets[1]
		if end+from >= gapEnd {
			from, to = from-(gapEnd-gapStart), to-(gapEnd-gapStart)
		} else if end+to > gapStart {
			continue
		}
		if entry.Type != "F32" || to > uint64(len(body)) {
			continue
		}
		if from > to || !fills(entry.Shape, int(to-from)) {
			return nil, fmt.Errorf("the shape of %q does not match its bytes", name)
		}
		tensors[name] = Tensor{entry.Shape, body[from:to]}
	}
	return tensors, nil
}

// fills reports whether a tensor of that shape takes exactly size bytes. It
// divides, since a product could overflow.
func fills(shape []int, size int) bool {
	for _, length := range shape {
		if length <= 0 || size%length != 0 {
			return false
		}
		size /= length
	}
	return size == floatLen
}
