package library

import (
	"archive/zip"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"egolens/server/internal/library/fault"
	"egolens/server/internal/library/ingest"
	"egolens/shared/diary"
)

func TestOverview(t *testing.T) {
	f := withDay(t, "aaaabbbb")
	f.edit(Label, photos(0, 8), "travel;walking")
	// Madrid's clocks go from 02:00 to 03:00 that night, between this camera's second and third photos.
	f.add(ingest.Options{}, card(t, time.Date(2026, 3, 29, 1, 0, 0, 0, madrid), "cccc"))
	require.NoError(t, f.SetClock(t.Context(), 2, Clock{zone, 59 * diary.Minute}))
	require.NoError(t, failure(f.RenameActivity(t.Context(), diary.Rename{From: "travel;walking", To: "travel;strolling"})))
	march := Period{1, "2026-03-01", "2026-03-31"}

	overview, err := f.Overview(t.Context(), march)
	require.NoError(t, err)
	require.Len(t, overview.Rows, 2)
	first, changed := overview.Rows[0], overview.Rows[1]
	require.Equal(t, "In 4 min of footage, the one known activity was strolling (4 min).", first.Summary)
	require.Equal(t, first.Summary, f.open(ownersDay).Summary)
	require.Len(t, first.Bands, 1)
	require.Equal(t, diary.Span{Start: 9 * diary.Hour, End: 9*diary.Hour + 4*diary.Minute}, first.Bands[0].Clock)
	require.Equal(t, []Still{{9, photos(4, 5).Start, f.open(ownersDay).Moments[4].ID}}, first.Stills)
	require.Zero(t, first.ClockChange)

	require.Equal(t, diary.Hour, changed.ClockChange)
	require.Equal(t, 119*diary.Minute, changed.Bands[0].Clock.Start)
	require.Equal(t, 181*diary.Minute, changed.Bands[len(changed.Bands)-1].Clock.End)

	t.Run("a guest gets what is shared", func(t *testing.T) {
		bo := f.guest("Bo")
		require.NoError(t, f.Share(t.Context(), date, "Bo", Labels))
		shared, err := bo.Overview(t.Context(), march)
		require.NoError(t, err)
		require.Len(t, shared.Rows, 1)
		require.Empty(t, shared.Rows[0].Stills)
		require.Zero(t, shared.Rows[0].Bands[0].Moment)

		require.NoError(t, f.Share(t.Context(), date, "Bo", Blind))
		shared, err = bo.Overview(t.Context(), march)
		require.NoError(t, err)
		require.Equal(t, "In 4 min of footage, nothing is labelled yet.", shared.Rows[0].Summary)
	})

	for _, period := range []Period{{}, {From: date}, {From: date, To: "2026-04-01"}, {From: "March", To: "April"}} {
		requireFault(t, fault.Invalid, failure(f.Overview(t.Context(), period)))
	}
}

func TestLookingBackOnALibraryOfVersion1(t *testing.T) {
	archive, err := zip.OpenReader("testdata/library-1.zip")
	require.NoError(t, err)
	defer archive.Close()
	data := t.TempDir()
	require.NoError(t, os.CopyFS(data, archive))
	f, ctx := openFixture(t, data), t.Context()

	day := f.open(ownersDay)
	overview, err := f.Overview(ctx, Period{From: date, To: date})
	require.NoError(t, err)
	require.Equal(t, day.Budget, overview.Rows[0].Budget)
	require.NotEmpty(t, f.saved(day.Span))

	var all []int64
	for _, r := range day.Recordings {
		all = append(all, r.ID)
	}
	require.NoError(t, f.SetClocks(ctx, f.previewClocks(Retiming{Recordings: all, Shift: 7 * 24 * diary.Hour})))
	require.Equal(t, day.Summary, f.open(Day{Date: date.Add(7)}).Summary)
}
