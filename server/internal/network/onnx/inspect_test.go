package onnx

import (
	"testing"

	"github.com/stretchr/testify/require"
)

// That ONNX Runtime reads what Graph writes is tested in package inference.

func example() []byte {
	var g Graph
	x := g.Input("x", Uint8, -1, 3)
	g.Input("bias", Float32, 3) // old exporters list their constants as inputs
	stored := message{}.text(tensorName, "bias").
		child(tensorExternal, message{}.text(entryKey, "location").text(entryValue, "net.data")).
		child(tensorExternal, message{}.text(entryKey, "offset").text(entryValue, "0"))
	g.fields = g.fields.child(graphInitializer, stored)
	g.Output("y", g.Op("Add", nil, g.Op("Cast", Attrs{"to": Float32}, x), "bias"))
	return g.Bytes()
}

func TestInspectOutlinesAGraphAndWhatWasAppended(t *testing.T) {
	var more Graph
	more.Output("z", "Cast_1")
	outline, err := Inspect(more.AppendTo(example()))
	require.NoError(t, err)
	require.Equal(t, Outline{
		Inputs:  []Port{{"x", Uint8, []int{-1, 3}}},
		Outputs: []Port{{"y", Float32, nil}, {"z", Float32, nil}},
		Tensors: []Value{"Cast_1", "Add_2", "y", "z"},
		Files:   []string{"net.data"},
	}, outline)
}

func TestInspectRefusesAFileCutAnywhere(t *testing.T) {
	model := example()
	for size := range model {
		_, err := Inspect(model[:size])
		require.Error(t, err, size)
	}
}

func FuzzInspect(f *testing.F) {
	f.Add(example())
	f.Fuzz(func(t *testing.T, model []byte) {
		if outline, err := Inspect(model); err == nil {
			require.NotEmpty(t, outline.Inputs)
			require.NotEmpty(t, outline.Outputs)
		}
	})
}
