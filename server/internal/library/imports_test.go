package library

import (
	"bytes"
	"context"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"egolens/server/internal/library/fault"
	"egolens/server/internal/library/ingest"
	"egolens/server/internal/media"
	"egolens/shared/diary"
	"egolens/shared/practice"
	"egolens/shared/wire"
)

func TestImportCopiesEachGoodFileOnce(t *testing.T) {
	f := newFixture(t)
	folder := card(t, nine, "aaaaaaaabbbbbbbb...            cccc")
	first := read(t, filepath.Join(folder, "20260301_090000.jpg"))
	for name, data := range map[string][]byte{
		"20260301_120000.jpg":      first[:len(first)/2],
		"copy/20260301_090000.jpg": first, "._20260301_090000.jpg": {1}, "notes.txt": {1},
	} {
		require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(folder, name)), 0o700))
		require.NoError(t, os.WriteFile(filepath.Join(folder, name), data, 0o600))
	}

	report := f.add(ingest.Options{}, folder)
	require.Equal(t, ingest.Done, report.Stage)
	require.Equal(t, [3]int{23, 1, 2}, [3]int{report.Added, report.Known, report.Failed})
	require.Equal(t, []diary.Date{date}, report.Dates)
	require.Contains(t, report.Problems[0], folder+"/20260301_120000.jpg: file is cut short")
	require.Contains(t, report.Problems, folder+"/notes.txt: egolens reads no such file; keep it elsewhere if you want it")
	require.Equal(t, "0-8 clear, 8-16 clear, 16-19 dark, 19-31 gap, 31-35 clear", f.story())

	again := f.add(ingest.Options{}, folder)
	require.Equal(t, [2]int{0, 24}, [2]int{again.Added, again.Known})
	require.NoError(t, os.RemoveAll(folder)) // the card is formatted
	require.Len(t, f.copies(), 23)
	require.Contains(t, slices.Collect(maps.Values(f.copies())), first)
	require.Len(t, f.open(ownersDay).Moments, 23)
}

func TestImportAsksForTheDateAndRunsPastMidnight(t *testing.T) {
	f := newFixture(t)
	folder := cardNamed(t, time.Date(2000, 1, 1, 23, 58, 10, 0, time.UTC), "aaaaaaaa", "150405.jpg")
	report := f.add(ingest.Options{}, folder)
	require.Equal(t, ingest.Asking, report.Stage)
	require.Equal(t, []ingest.Undated{{Folder: folder, Files: 8}}, report.Undated)
	require.Empty(t, report.Dates)

	require.NoError(t, f.DateImport(t.Context(), report.ID, folder, date))
	require.NoError(t, f.RunImport(t.Context(), report.ID, extractor()))
	calendar, err := f.Calendar(t.Context())
	require.NoError(t, err)
	require.Equal(t, []diary.Date{date, date.Add(1)}, []diary.Date{calendar[0].Date, calendar[1].Date})
	require.InDelta(t, 110.0/60, calendar[0].Wear, 1e-9)
	require.InDelta(t, 2, calendar[1].Wear, 1e-9)
}

func TestPhotosWithNoTimeKeepTheirOrder(t *testing.T) {
	f := newFixture(t)
	first, second := cardNamed(t, nine, "aaa", "photo 4-05.jpg"), cardNamed(t, nine, "bb", "photo 4-05.jpg")
	require.Equal(t, ingest.Asking, f.add(ingest.Options{}, first, second).Stage)
	require.Equal(t, 5, f.add(ingest.Options{Date: date}, first, second).Added)
	day := f.open(ownersDay)
	var seconds []int64
	for _, moment := range day.Moments {
		seconds = append(seconds, (moment.Time-day.Start)/diary.Second)
	}
	require.Equal(t, []int64{0, 1, 2, 120, 121}, seconds)
	require.True(t, day.Recordings[0].Untimed)
}

