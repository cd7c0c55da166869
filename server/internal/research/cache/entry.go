package cache

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"iter"
	"math"
	"os"
	"path/filepath"
	"time"

	"egolens/server/internal/atomicfile"
	"egolens/shared/feature"
)

// An entry is its samples, each a float64 time and a float32 vector, then a
// CRC-32C of its key and those bytes. All are little-endian.
const (
	entrySuffix = ".vectors"
	timeLen     = 8
	sumLen      = 4
	blockLen    = 1 << 20
)

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// Entry is an open entry whose checksum was right.
type Entry struct {
	file          *os.File
	data          []byte // the samples, if they fit one block
	count, record int
}

// Open returns the entry with that key and vectors of that length, or nil.
func (c *Cache) Open(key Key, vectorLen int) *Entry {
	if c == nil {
		return nil
	}
	file, err := os.Open(c.path(key))
	if err != nil {
		return nil
	}
	e := &Entry{file: file, record: timeLen + vectorLen*int(feature.Float32)}
	if !e.verify(key) {
		e.Close()
		return nil
	}
	_ = os.Chtimes(file.Name(), time.Time{}, time.Now()) // marks it as used; a read-only cache still serves
	return e
}

// verify reads the file through. An entry of one block stays in memory.
func (e *Entry) verify(key Key) bool {
	info, err := e.file.Stat()
	if err != nil {
		return false
	}
	size := info.Size() - sumLen
	if size <= 0 || size%int64(e.record) != 0 {
		return false
	}
	e.count = int(size / int64(e.record))
	sum := crc32.Checksum(key[:], castagnoli)
	block := make([]byte, min(size, blockLen))
	for left := size; left > 0; left -= blockLen {
		part := block[:min(left, blockLen)]
		if _, err := io.ReadFull(e.file, part); err != nil {
			return false
		}
		sum = crc32.Update(sum, castagnoli, part)
	}
	if size <= blockLen {
		e.data = block
	}
	var stored uint32
	return binary.Read(e.file, binary.LittleEndian, &stored) == nil && stored == sum
}

// Samples yields the samples in the order in which they were stored.
func (e *Entry) Samples() iter.Seq2[feature.Sample, error] {
	return func(yield func(feature.Sample, error) bool) {
		var record []byte
		if e.data == nil {
			record = make([]byte, e.record)
		}
		for i := range e.count {
			if e.data != nil {
				record = e.data[i*e.record:][:e.record]
			} else if _, err := e.file.ReadAt(record, int64(i)*int64(e.record)); err != nil {
				yield(feature.Sample{}, fmt.Errorf("the vector cache failed: %w; run again with --no-cache", err))
				return
			}
			vector, err := feature.Float32.Parse(record[timeLen:])
			if !yield(feature.Sample{Time: math.Float64frombits(binary.LittleEndian.Uint64(record)), Vector: vector}, err) {
				return
			}
		}
	}
}

// Close releases the entry.
func (e *Entry) Close() { e.file.Close() }

// Draft is an entry being written. No reader sees it before Commit. A nil Draft
// stores nothing.
type Draft struct {
	cache *Cache
	file  *atomicfile.File // nil once the draft is over
	out   *bufio.Writer
	sum   uint32
	size  int64
	buf   []byte
}

// Create starts an entry. The caller must Close it.
func (c *Cache) Create(key Key) *Draft {
	if c == nil {
		return nil
	}
	dir := filepath.Dir(c.path(key))
	err := os.MkdirAll(dir, 0o700)
	if err == nil {
		err = checkRoom(dir)
	}
	var file *atomicfile.File
	if err == nil {
		file, err = atomicfile.Create(c.path(key), 0o600)
	}
	if err != nil {
		c.fail(err)
		return nil
	}
	return &Draft{cache: c, file: file, out: bufio.NewWriter(file), sum: crc32.Checksum(key[:], castagnoli)}
}

// Add appends a sample.
func (d *Draft) Add(sample feature.Sample) {
	if d == nil || d.file == nil {
		return
	}
	d.buf = binary.LittleEndian.AppendUint64(d.buf[:0], math.Float64bits(sample.Time))
	d.buf = feature.Float32.Append(d.buf, sample.Vector)
	d.sum = crc32.Update(d.sum, castagnoli, d.buf)
	_, err := d.out.Write(d.buf)
	before := d.size
	d.size += int64(len(d.buf))
	switch {
	case err != nil:
	case d.size > d.cache.limit/2:
		err = errors.New("one input would fill half of it; raise --cache-size")
	case d.size/roomCheckLen > before/roomCheckLen:
		err = checkRoom(d.cache.dir)
	}
	if err != nil {
		d.cache.fail(err)
		d.Close()
	}
}

// Commit publishes the entry. It does not wait for the disk, since the checksum
// catches what a power cut leaves.
func (d *Draft) Commit() {
	if d == nil || d.file == nil {
		return
	}
	defer d.Close()
	err := errors.Join(binary.Write(d.out, binary.LittleEndian, d.sum), d.out.Flush())
	if err == nil {
		err = d.file.Publish()
	}
	if err != nil {
		d.cache.fail(err)
		return
	}
	d.file = nil
	if d.cache.untrimmed.Add(d.size) > d.cache.limit/16 {
		d.cache.trim()
	}
}

// Close discards the draft, unless it was committed.
func (d *Draft) Close() {
	if d != nil && d.file != nil {
		d.file.Close()
		d.file = nil
	}
}

func (c *Cache) fail(err error) {
	c.warned.Do(func() { c.warn(fmt.Errorf("some vectors are not kept in the cache %s: %w", c.dir, err)) })
}
