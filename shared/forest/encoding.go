package forest

import (
	"encoding/binary"
	"errors"
	"math"
)

var errDamaged = errors.New("the forest is damaged")

// MarshalBinary writes the numbers of columns and classes, then each tree's
// nodes in preorder. All are unsigned varints. A leaf is its class; a split is
// the number of classes plus its column, then its threshold as a float32.
func (f *Forest) MarshalBinary() ([]byte, error) {
	data := binary.AppendUvarint(binary.AppendUvarint(nil, uint64(f.columns)), uint64(f.classes))
	for _, t := range f.trees {
		for _, n := range t {
			if n.right == 0 {
				data = binary.AppendUvarint(data, uint64(n.index))
				continue
			}
			data = binary.AppendUvarint(data, uint64(f.classes)+uint64(n.index))
			data = binary.LittleEndian.AppendUint32(data, math.Float32bits(n.threshold))
		}
	}
	// The count comes last, so that a forest cut between two trees is noticed.
	return binary.LittleEndian.AppendUint32(data, uint32(len(f.trees))), nil
}

// UnmarshalBinary reads what MarshalBinary wrote.
func (f *Forest) UnmarshalBinary(data []byte) error {
	const countLen = 4
	if len(data) < countLen {
		return errDamaged
	}
	r, count := reader{data: data[:len(data)-countLen]}, binary.LittleEndian.Uint32(data[len(data)-countLen:])
	read := Forest{columns: r.number(math.MaxInt32 - MaxClasses), classes: r.number(MaxClasses)}
	for len(r.data) > 0 {
		read.trees = append(read.trees, r.tree(read.columns, read.classes))
	}
	if r.failed || count == 0 || int(count) != len(read.trees) {
		return errDamaged
	}
	*f = read
	return nil
}

// reader has no data left once it has failed.
type reader struct {
	data   []byte
	failed bool
}

func (r *reader) tree(columns, classes int) tree {
	var t tree
	var waiting []int // the splits whose right child is still to come
	for !r.failed {
		code := r.number(classes + columns - 1)
		if code >= classes {
			waiting = append(waiting, len(t))
			t = append(t, node{index: uint32(code - classes), threshold: r.float()})
			continue
		}
		t = append(t, node{index: uint32(code)})
		if len(waiting) == 0 {
			break
		}
		t[waiting[len(waiting)-1]].right = uint32(len(t))
		waiting = waiting[:len(waiting)-1]
	}
	return t
}

func (r *reader) number(most int) int {
	value, n := binary.Uvarint(r.data)
	if n <= 0 || value > uint64(most) {
		*r = reader{failed: true}
		return 0
	}
	r.data = r.data[n:]
	return int(value)
}

func (r *reader) float() (value float32) {
	n, err := binary.Decode(r.data, binary.LittleEndian, &value)
	if err != nil {
		*r = reader{failed: true}
	}
	r.data = r.data[n:]
	return value
}
