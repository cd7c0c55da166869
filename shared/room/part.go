package room

// PartLen is the most bytes of a take or a model that one message carries.
const PartLen = 128 << 10

// Part is a place in a take's vectors or in a model's file. The receiver asks
// for one, and the sender names it again beside its data.
type Part struct {
	ID     string `json:"id"`
	Offset int    `json:"offset"`
}

// Of returns this part's data, or nothing if it lies outside the whole.
func (p Part) Of(whole []byte) []byte {
	if p.Offset < 0 || p.Offset > len(whole) {
		return nil
	}
	return whole[p.Offset:min(p.Offset+PartLen, len(whole))]
}

// Transfer gathers the parts of one thing at a time. Its zero value is ready for use.
type Transfer struct {
	id   string
	data []byte
}

// Want returns the next part of id, and drops what it has of anything else.
func (t *Transfer) Want(id string) Part {
	if id != t.id {
		*t = Transfer{id: id}
	}
	return Part{id, len(t.data)}
}

// Add takes a part if it is the one wanted. It returns the whole, once, when
// that has reached its size.
func (t *Transfer) Add(part Part, data []byte, size int) (whole []byte) {
	if part != (Part{t.id, len(t.data)}) {
		return nil
	}
	if t.data = append(t.data, data...); len(t.data) >= size {
		whole, *t = t.data, Transfer{}
	}
	return whole
}