func TestCameraThatRunsThroughAClockChangeStaysInOrder(t *testing.T) {
	f := newFixture(t)
	f.add(ingest.Options{}, card(t, time.Date(2026, 3, 29, 1, 59, 0, 0, time.UTC), "aaaa")) // Madrid has no 02:00 that day
	day := f.open(Day{Date: "2026-03-29"})
	require.Equal(t, 23*diary.Hour, day.Len())
	start := time.Date(2026, 3, 29, 0, 59, 0, 0, time.UTC).UnixMilli()
	require.Equal(t, diary.Span{Start: start, End: start + 4*pace}, day.Events[0].Span)
}

func TestArchiveMayBeUnpluggedAndMoved(t *testing.T) {
	f := newFixture(t)
	archive := card(t, nine, "aaaa")
	f.add(ingest.Options{InPlace: true}, archive)
	f.edit(Label, photos(0, 4), "walk")
	require.Empty(t, f.copies())

	moved := archive + "-moved"
	require.NoError(t, os.Rename(archive, moved))
	moment := f.open(ownersDay).Moments[0].ID
	picture, err := f.Picture(t.Context(), moment)
	require.NoError(t, err)
	require.NotEmpty(t, picture)
	require.NoError(t, os.Rename(card(t, nine, "bbbb"), archive)) // another card, with the same names
	instead, err := f.Picture(t.Context(), moment)
	require.NoError(t, err)
	require.Equal(t, picture, instead)
	requireFault(t, fault.Unavailable, f.Export(t.Context(), new(bytes.Buffer), Export{Format: "dataset", Pictures: true}))

	require.Equal(t, 4, f.add(ingest.Options{InPlace: true}, moved).Known)
	require.Contains(t, f.export(Export{Format: "dataset"}), filepath.Join(moved, "20260301_090130.jpg")+",walk,,,")
	f.add(ingest.Options{}, moved)
	require.Len(t, f.copies(), 4)

	require.NoError(t, f.DeleteSpan(t.Context(), photos(0, 4), 0))
	originals, err := os.ReadDir(moved)
	require.NoError(t, err)
	require.Len(t, originals, 4)
}

type brokenExtractor struct{}

func (brokenExtractor) Extract(context.Context, *wire.Request) (*wire.Result, error) {
	return nil, errors.New("no weights")
}

func TestStoppedImportIsFinishedByTheServer(t *testing.T) {
	f := newFixture(t)
	folder := card(t, nine, "aaaaaaaabbbbbbbb")
	id, err := f.lib.BeginImport(t.Context(), f.User, ingest.Options{Paths: []string{folder}, Zone: zone})
	require.NoError(t, err)

	require.NoError(t, os.Rename(folder, folder+"-out"))
	requireFault(t, fault.Unavailable, f.RunImport(t.Context(), id, extractor()))
	require.NoError(t, os.Rename(folder+"-out", folder))
	require.ErrorContains(t, f.RunImport(t.Context(), id, brokenExtractor{}), "no weights")
	require.Equal(t, "no weights", f.report(id).Error)
	require.True(t, f.open(ownersDay).Analysing)
	require.Equal(t, "0-16 clear", f.story())

	require.NoError(t, os.RemoveAll(folder))
	f.work()
	f.await(id, ingest.Done)
	require.Equal(t, "0-8 clear, 8-16 clear", f.story())
}

func (f fixture) await(id int64, stage ingest.Stage) {
	f.Helper()
	require.Eventually(f, func() bool { return f.report(id).Stage == stage }, 5*time.Minute, 10*time.Millisecond)
}

