package library

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"egolens/server/internal/library/fault"
	"egolens/server/internal/library/ingest"
	"egolens/shared/diary"
)

// withClips returns a fixture with the recordings 1, 2 and 3, which begin at 09:00, 10:00 and 11:00.
func withClips(t *testing.T) fixture {
	t.Helper()
	f := newFixture(t)
	for hour, name := range []string{"clip 10", "clip 9", "Clip 100"} {
		f.add(ingest.Options{}, card(t, nine.Add(time.Duration(hour)*time.Hour), "aa"))
		f.execSQL(`UPDATE recordings SET name = ? WHERE id = ?`, name, hour+1)
	}
	return f
}

// starts returns what the clock read as each recording began, by ID.
func (f fixture) starts() (starts [3]string) {
	f.Helper()
	clips, err := f.Clips(f.Context())
	require.NoError(f, err)
	for _, clip := range clips {
		zone, err := time.LoadLocation(clip.Zone)
		require.NoError(f, err)
		starts[clip.ID-1] = time.UnixMilli(clip.Start).In(zone).Format("01-02 15:04 MST")
	}
	return starts
}

func (f fixture) previewClocks(retiming Retiming) []Move {
	f.Helper()
	moves, err := f.PreviewClocks(f.Context(), retiming)
	require.NoError(f, err)
	return moves
}

func TestClipsAreInOrderOfName(t *testing.T) {
	f := withClips(t)
	f.edit(Label, photos(120, 122), "sit")
	clips, err := f.Clips(t.Context())
	require.NoError(t, err)
	var names []string
	for _, clip := range clips {
		require.NotZero(t, clip.Cover)
		names = append(names, clip.Name)
	}
	require.Equal(t, []string{"clip 9", "clip 10", "Clip 100"}, names)
	require.Equal(t, "sit", clips[0].Longest.Activity)
}

func TestManyClocksAreSetAndSetBack(t *testing.T) {
	f := withClips(t)
	f.edit(Label, photos(120, 122), "sit")
	before, all := f.starts(), []int64{1, 2, 3}
	for name, c := range map[string]struct {
		Retiming
		want [3]string
	}{
		"a shift":              {Retiming{Recordings: []int64{2, 3}, Shift: 90 * diary.Minute}, [3]string{"03-01 09:00 CET", "03-01 11:30 CET", "03-01 12:30 CET"}},
		"by one clock":         {Retiming{Recordings: all, Anchor: 2, Began: "2026-07-04T00:15:00"}, [3]string{"07-03 23:15 CEST", "07-04 00:15 CEST", "07-04 01:15 CEST"}},
		"a zone":               {Retiming{Recordings: all, Zone: "Asia/Tokyo"}, [3]string{"03-01 09:00 JST", "03-01 10:00 JST", "03-01 11:00 JST"}},
		"over a skipped hour":  {Retiming{Recordings: all, Began: "2026-03-29T01:30:00"}, [3]string{"03-29 01:30 CET", "03-29 03:30 CEST", "03-29 04:30 CEST"}},
		"over a repeated hour": {Retiming{Recordings: all, Began: "2026-10-25T01:30:00"}, [3]string{"10-25 01:30 CEST", "10-25 02:30 CEST", "10-25 02:30 CET"}},
	} {
		moves := f.previewClocks(c.Retiming)
		require.Equal(t, before, f.starts(), "%s: a preview moves nothing", name)
		for range 2 {
			require.NoError(t, f.SetClocks(t.Context(), moves), name)
			require.Equal(t, c.want, f.starts(), name)
		}
		second := moves[len(moves)-2].To
		zone, err := time.LoadLocation(second.Zone)
		require.NoError(t, err)
		event, found := eventAt(f.open(Day{Date: diary.DateAt(second.Start, zone)}).Events, second.Start)
		require.True(t, found, name)
		require.Equal(t, diary.Label{Activity: "sit", By: "owner"}, event.Label, name)

		for i, m := range moves {
			moves[i].From, moves[i].To = m.To, m.From
		}
		require.NoError(t, f.SetClocks(t.Context(), moves), name)
		require.Equal(t, before, f.starts(), name)
		require.Equal(t, []int64{0, 0, 0}, querySQL[int64](f, `SELECT correction FROM recordings`), name)
	}
}

func TestClocksAreSetAllOrNone(t *testing.T) {
	f := withClips(t)
	ctx, all := t.Context(), []int64{1, 2, 3}
	moves := f.previewClocks(Retiming{Recordings: all, Shift: diary.Minute})
	day := f.open(ownersDay)

	f.execSQL(`CREATE TRIGGER fails BEFORE UPDATE ON recordings WHEN new.id = 3 BEGIN SELECT raise(ABORT, 'the disk failed'); END`)
	require.ErrorContains(t, f.SetClocks(ctx, moves), "the disk failed")
	f.execSQL(`DROP TRIGGER fails`)
	cancelled, cancel := context.WithCancel(ctx)
	cancel()
	require.ErrorIs(t, f.SetClocks(cancelled, moves), context.Canceled)
	require.Equal(t, day, f.open(ownersDay))

	require.NoError(t, f.SetClock(ctx, 3, Clock{zone, diary.Hour})) // in another tab
	require.ErrorContains(t, f.SetClocks(ctx, moves), "Clip 100 has been moved meanwhile")
	require.Equal(t, [3]string{"03-01 09:00 CET", "03-01 10:00 CET", "03-01 12:00 CET"}, f.starts())

	for _, bad := range []Retiming{
		{}, {Recordings: make([]int64, MaxRetimed+1)}, {Recordings: all, Anchor: 4}, {Recordings: all, Zone: "Mars/Olympus"},
		{Recordings: all, Began: "noon"}, {Recordings: all, Began: "0026-03-01T09:00:00"}, {Recordings: all, Shift: 1 << 62},
		{Recordings: all, Began: "2199-12-31T23:00:00"},
	} {
		requireFault(t, fault.Invalid, failure(f.PreviewClocks(ctx, bad)))
	}
}

func TestAPreviewOfClocksWarns(t *testing.T) {
	f := withClips(t)
	bo := f.guest("Bo")
	require.NoError(t, f.Share(t.Context(), date, "Bo", Pictures))

	moves := f.previewClocks(Retiming{Recordings: []int64{1, 2}, Shift: diary.Hour})
	require.Equal(t, []string{"", "Clip 100"}, []string{moves[0].Overlaps, moves[1].Overlaps})

	moves = f.previewClocks(Retiming{Recordings: []int64{1, 3}, Shift: 14 * diary.Hour})
	require.Equal(t, []bool{false, true}, []bool{moves[0].Unshares, moves[1].Unshares})
	require.NoError(t, f.SetClocks(t.Context(), moves))
	require.Len(t, bo.open(ownersDay).Recordings, 2)
	requireFault(t, fault.NotFound, failure(bo.Timeline(t.Context(), Day{1, date.Add(1)})))
}
