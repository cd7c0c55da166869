package onnx

import (
	"errors"
	"iter"
	"slices"

	"google.golang.org/protobuf/encoding/protowire"
)

// Outline is what Inspect finds in an ONNX file.
type Outline struct {
	// Inputs are those that must be fed: the ones without a constant's value.
	Inputs  []Port
	Outputs []Port
	// Tensors are the outputs of all nodes, in the order of the file.
	Tensors []Value
	// Files hold the weights that are stored outside the file, relative to it.
	Files []string
}

// Port is an input or an output of a graph.
type Port struct {
	Name  Value
	Type  Type
	Shape []int // negative where any length will do
}

// Inspect outlines the contents of an ONNX file. It leaves all other checks to ONNX Runtime.
func Inspect(model []byte) (Outline, error) {
	var o Outline
	constants := map[Value]bool{}
	for tensor := range fields(model, modelGraph, graphInitializer) {
		constants[Value(field(tensor, tensorName))] = true
		for entry := range fields(tensor, tensorExternal) {
			if file := string(field(entry, entryValue)); string(field(entry, entryKey)) == "location" && !slices.Contains(o.Files, file) {
				o.Files = append(o.Files, file)
			}
		}
	}
	for info := range fields(model, modelGraph, graphInput) {
		if port := readPort(info); !constants[port.Name] {
			o.Inputs = append(o.Inputs, port)
		}
	}
	for info := range fields(model, modelGraph, graphOutput) {
		o.Outputs = append(o.Outputs, readPort(info))
	}
	for name := range fields(model, modelGraph, graphNode, nodeOutput) {
		o.Tensors = append(o.Tensors, Value(name))
	}
	if len(o.Inputs) == 0 || len(o.Outputs) == 0 {
		return Outline{}, errors.New("it is not an ONNX file, or is cut short")
	}
	return o, nil
}

func readPort(info []byte) Port {
	number := func(varint []byte) int {
		value, _ := protowire.ConsumeVarint(varint)
		return int(value)
	}
	tensor := field(info, valueType, typeTensor)
	port := Port{Name: Value(field(info, valueName)), Type: Type(number(field(tensor, tensorTypeElement)))}
	for dim := range fields(tensor, tensorTypeShape, shapeDim) {
		length := number(field(dim, dimValue))
		if length <= 0 {
			length = -1
		}
		port.Shape = append(port.Shape, length)
	}
	return port
}

// fields yields the contents of each field that a path of numbers leads to. It
// leaves a message at its first broken field.
func fields(data []byte, path ...protowire.Number) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) { walk(data, path, yield) }
}

func walk(data []byte, path []protowire.Number, yield func([]byte) bool) bool {
	if len(path) == 0 {
		return yield(data)
	}
	for {
		number, kind, size := protowire.ConsumeField(data)
		if size < 0 {
			return true
		}
		_, _, tagSize := protowire.ConsumeTag(data)
		contents := data[tagSize:size]
		if kind == protowire.BytesType {
			contents, _ = protowire.ConsumeBytes(contents)
		}
		if number == path[0] && !walk(contents, path[1:], yield) {
			return false
		}
		data = data[size:]
	}
}

// field returns the first of fields, or nil.
func field(data []byte, path ...protowire.Number) []byte {
	for contents := range fields(data, path...) {
		return contents
	}
	return nil
}
