package wire

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"

	"egolens/shared/feature"
)

var errCutShort = errors.New("it is cut short")

// Encode returns the bytes of a message.
func Encode(m Message) []byte {
	c := codec{data: []byte{Version, byte(m.kind())}}
	m.fields(&c)
	return c.data
}

// Decode reads a message. Its byte slices alias data.
func Decode(data []byte) (Message, error) {
	if len(data) < 2 {
		return nil, broken(errCutShort)
	}
	if data[0] != Version {
		return nil, fmt.Errorf("the message is of protocol version %d, not %d; reload the page, or run the same egolens on both sides", data[0], Version)
	}
	var m Message
	switch kind(data[1]) {
	case statusKind:
		m = new(Status)
	case requestKind:
		m = new(Request)
	case resultKind:
		m = new(Result)
	case failureKind:
		m = new(Failure)
	default:
		return nil, broken(fmt.Errorf("its kind, %d, is unknown", data[1]))
	}
	c := codec{data: data[2:], reading: true}
	m.fields(&c)
	if c.err == nil && len(c.data) > 0 {
		c.err = errors.New("it goes on past its last field")
	}
	if c.err != nil {
		return nil, broken(c.err)
	}
	return m, nil
}

// RequestID returns the ID of a request that may be too broken to decode, so
// that its Failure can give the credit back. It is 0 if there is none to read.
func RequestID(data []byte) uint32 {
	if len(data) < 6 || data[0] != Version || kind(data[1]) != requestKind {
		return 0
	}
	return binary.LittleEndian.Uint32(data[2:])
}

func broken(cause error) error {
	return fmt.Errorf("broken message: %w; send it again as protocol version %d lays it out", cause, Version)
}

// codec moves fields into or out of bytes, so that each message states its
// layout once. After the first error it reads nothing more.
type codec struct {
	data    []byte
	reading bool
	err     error
}

func number[T bool | uint32 | float64](c *codec, value *T) {
	if !c.reading {
		c.data, _ = binary.Append(c.data, binary.LittleEndian, value) // fails only for other types
		return
	}
	if field := c.take(uint32(binary.Size(value))); field != nil {
		_, c.err = binary.Decode(field, binary.LittleEndian, value)
	}
}

func (c *codec) take(n uint32) []byte {
	if c.err == nil && uint64(n) > uint64(len(c.data)) {
		c.err = errCutShort
	}
	if c.err != nil || n == 0 {
		return nil
	}
	field := c.data[:n:n]
	c.data = c.data[n:]
	return field
}

func (c *codec) bytes(value *[]byte) {
	n := uint32(len(*value))
	number(c, &n)
	if c.reading {
		*value = c.take(n)
	} else {
		c.data = append(c.data, *value...)
	}
}

func (c *codec) text(value *string) {
	field := []byte(*value)
	c.bytes(&field)
	if c.reading {
		*value = string(field)
	}
}

func (c *codec) json(value any) {
	var field []byte
	if !c.reading {
		field, c.err = json.Marshal(value)
	}
	c.bytes(&field)
	if c.reading && c.err == nil {
		c.err = json.Unmarshal(field, value)
	}
}

func (c *codec) vector(value *[]float32, half bool) {
	format := feature.Float32
	if half {
		format = feature.Float16
	}
	field := format.Append(nil, *value)
	c.bytes(&field)
	if c.reading && c.err == nil {
		*value, c.err = format.Parse(field)
	}
}

func (c *codec) compactVector(value *[]float32) {
	var field []byte
	if !c.reading {
		field = compact(*value)
	}
	c.bytes(&field)
	if c.reading && c.err == nil {
		*value, c.err = expand(field)
	}
}
