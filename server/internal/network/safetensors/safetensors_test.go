package safetensors

import (
	"encoding/binary"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/shared/feature"
)

func file(header string, values ...float32) []byte {
	data := binary.LittleEndian.AppendUint64(nil, uint64(len(header)))
	return feature.Float32.Append(append(data, header...), values)
}

var example = file(`{
	"__metadata__": {"format": "pt"},
	"weight": {"dtype": "F32", "shape": [2, 2], "data_offsets": [0, 16]},
	"steps": {"dtype": "I32", "shape": [], "data_offsets": [16, 20]},
	"bias": {"dtype": "F32", "shape": [1], "data_offsets": [20, 24]}}`, 1, 2, 3, 4, 0, -5)

func TestParseReadsTheFloatTensors(t *testing.T) {
	tensors, err := Parse(example)
	require.NoError(t, err)
	require.Len(t, tensors, 2)
	weight := tensors["weight"]
	require.Equal(t, []int{2, 2}, weight.Shape)
	require.Equal(t, []float32{3, 4}, weight.Row(make([]float32, weight.RowLen()), 1))
	require.Equal(t, []float32{-5}, tensors["bias"].Floats())
}

func TestTheStartOfAFileGivesTheTensorsInIt(t *testing.T) {
	tensors, err := Parse(example[:len(example)-1])
	require.NoError(t, err)
	require.Len(t, tensors, 1)
	require.Equal(t, []float32{1, 2, 3, 4}, tensors["weight"].Floats())
}

func TestBrokenFilesAreRefused(t *testing.T) {
	for _, data := range [][]byte{
		nil,
		example[:20],
		[]byte("<html>Sign in to this network</html>"),
		file(`[]`),
		file(`{"a": 1}`),
		file(`{"a": {"dtype": "F32", "shape": [3], "data_offsets": [0, 8]}}`, 1, 2),
		file(`{"a": {"dtype": "F32", "shape": [-1, -1], "data_offsets": [0, 4]}}`, 1),
		file(`{"a": {"dtype": "F32", "shape": [1], "data_offsets": [8, 4]}}`, 1, 2),
		file(`{"a": {"dtype": "F32", "shape": [4611686018427387905], "data_offsets": [0, 4]}}`, 1),
	} {
		_, err := Parse(data)
		require.Error(t, err, "%q", data)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(example)
	f.Fuzz(func(t *testing.T, data []byte) {
		tensors, _ := Parse(data)
		for _, tensor := range tensors {
			count := 1
			for _, length := range tensor.Shape {
				count *= length
			}
			require.Len(t, tensor.Floats(), count)
		}
	})
}
