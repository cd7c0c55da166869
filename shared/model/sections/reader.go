package sections

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"slices"

	"egolens/shared/feature"
	"egolens/shared/vec"
)

// MaxFileSize is the most bytes that Open reads.
const MaxFileSize = 1 << 30

// ErrDamaged means that a file's parts do not fit each other.
var ErrDamaged = errors.New("the model file is damaged or cut short; copy or export it again")

// Reader hands out a file's sections in the order in which they were written.
// A copy of it reads on from the same place, on its own.
type Reader struct {
	// Version is the version of the file.
	Version uint32
	rest    []byte
}

// Open reads a whole file, and checks its magic line, version and checksum.
func Open(r io.Reader) (*Reader, error) {
	var file bytes.Buffer
	if _, err := io.CopyN(&file, r, int64(len(Magic))+4); err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	start, isModel := bytes.CutPrefix(file.Bytes(), []byte(Magic))
	switch {
	case !isModel:
		return nil, errors.New("this is not an egolens model; choose a file that egolens train or the Studio wrote")
	case len(start) < 4:
		return nil, ErrDamaged
	}
	version := binary.LittleEndian.Uint32(start)
	if version > Version {
		return nil, fmt.Errorf("the model file is of version %d, and this egolens reads up to version %d; install a newer egolens", version, Version)
	}
	if _, err := file.ReadFrom(io.LimitReader(r, MaxFileSize)); err != nil {
		return nil, err
	}
	data, end := file.Bytes(), file.Len()-4
	switch {
	case len(data) > MaxFileSize:
		return nil, fmt.Errorf("the model file is over %d MB, more than any that egolens writes; choose another", MaxFileSize>>20)
	case end < len(Magic)+4 || crc32.ChecksumIEEE(data[:end]) != binary.LittleEndian.Uint32(data[end:]):
		return nil, ErrDamaged
	}
	return &Reader{version, data[len(Magic)+4 : end]}, nil
}

// Done reports whether every section has been read.
func (r *Reader) Done() bool { return len(r.rest) == 0 }

// CheckTags reports the first unread section whose tag is not a known one.
func (r *Reader) CheckTags(known []string) error {
	for ahead := *r; r.Version > 1 && !ahead.Done(); {
		tag := ahead.field()
		if tag == nil || ahead.field() == nil {
			return ErrDamaged
		}
		if !slices.Contains(known, string(tag)) {
			return fmt.Errorf("the model file has a section %.40q, which this egolens does not know; install a newer egolens", tag)
		}
	}
	return nil
}

// Bytes returns the content of the next section, which must have this tag.
func (r *Reader) Bytes(tag string) ([]byte, error) {
	if r.Version == 1 || string(r.field()) == tag {
		if content := r.field(); content != nil {
			return content, nil
		}
	}
	return nil, ErrDamaged
}

// JSON reads the next section into a value.
func (r *Reader) JSON(tag string, into any) error {
	if content, err := r.Bytes(tag); err != nil || json.Unmarshal(content, into) != nil {
		return ErrDamaged
	}
	return nil
}

// Vector returns the next section as a vector, which must be finite and of this length.
func (r *Reader) Vector(tag string, length int) ([]float32, error) {
	content, err := r.Bytes(tag)
	if err != nil {
		return nil, err
	}
	vector, err := feature.Float32.Parse(content)
	if err != nil || len(vector) != length || !vec.Finite(vector) {
		return nil, ErrDamaged
	}
	return vector, nil
}

// field reads a length and that many bytes. It returns nil if they are not all there.
func (r *Reader) field() []byte {
	if len(r.rest) < 4 || uint64(binary.LittleEndian.Uint32(r.rest)) > uint64(len(r.rest)-4) {
		return nil
	}
	end := 4 + int(binary.LittleEndian.Uint32(r.rest))
	field := r.rest[4:end]
	r.rest = r.rest[end:]
	return field
}
