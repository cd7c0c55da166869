package libraryapi_test

import (
	"context"
	"fmt"
	"io/fs"
	"log/slog"
	"net/url"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"egolens/server/internal/library"
	"egolens/server/internal/library/ingest"
	"egolens/server/internal/media/drawn"
	"egolens/shared/diary"
	"egolens/shared/practice"
)

// secret is in every name that the owner of a diaryDay gives: of folders, files, activities and tags.
const secret = "secret"

const date = "2026-03-01"

const sensorTable = "time," + secret + "\n2026-03-01T09:00:00Z,1\n"

// diaryDay is a day of drawn photos and video that one account has uploaded, labelled and learnt from.
type diaryDay struct {
	library.Timeline
	browser            browser
	owner              int64
	edit, model, video int64
	// imported is the import that brought it, and open one that awaits uploads.
	imported, open int64
}

// work runs the Library's background work, with real networks, until the test ends.
func (s *server) work(tb testing.TB) {
	tb.Helper()
	log := slog.New(slog.DiscardHandler)
	ctx, stop := context.WithCancel(tb.Context())
	var running sync.WaitGroup
	running.Go(func() { s.library.Work(ctx, s.ex, log) })
	tb.Cleanup(func() {
		stop()
		running.Wait()
	})
}

func newDiaryDay(t *testing.T, b browser) diaryDay {
	t.Helper()
	card := t.TempDir()
	const photos = 12
	for i := range photos {
		name := filepath.Join(card, secret+"-card", fmt.Sprintf("20260301_09%02d00.jpg", i))
		require.NoError(t, drawn.Photo(name, 1, practice.Activities[2*i/photos*2], float64(i)/3))
	}
	clip := drawn.Clip{Figure: 1, Activities: practice.Activities[:1], Seconds: 1}
	require.NoError(t, drawn.Video(t.Context(), filepath.Join(card, secret+"-card", secret+"_20260301_100000.mp4"), clip))

	d := diaryDay{browser: b, owner: b.visitor(t).Account.ID}
	d.imported = b.importFolder(t, card)
	d.open = call[int64](t, b, "/begin-import", ingest.Options{Zone: "UTC"})

	nine := time.Date(2026, 3, 1, 9, 0, 0, 0, time.UTC).UnixMilli()
	minutes := func(from, to int64) diary.Span {
		return diary.Span{Start: nine + from*diary.Minute, End: nine + to*diary.Minute}
	}
	day := library.Day{Date: date}
	d.edit = call[int64](t, b, "/edit", library.Edit{Day: day, Verb: library.Label, Marks: []library.Mark{
		{Span: minutes(0, 4), Activity: secret + " waving"}, {Span: minutes(8, 12), Activity: secret + " squatting"},
	}})
	b.post(t, "/add-activities", []string{secret + " unused"}).ok(t)
	b.post(t, "/import-sensor?name="+secret+"_wrist.csv", []byte(sensorTable)).ok(t)
	b.post(t, "/propose", day).ok(t)
	b.post(t, "/set-tags", object{"moment": call[library.Timeline](t, b, "/timeline", day).Moments[0].ID, "tags": []string{secret}}).ok(t)

	d.Timeline = call[library.Timeline](t, b, "/timeline", day)
	require.Len(t, d.Recordings, 2)
	for _, recording := range d.Recordings {
		for _, video := range recording.Videos {
			d.video = video.ID
		}
	}
	d.model = call[[]library.Model](t, b, "/models", nil)[0].ID
	return d
}

// importFolder uploads a folder as the page does, and waits until it has been analysed.
func (b browser) importFolder(t *testing.T, folder string) int64 {
	t.Helper()
	id := call[int64](t, b, "/begin-import", ingest.Options{Zone: "UTC"})
	require.NoError(t, fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(filepath.Join(folder, name))
		b.post(t, fmt.Sprintf("/upload/%d?name=%s", id, url.QueryEscape(name)), data).ok(t)
		return err
	}))
	b.post(t, "/resume-import", id).ok(t)
	for ; ; time.Sleep(50 * time.Millisecond) {
		report := call[[]ingest.Report](t, b, "/imports", nil)[0]
		require.Empty(t, report.Error)
		require.Empty(t, report.Problems)
		require.Empty(t, report.Undated)
		if report.Stage == ingest.Done {
			return id
		}
	}
}
