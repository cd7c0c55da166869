package backbone

import "egolens/server/internal/network/onnx"

// activation applies a function to each value of a tensor.
type activation func(b *builder, x onnx.Value) onnx.Value

func relu(b *builder, x onnx.Value) onnx.Value      { return b.Op("Relu", nil, x) }
func gelu(b *builder, x onnx.Value) onnx.Value      { return b.RuntimeOp("Gelu", nil, x) }
func tanhGELU(b *builder, x onnx.Value) onnx.Value  { return b.RuntimeOp("FastGelu", nil, x) }
func sigmoid(b *builder, x onnx.Value) onnx.Value   { return b.Op("Sigmoid", nil, x) }
func swish(b *builder, x onnx.Value) onnx.Value     { return b.Op("Mul", nil, x, sigmoid(b, x)) }
func hardSwish(b *builder, x onnx.Value) onnx.Value { return b.Op("Mul", nil, x, hardSigmoid(b, x)) }

func hardSigmoid(b *builder, x onnx.Value) onnx.Value {
	return b.Op("HardSigmoid", onnx.Attrs{"alpha": float32(1.0 / 6), "beta": float32(0.5)}, x)
}
