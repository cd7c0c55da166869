package onnx

import (
	"bytes"
	"math"

	"google.golang.org/protobuf/encoding/protowire"
)

// Field numbers from onnx.proto.
const (
	modelIRVersion, modelGraph, modelOpset                   = 1, 7, 8
	opsetDomain, opsetVersion                                = 1, 2
	graphNode, graphName, graphInitializer                   = 1, 2, 5
	graphInput, graphOutput                                  = 11, 12
	nodeInput, nodeOutput, nodeName                          = 1, 2, 3
	nodeOp, nodeAttribute, nodeDomain                        = 4, 5, 7
	attributeName, attributeFloat, attributeInt              = 1, 2, 3
	attributeString, attributeInts, attributeKind            = 4, 8, 20
	tensorDims, tensorElement, tensorName, tensorRaw         = 1, 2, 8, 9
	tensorExternal, entryKey, entryValue                     = 13, 1, 2
	valueName, valueType                                     = 1, 2
	typeTensor, tensorTypeElement, tensorTypeShape, shapeDim = 1, 1, 2, 1
	dimValue                                                 = 1
)

// The values of attributeKind.
const kindFloat, kindInt, kindString, kindInts = 1, 2, 3, 7

// message is a protocol buffer in pieces, so that weights are copied once,
// however deeply they are nested. Its methods append a field.
type message [][]byte

func (m message) number(field protowire.Number, values ...int) message {
	var piece []byte
	for _, value := range values {
		piece = protowire.AppendVarint(protowire.AppendTag(piece, field, protowire.VarintType), uint64(value))
	}
	return append(m, piece)
}

func (m message) float(field protowire.Number, value float32) message {
	return append(m, protowire.AppendFixed32(protowire.AppendTag(nil, field, protowire.Fixed32Type), math.Float32bits(value)))
}

func (m message) text(field protowire.Number, value string) message {
	return m.child(field, message{[]byte(value)})
}

func (m message) child(field protowire.Number, child message) message {
	size := 0
	for _, piece := range child {
		size += len(piece)
	}
	m = append(m, protowire.AppendVarint(protowire.AppendTag(nil, field, protowire.BytesType), uint64(size)))
	return append(m, child...)
}

func (m message) bytes() []byte { return bytes.Join(m, nil) }
