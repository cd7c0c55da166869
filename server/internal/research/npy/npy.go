// Package npy writes matrices of float32 in NumPy's format, version 1.0.
package npy

import (
	"encoding/binary"
	"fmt"
	"io"

	"egolens/shared/feature"
)

// headerLen has room for any shape, and keeps the rows aligned as NumPy does.
const headerLen = 128

// Writer writes a matrix a row at a time, so the number of rows need not be
// known until Close.
type Writer struct {
	file          io.WriterAt
	rows, columns int
	buf           []byte
}

// NewWriter starts a matrix of that many columns.
func NewWriter(file io.WriterAt, columns int) *Writer {
	return &Writer{file: file, columns: columns}
}

// Write appends a row.
func (w *Writer) Write(row []float32) error {
	if len(row) != w.columns {
		return fmt.Errorf("a row of %d values does not fit a matrix of %d columns", len(row), w.columns)
	}
	w.buf = feature.Float32.Append(w.buf[:0], row)
	_, err := w.file.WriteAt(w.buf, headerLen+int64(w.rows)*int64(len(w.buf)))
	w.rows++
	return err
}

// Close writes the header. It leaves the file open.
func (w *Writer) Close() error {
	const prefixLen = 10
	header := binary.LittleEndian.AppendUint16([]byte("\x93NUMPY\x01\x00"), headerLen-prefixLen)
	fields := fmt.Sprintf("{'descr': '<f4', 'fortran_order': False, 'shape': (%d, %d), }", w.rows, w.columns)
	_, err := w.file.WriteAt(fmt.Appendf(header, "%-*s\n", headerLen-prefixLen-1, fields), 0)
	return err
}
