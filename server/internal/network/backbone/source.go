package backbone

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"golang.org/x/sys/unix"

	"egolens/shared/feature"
)

// The tensors' file, as publishers name it and as its copy here ends.
const (
	weightsFile   = "model.safetensors"
	weightsSuffix = ".safetensors"
)

// Source is what a network's publisher offers.
type Source struct {
	Repository string
	Revision   string
	Licence    string // an SPDX identifier
	// extents says how much of the safetensors file to download. The fully connected
	// layers need the last extent, which is the whole file. All others need only the first.
	extents []extent
	gap     gap
	others  []part
}

// part is one file here. It holds an extent of one of the publisher's, from which a gap is left out.
type part struct {
	suffix string // follows the network's name
	remote string
	gap    gap
	extent
}

// gap is a range of bytes in the publisher's file.
type gap struct{ from, to int64 }

func (g gap) size() int64 { return g.to - g.from }

// extent is the first size bytes of a file here, with their checksum.
type extent struct {
	size   int64
	sha256 string
}

// SourceOf returns the source of one of feature.Backbones or feature.Towers.
func SourceOf(name string) Source { return builtIn[name].source }

// Size is the number of bytes that a layer needs.
func (s Source) Size(layer feature.Layer) (size int64) {
	for _, p := range s.parts(layer) {
		size += p.size
	}
	return size
}

// parts returns the files that a layer needs. The first holds the tensors.
func (s Source) parts(layer feature.Layer) []part {
	tensors := part{weightsSuffix, weightsFile, s.gap, s.extents[0]}
	if layer.IsDense() {
		tensors.extent = s.extents[len(s.extents)-1]
	}
	return append([]part{tensors}, s.others...)
}

// open opens a file that is long enough to hold the extent.
func (e extent) open(path string) (*os.File, error) {
	switch info, err := os.Stat(path); {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("%s: %w", path, ErrMissing)
	case err != nil:
		return nil, err
	case info.Size() < e.size:
		return nil, fmt.Errorf("%s has %d of %d bytes: %w", path, info.Size(), e.size, ErrMissing)
	}
	return os.Open(path)
}

func (e extent) check(path string) error { return e.read(path, func([]byte) error { return nil }) }

// read calls use with the start of a file once it has matched the checksum. The file
// is mapped, so that only the pages that use touches take up memory.
func (e extent) read(path string, use func(data []byte) error) error {
	file, err := e.open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	sum := sha256.New()
	if _, err := io.CopyN(sum, file, e.size); err != nil {
		return err
	}
	if hex.EncodeToString(sum.Sum(nil)) != e.sha256 {
		return fmt.Errorf("%s: %w", path, ErrDamaged)
	}
	data, err := unix.Mmap(int(file.Fd()), 0, int(e.size), unix.PROT_READ, unix.MAP_PRIVATE)
	if err != nil {
		return &fs.PathError{Op: "map", Path: path, Err: err}
	}
	defer unix.Munmap(data) //nolint:errcheck // fails only for what was never mapped
	return use(data)
}
