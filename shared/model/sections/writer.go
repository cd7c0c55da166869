// Package sections reads and writes the outer form of a model file: the magic
// line, the version, tagged sections, and a CRC-32 of all that.
//
// A section is its tag and then its content, each preceded by its length.
// Numbers are little-endian and four bytes long. In version 1 the sections have
// no tags.
package sections

import (
	"encoding/binary"
	"encoding/json"
	"hash/crc32"
	"io"

	"egolens/shared/feature"
)

const (
	// Magic begins every model file.
	Magic = "egolens model\n"
	// Version is the version that a Writer writes. A new kind of model, or a new
	// section, needs no new version.
	Version = 2
)

// Writer gathers a file in memory. Flush reports the first error.
type Writer struct {
	data []byte
	err  error
}

// NewWriter returns a file with no sections.
func NewWriter() *Writer {
	return &Writer{data: binary.LittleEndian.AppendUint32([]byte(Magic), Version)}
}

// Add adds a section with the content that marshal returns.
func (w *Writer) Add(tag string, marshal func() ([]byte, error)) {
	if w.err != nil {
		return
	}
	var content []byte
	content, w.err = marshal()
	for _, field := range [][]byte{[]byte(tag), content} {
		w.data = append(binary.LittleEndian.AppendUint32(w.data, uint32(len(field))), field...)
	}
}

// JSON adds a section that holds a value as JSON.
func (w *Writer) JSON(tag string, value any) {
	w.Add(tag, func() ([]byte, error) { return json.Marshal(value) })
}

// Vector adds a section that holds a vector.
func (w *Writer) Vector(tag string, vector []float32) {
	w.Add(tag, func() ([]byte, error) { return feature.Float32.Append(nil, vector), nil })
}

// Flush writes the whole file.
func (w *Writer) Flush(to io.Writer) error {
	if w.err != nil {
		return w.err
	}
	_, err := to.Write(binary.LittleEndian.AppendUint32(w.data, crc32.ChecksumIEEE(w.data)))
	return err
}
