package mp4edit

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"slices"

	"github.com/abema/go-mp4"
)

// maxMovie bounds the movie box, which is read whole. A day of video needs about 50 MB.
const maxMovie = 1 << 30

// containers are the boxes on the way to the sample tables. All others stay as bytes.
var containers = []string{"moov", "trak", "edts", "mdia", "minf", "stbl"}

// box is a box's children, if it is one of the containers, and then its other bytes.
type box struct {
	kind     string
	children []*box
	data     []byte
}

// readMovie returns a file's movie box, and where it lies.
func readMovie(file io.ReadSeeker) (*box, Extent, error) {
	for next := int64(0); ; {
		if _, err := file.Seek(next, io.SeekStart); err != nil {
			return nil, Extent{}, err
		}
		info, err := mp4.ReadBoxInfo(file)
		if err != nil || info.Size < info.HeaderSize {
			return nil, Extent{}, ErrLayout
		}
		extent := Extent{next, next + int64(info.Size)}
		if next = extent.End; info.Type != mp4.BoxTypeMoov() || info.Size > maxMovie {
			continue
		}
		data := make([]byte, info.Size-info.HeaderSize)
		if _, err := io.ReadFull(file, data); err != nil {
			return nil, extent, err
		}
		movie := parse("moov", data)
		if movie.find("trak") == nil || movie.find("mvex") != nil {
			return nil, extent, ErrLayout
		}
		return movie, extent, nil
	}
}

func parse(kind string, data []byte) *box {
	b := &box{kind: kind, data: data}
	for slices.Contains(containers, kind) {
		info, err := mp4.ReadBoxInfo(bytes.NewReader(b.data))
		if err != nil || info.Size < info.HeaderSize || info.Size > uint64(len(b.data)) {
			break
		}
		b.children, b.data = append(b.children, parse(string(info.Type[:]), b.data[info.HeaderSize:info.Size])), b.data[info.Size:]
	}
	return b
}

// append adds the box, as a file holds it, to some bytes.
func (b *box) append(to []byte) []byte {
	start := len(to)
	to = append(append(to, 0, 0, 0, 0), b.kind...)
	for _, child := range b.children {
		to = child.append(to)
	}
	to = append(to, b.data...)
	binary.BigEndian.PutUint32(to[start:], uint32(len(to)-start))
	return to
}

// all returns the children of a kind.
func (b *box) all(kind string) []*box {
	return slices.DeleteFunc(slices.Clone(b.children), func(child *box) bool { return child.kind != kind })
}

// find returns the first box along a path of kinds, or nil.
func (b *box) find(path ...string) *box {
	for _, kind := range path {
		found := b.all(kind)
		if len(found) == 0 {
			return nil
		}
		b = found[0]
	}
	return b
}

// read fills in each table from the child of its kind, if there is one.
func (b *box) read(tables ...mp4.IBox) error {
	for _, table := range tables {
		if child := b.find(table.GetType().String()); child != nil {
			if _, err := mp4.Unmarshal(bytes.NewReader(child.data), uint64(len(child.data)), table, mp4.Context{}); err != nil {
				return fmt.Errorf("%s: %w", child.kind, err)
			}
		}
	}
	return nil
}

// write puts each table in place of the child of its kind, or after the others.
func (b *box) write(tables ...mp4.IBox) error {
	for _, table := range tables {
		var data bytes.Buffer
		if _, err := mp4.Marshal(&data, table, mp4.Context{}); err != nil {
			return err
		}
		if child := b.find(table.GetType().String()); child != nil {
			child.data = data.Bytes()
		} else {
			b.children = append(b.children, &box{kind: table.GetType().String(), data: data.Bytes()})
		}
	}
	return nil
}

// drop removes the children of some kinds.
func (b *box) drop(kinds ...string) {
	b.children = slices.DeleteFunc(b.children, func(child *box) bool { return slices.Contains(kinds, child.kind) })
}
