// Package onnx writes computation graphs in the ONNX format, and outlines those
// of others. It knows a few messages of onnx.proto, and nothing about operators.
package onnx

import (
	"fmt"
	"maps"
	"slices"
)

// The graphs use the operators of this ONNX release, for which every provider
// of ONNX Runtime has kernels.
const (
	irVersion = 8
	opset     = 17
)

// microsoft is the domain of ONNX Runtime's own operators.
const microsoft = "com.microsoft"

// Value names a tensor in a graph. The zero Value leaves out an optional input.
type Value string

// Attrs are an operator's attributes. Each is an int, a float32, a string, an
// []int or a Type.
type Attrs map[string]any

// Graph is a graph being written. The zero Graph is empty and ready to use.
type Graph struct {
	fields message
	values int
}

// Input declares an input. A negative length stands for any.
func (g *Graph) Input(name Value, t Type, shape ...int) Value {
	var dims message
	for _, length := range shape {
		if length < 0 {
			dims = dims.child(shapeDim, nil)
		} else {
			dims = dims.child(shapeDim, message{}.number(dimValue, length))
		}
	}
	tensor := message{}.number(tensorTypeElement, int(t)).child(tensorTypeShape, dims)
	g.fields = g.fields.child(graphInput, valueInfo(name, tensor))
	return name
}

// Output makes the float32 tensor v an output of that name.
func (g *Graph) Output(name, v Value) {
	g.node("", "Identity", nil, []Value{v}, []Value{name})
	g.fields = g.fields.child(graphOutput, valueInfo(name, message{}.number(tensorTypeElement, int(Float32))))
}

// Op applies a standard operator and returns its output.
func (g *Graph) Op(op string, attrs Attrs, inputs ...Value) Value {
	return g.OpN(1, op, attrs, inputs...)[0]
}

// OpN applies a standard operator that has n outputs.
func (g *Graph) OpN(n int, op string, attrs Attrs, inputs ...Value) []Value {
	outputs := make([]Value, n)
	for i := range outputs {
		outputs[i] = g.name(op)
	}
	g.node("", op, attrs, inputs, outputs)
	return outputs
}

// RuntimeOp applies an operator that ONNX Runtime adds to the standard.
func (g *Graph) RuntimeOp(op string, attrs Attrs, inputs ...Value) Value {
	output := g.name(op)
	g.node(microsoft, op, attrs, inputs, []Value{output})
	return output
}

// Bytes returns the graph as the contents of an ONNX file.
func (g *Graph) Bytes() []byte {
	model := message{}.number(modelIRVersion, irVersion).
		child(modelOpset, message{}.number(opsetVersion, opset)).
		child(modelOpset, message{}.text(opsetDomain, microsoft).number(opsetVersion, 1)).
		child(modelGraph, slices.Clip(g.fields).text(graphName, "egolens"))
	return model.bytes()
}

// AppendTo returns the contents of an ONNX file with g added to its graph.
// Protocol buffers merge a message that occurs twice.
func (g *Graph) AppendTo(model []byte) []byte {
	return message{model}.child(modelGraph, g.fields).bytes()
}

func (g *Graph) name(kind string) Value {
	g.values++
	return Value(fmt.Sprintf("%s_%d", kind, g.values))
}

func (g *Graph) node(domain, op string, attrs Attrs, inputs, outputs []Value) {
	node := message{}.text(nodeName, string(outputs[0])).text(nodeOp, op).text(nodeDomain, domain)
	for _, input := range inputs {
		node = node.text(nodeInput, string(input))
	}
	for _, output := range outputs {
		node = node.text(nodeOutput, string(output))
	}
	for _, name := range slices.Sorted(maps.Keys(attrs)) {
		node = node.child(nodeAttribute, attribute(name, attrs[name]))
	}
	g.fields = g.fields.child(graphNode, node)
}

func valueInfo(name Value, tensorType message) message {
	return message{}.text(valueName, string(name)).child(valueType, message{}.child(typeTensor, tensorType))
}

func attribute(name string, value any) message {
	m := message{}.text(attributeName, name)
	switch value := value.(type) {
	case float32:
		return m.number(attributeKind, kindFloat).float(attributeFloat, value)
	case int:
		return m.number(attributeKind, kindInt).number(attributeInt, value)
	case Type:
		return attribute(name, int(value))
	case string:
		return m.number(attributeKind, kindString).text(attributeString, value)
	case []int:
		return m.number(attributeKind, kindInts).number(attributeInts, value...)
	}
	panic(fmt.Sprintf("onnx: attribute %s cannot be a %T", name, value))
}
