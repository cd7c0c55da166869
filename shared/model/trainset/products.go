package trainset

import (
	"encoding/binary"
	"slices"

	"github.com/cespare/xxhash/v2"

	"egolens/shared/svm"
	"egolens/shared/vec"
)

// AppendProducts appends the dot products that the cache holds, in a form that
// can be stored: the number of rows, a digest of each, and each stream's packed
// Gram matrix. No row can be recovered from them.
func (c *Cache) AppendProducts(record []byte) []byte {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.compact()
	n := min(c.grams[0].Len(), c.grams[1].Len())
	record = binary.LittleEndian.AppendUint32(record, uint32(n))
	for _, e := range c.entries[:n] {
		record = binary.LittleEndian.AppendUint64(record, e.sum())
	}
	for _, gram := range c.grams {
		record = appendFloats(record, gram.Packed(n))
	}
	return record
}

// RecallProducts takes what AppendProducts wrote from the start of a record, and returns the rest.
// The cache keeps the products of the rows that it has too, in place of its own.
// Rows are known by their values, so a record that is out of date only saves less work.
func (c *Cache) RecallProducts(record []byte) (rest []byte) {
	if len(record) < 4 || binary.LittleEndian.Uint32(record) > maxGramRows {
		return nil
	}
	n := int(binary.LittleEndian.Uint32(record))
	digests, packed, record := make([]uint64, n), [2][]float32{make([]float32, n*(n+1)/2), make([]float32, n*(n+1)/2)}, record[4:]
	for _, part := range []any{digests, packed[0], packed[1]} {
		read, err := binary.Decode(record, binary.LittleEndian, part)
		if err != nil {
			return nil
		}
		record = record[read:]
	}

	c.mu.Lock()
	defer c.mu.Unlock()
	c.compact()
	for _, e := range c.entries {
		if e.place = slices.Index(digests, e.sum()); e.place < 0 {
			e.place = n
		}
	}
	slices.SortStableFunc(c.entries, func(a, b *Entry) int { return a.place - b.place })
	c.grams = [2]svm.Gram{svm.Unpack(packed[0]), svm.Unpack(packed[1])}
	c.renumber()
	return record
}

// sum returns a digest of each vector's sketch and length. Every value counts
// in those, and they take a tenth of the time to read.
func (e *Entry) sum() uint64 {
	if e.digest == 0 {
		var values []byte
		for s, vector := range e.Vectors {
			values = appendFloats(appendFloats(values, e.Sketches[s]), []float32{vec.Dot(vector, vector)})
		}
		e.digest = xxhash.Sum64(values)
	}
	return e.digest
}

func appendFloats(record []byte, values []float32) []byte {
	record, _ = binary.Append(record, binary.LittleEndian, values) // it fails only on types without a fixed size
	return record
}
