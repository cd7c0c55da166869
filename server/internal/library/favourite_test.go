package library

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestFavourites(t *testing.T) {
	f := withDay(t, "aaaa")
	ctx, moments := t.Context(), f.open(ownersDay).Moments
	listed := func() (ids []int64) {
		favourites, err := f.Favourites(ctx)
		require.NoError(t, err)
		for _, favourite := range favourites {
			ids = append(ids, favourite.ID)
		}
		return ids
	}
	require.NoError(t, f.SetTags(ctx, moments[2].ID, []string{"park"}))
	for _, i := range []int{2, 0, 2, 3} {
		require.NoError(t, f.SetFavourite(ctx, moments[i].ID, true))
	}
	require.Equal(t, []int64{moments[0].ID, moments[2].ID, moments[3].ID}, listed())

	require.NoError(t, f.SetFavourite(ctx, moments[2].ID, false))
	require.NoError(t, f.DeleteMoment(ctx, moments[3].ID))
	require.Equal(t, []int64{moments[0].ID}, listed())
	require.Equal(t, []string{"park"}, f.open(ownersDay).Moments[2].Tags)
}
