package onnx

import (
	"unsafe"

	"github.com/x448/float16"
)

// Type is the type of a tensor's elements.
type Type int

// The types, as onnx.proto numbers them.
const (
	Float32 Type = 1
	Uint8   Type = 2
	Int8    Type = 3
	Int32   Type = 6
	Int64   Type = 7
	Float16 Type = 10
)

// Element is a Go type that has a Type.
type Element interface {
	float32 | uint8 | int8 | int32 | int64 | float16.Float16
}

// Constant adds a tensor to g. The graph keeps values, which must not change
// until it has been written. With no shape the tensor is a scalar.
func Constant[T Element](g *Graph, values []T, shape ...int) Value {
	var zero T
	// ONNX is little-endian, as is every processor that ONNX Runtime is built for.
	raw := unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), len(values)*int(unsafe.Sizeof(zero)))
	name := g.name("Constant")
	tensor := message{}.number(tensorDims, shape...).number(tensorElement, int(typeOf(zero))).
		text(tensorName, string(name)).child(tensorRaw, message{raw})
	g.fields = g.fields.child(graphInitializer, tensor)
	return name
}

// Scalar adds a single value to g.
func Scalar[T Element](g *Graph, value T) Value { return Constant(g, []T{value}) }

// Ints adds the list that an operator takes for a shape, indices or axes.
func (g *Graph) Ints(values ...int) Value {
	wide := make([]int64, len(values))
	for i, value := range values {
		wide[i] = int64(value)
	}
	return Constant(g, wide, len(wide))
}

func typeOf(element any) Type {
	switch element.(type) {
	case uint8:
		return Uint8
	case int8:
		return Int8
	case int32:
		return Int32
	case int64:
		return Int64
	case float16.Float16:
		return Float16
	}
	return Float32
}
