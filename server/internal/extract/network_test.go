package extract

import (
	"log/slog"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"egolens/server/internal/network/inference"
	"egolens/shared/feature"
)

func TestANetworkIsFreedOnlyWhenUnusedAndThenLoadsAgain(t *testing.T) {
	local := NewLocal(inference.Options{Device: "cpu"}, slog.New(slog.DiscardHandler))
	defer local.Close()
	want, err := Picture(t.Context(), local, photoSpec, make(feature.Picture, feature.PictureLen(224)))
	require.NoError(t, err)

	net, err := local.network(t.Context(), photoSpec.Network(feature.Appearance))
	require.NoError(t, err)
	closedAfter := func(wait time.Duration) bool {
		require.NoError(t, local.freeIdle(time.Now().Add(wait)))
		_, err := net.Run(nil)
		return err != nil
	}
	require.False(t, closedAfter(time.Hour), "it is in use")
	local.release(net)
	require.False(t, closedAfter(idleLife-time.Minute))
	require.True(t, closedAfter(idleLife+time.Minute))

	got, err := Picture(t.Context(), local, photoSpec, make(feature.Picture, feature.PictureLen(224)))
	require.NoError(t, err)
	require.Equal(t, want, got)
}
