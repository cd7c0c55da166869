package wire_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/shared/feature"
	"egolens/shared/wire"
)

var messages = []wire.Message{
	&wire.Status{Credits: 4, Devices: map[string]string{"vgg16": "CPU (int8)"}, Notice: "déjà vu"},
	&wire.Request{
		ID: 7, Live: true, Compact: true, WantFlow: true, Gap: 0.125, First: []byte{1, 2, 3}, Second: []byte{4},
		Spec: feature.Spec{Backbone: "vgg16", Layer: feature.MMSP, Streams: feature.Both, Flow: feature.Flow{Method: feature.DIS}},
	},
	&wire.Result{ID: 7, Rate: 3.5, Vector: []float32{0.1, -2}, Flow: []byte{9}},
	&wire.Result{ID: 8, Half: true, Vector: []float32{0.5, 1024}},
	&wire.Result{ID: 8, Compact: true, Vector: []float32{-49, 0, 49}},
	&wire.Failure{ID: 7, Reason: "no", Missing: feature.TextTower},
	&wire.Request{ID: 9, Spec: feature.Words, Phrase: "皿を洗う"},
	&wire.Status{Downloads: map[feature.Tower]wire.Download{feature.PictureTower: {State: wire.Failed, Done: 1, Total: 2, Problem: "cut"}}},
}

// The bytes are written out from the package's description and IEEE 754.
func TestLayout(t *testing.T) {
	require.Equal(t, []byte{
		3, 3, // version, kind
		0x02, 0x01, 0, 0, // ID
		0, 0, 0, 0, 0, 0, 0x10, 0x40, // rate 4
		0, 0, 0, 0, 0, 0, 0xe0, 0x3f, // took 0.5
		1, 0, // half, and not compact
		4, 0, 0, 0, 0, 0x3c, 0, 0xc0, // 1 and -2
		1, 0, 0, 0, 9, // flow
	}, wire.Encode(&wire.Result{ID: 0x0102, Rate: 4, Took: 0.5, Half: true, Vector: []float32{1, -2}, Flow: []byte{9}}))
}

func TestMessagesSurviveTheTrip(t *testing.T) {
	for _, message := range messages {
		got, err := wire.Decode(wire.Encode(message))
		require.NoError(t, err)
		require.Equal(t, message, got)
	}
}

func TestEveryCutIsRefused(t *testing.T) {
	for _, message := range messages {
		data := wire.Encode(message)
		for n := range data {
			_, err := wire.Decode(data[:n])
			require.ErrorContains(t, err, "cut short", "%T cut to %d bytes", message, n)
		}
		_, err := wire.Decode(append(data, 0))
		require.ErrorContains(t, err, "past its last field")
	}
}

func TestAnotherVersionNamesTheRemedy(t *testing.T) {
	_, err := wire.Decode([]byte{wire.Version + 1, 1})
	require.ErrorContains(t, err, "reload the page")
}

func TestRequestIDSurvivesACut(t *testing.T) {
	require.EqualValues(t, 7, wire.RequestID(wire.Encode(messages[1])[:8]))
	require.Zero(t, wire.RequestID([]byte("not a message")))
}

func FuzzDecode(f *testing.F) {
	for _, message := range messages {
		f.Add(wire.Encode(message))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		message, err := wire.Decode(data)
		if err != nil {
			return
		}
		canonical := wire.Encode(message)
		again, err := wire.Decode(canonical)
		require.NoError(t, err)
		require.Equal(t, canonical, wire.Encode(again))
	})
}

func TestACompactVectorKeepsEachRootWithinHalfAStep(t *testing.T) {
	random, vector := rand.New(rand.NewPCG(1, 2)), make([]float32, 20*128+5)
	// The first blocks are a thousand times as large as the rest, as one network's values may be, and one is all zero.
	scaleAt := func(i int) float64 { return []float64{1000, 0, 1}[min(i/1280+i/1408, 2)] }
	for i := range vector {
		vector[i] = float32(scaleAt(i) * (1.2*random.Float64() - 0.2))
	}
	data := wire.Encode(&wire.Result{Compact: true, Vector: vector})
	require.Less(t, len(data), len(vector)/2+100)
	got, err := wire.Decode(data)
	require.NoError(t, err)
	require.Len(t, got.(*wire.Result).Vector, len(vector))
	root := func(v float32) float64 { return math.Copysign(math.Sqrt(math.Abs(float64(v))), float64(v)) }
	for i, value := range got.(*wire.Result).Vector {
		require.InDelta(t, root(vector[i]), root(value), math.Sqrt(scaleAt(i))/14*1.0001)
	}
}