func TestUpload(t *testing.T) {
	f := newFixture(t)
	f.work()
	requireFault(t, fault.Forbidden, failure(f.BeginImport(t.Context(), ingest.Options{Paths: []string{f.data}})))
	id, err := f.BeginImport(t.Context(), ingest.Options{Zone: zone})
	require.NoError(t, err)
	paths, err := media.List(cardNamed(t, nine, "aaaa", "2006/01/02/150405.jpg"))
	require.NoError(t, err)
	for _, path := range paths {
		_, name, _ := strings.Cut(path, "card/")
		require.NoError(t, f.Upload(t.Context(), id, "card/"+name, 0, bytes.NewReader(read(t, path))))
	}
	twin := read(t, filepath.Join(card(t, nine, "b"), "20260301_090000.jpg"))
	require.NoError(t, f.Upload(t.Context(), id, "card/2026/03/01/090000.jpg", 0, bytes.NewReader(twin)))
	require.NoError(t, f.Upload(t.Context(), id, "card/.DS_Store", 0, strings.NewReader("junk")))
	require.NoError(t, f.Upload(t.Context(), id, "card/20260301_100000.mp4", 0, strings.NewReader("no video")))
	requireFault(t, fault.Invalid, f.Upload(t.Context(), id, "../../x.jpg", 0, strings.NewReader("")))
	requireFault(t, fault.Full, f.Upload(t.Context(), id, "huge.mp4", 1<<60, strings.NewReader("")))
	requireFault(t, fault.NotFound, f.guest("Bo").Upload(t.Context(), id, "x.jpg", 0, strings.NewReader("")))

	require.NoError(t, f.ResumeImport(t.Context(), id))
	f.await(id, ingest.Done)
	report := f.report(id)
	require.Equal(t, "card", report.Title)
	require.Len(t, report.Problems, 1)
	require.True(t, strings.HasPrefix(report.Problems[0], "card/20260301_100000.mp4: "))
	require.NotContains(t, report.Problems[0], f.data)
	require.Len(t, f.copies(), 5, "a second file of one name is kept too")
	require.Equal(t, "0-4 clear", f.story())

	require.NoError(t, f.DismissImport(t.Context(), id))
	require.Zero(t, f.report(id))
	require.Len(t, f.open(ownersDay).Moments, 5)
}

func TestImportIsRefusedBeforeTheDiskFills(t *testing.T) {
	f := newFixture(t)
	id, err := f.lib.BeginImport(t.Context(), f.User, ingest.Options{Paths: []string{card(t, nine, "aa")}})
	require.NoError(t, err)
	f.execSQL(`UPDATE queue SET size = 1 << 60`)
	requireFault(t, fault.Full, f.RunImport(t.Context(), id, extractor()))
	require.Empty(t, f.copies())
	require.Equal(t, []int{2}, querySQL[int](f, `SELECT count(*) FROM queue WHERE state = 'waiting'`))
}

func TestChaptersJoinAndUntimedVideosFollowEachOther(t *testing.T) {
	f := newFixture(t)
	folder := t.TempDir()
	first := film(t, filepath.Join(folder, "GX010007.MP4"), 1, practice.Waving)
	f.add(ingest.Options{Date: date}, first)
	film(t, filepath.Join(folder, "GX020007.MP4"), 1, practice.Jumping)
	film(t, filepath.Join(folder, "other.mp4"), 1, practice.Squatting)
	report := f.add(ingest.Options{Date: date}, folder)
	require.Equal(t, [2]int{2, 1}, [2]int{report.Added, report.Known})

	day := f.open(ownersDay)
	require.False(t, day.Analysing)
	require.Len(t, day.Moments, 3)
	require.Len(t, day.Recordings, 2)
	joined, other := day.Recordings[0], day.Recordings[1]
	require.True(t, joined.Untimed)
	require.Equal(t, diary.Span{Start: day.Start, End: day.Start + 2*diary.Second}, joined.Span)
	require.Equal(t, joined.Videos[0].End, joined.Videos[1].Start)
	require.Greater(t, other.Start, joined.End)
	require.InDelta(t, 3.0/60, day.Budget.Wear, 1e-9)

	require.NoError(t, f.DeleteSpan(t.Context(), joined.Videos[1].Span, 0))
	require.Len(t, f.copies(), 2)
	require.Equal(t, 1, f.add(ingest.Options{Date: date, Again: true}, folder).Added)
	require.Equal(t, day.Budget, f.open(ownersDay).Budget)
}
