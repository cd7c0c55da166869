package extract

import (
	"bytes"
	"runtime"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/server/internal/network/inference"
	"egolens/shared/feature"
)

func TestEveryQueuedPictureGetsItsOwnVector(t *testing.T) {
	network := feature.Network{Backbone: "mobilenetv3", Layer: feature.Mean}
	opened, err := inference.Open(t.Context(), network, inference.Options{Device: "cpu"})
	require.NoError(t, err)
	defer opened.Close()
	pictures := make([]feature.Picture, 3*runtime.GOMAXPROCS(0)+3) // more in bulk than there are cores
	for i := range pictures {
		pictures[i] = bytes.Repeat([]byte{byte(10 * i)}, feature.PictureLen(224))
	}
	want, err := opened.Run(pictures)
	require.NoError(t, err)

	w, net := startWorker(), &loadedNetwork{Runner: opened}
	var passes []*pass
	for i, picture := range pictures {
		passes = append(passes, w.submit(t.Context(), net, picture, []class{bulk, bulk, live}[i%3]))
	}
	w.close()
	for i, p := range passes {
		require.InDeltaSlice(t, want[i], p.values, 1e-4)
	}
	_, err = w.submit(t.Context(), net, pictures[0], bulk).wait(t.Context())
	require.ErrorIs(t, err, errClosed)
}
