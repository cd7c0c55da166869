package library

import (
	"bytes"
	"database/sql"
	"fmt"
	"image"
	"image/jpeg"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"egolens/server/internal/extract"
	"egolens/server/internal/library/fault"
	"egolens/server/internal/library/ingest"
	"egolens/server/internal/library/store"
	"egolens/server/internal/media/drawn"
	"egolens/server/internal/network/inference"
	"egolens/shared/diary"
	"egolens/shared/feature"
	"egolens/shared/practice"
	"egolens/shared/wire"
)

const (
	date diary.Date = "2026-03-01"
	zone            = "Europe/Madrid"
	pace            = 30 * diary.Second
)

var (
	madrid, _ = time.LoadLocation(zone)
	nine      = time.Date(2026, 3, 1, 9, 0, 0, 0, madrid)
	quiet     = slog.New(slog.DiscardHandler)
	// extractor is the real one, and lasts as long as the tests.
	extractor = sync.OnceValue(func() extract.Extractor { return extract.NewLocal(inference.Options{Device: "cpu"}, quiet) })
)

// fixture is a new Library and its owner.
type fixture struct {
	testing.TB
	User
	data string
}

func newFixture(tb testing.TB) fixture {
	tb.Helper()
	return openFixture(tb, tb.TempDir())
}

func openFixture(tb testing.TB, data string) fixture {
	tb.Helper()
	lib, err := Open(tb.Context(), data)
	require.NoError(tb, err)
	tb.Cleanup(func() { require.NoError(tb, lib.Close()) })
	return fixture{tb, lib.As(1), data}
}

// guest adds an account to the same Library.
func (f fixture) guest(name string) fixture {
	f.Helper()
	account, err := f.lib.AddAccount(f.Context(), name, false)
	require.NoError(f, err)
	return fixture{f.TB, f.lib.As(account.ID), f.data}
}

// work runs the Library's background work until the test ends, as a server without SigLIP 2 would.
func (f fixture) work() { f.workWith(withoutTowers(feature.Towers...)) }

func (f fixture) workWith(ex extract.Watched) {
	var worker sync.WaitGroup
	worker.Go(func() { f.lib.Work(f.Context(), ex, quiet) })
	f.Cleanup(worker.Wait)
}

// lacking is the real extractor, which says that it lacks some towers and has the others.
type lacking struct {
	extract.Extractor
	towers []feature.Tower
}

func withoutTowers(towers ...feature.Tower) lacking { return lacking{extractor(), towers} }

func (l lacking) Status() (wire.Status, <-chan struct{}) {
	status := wire.Status{Downloads: map[feature.Tower]wire.Download{}}
	for _, tower := range feature.Towers {
		if !slices.Contains(l.towers, tower) {
			status.Downloads[tower] = wire.Download{State: wire.Ready}
		}
	}
	return status, nil
}

// index brings the account's footage to a stage, with both towers.
func (f fixture) index(goal store.IndexStage) {
	f.Helper()
	require.NoError(f, f.Index(f.Context(), withoutTowers(), goal))
}

// card draws a photo every 30 seconds, named by its time. Each letter is a
// scene, a full stop is darkness, and a space is no photo.
func card(tb testing.TB, start time.Time, scenes string) string {
	tb.Helper()
	return cardNamed(tb, start, scenes, "20060102_150405.jpg")
}

func cardNamed(tb testing.TB, start time.Time, scenes, layout string) string {
	tb.Helper()
	folder := filepath.Join(tb.TempDir(), "card")
	for i, scene := range scenes {
		at := start.Add(time.Duration(int64(i)*pace) * time.Millisecond)
		path := filepath.Join(folder, at.Format(layout))
		var photo bytes.Buffer
		switch scene {
		case ' ':
			continue
		case '.':
			require.NoError(tb, jpeg.Encode(&photo, image.NewGray(image.Rect(0, 0, 320, 240)), nil))
		default:
			require.NoError(tb, drawn.Photo(path, practice.Figure(scene-'a'+1), practice.Waving, float64(i)/7))
			photo.Write(read(tb, path))
		}
		fmt.Fprint(&photo, at.Unix()) // no two files are alike
		require.NoError(tb, os.MkdirAll(filepath.Dir(path), 0o700))
		require.NoError(tb, os.WriteFile(path, photo.Bytes(), 0o600))
	}
	return folder
}

// film draws a video of some activities, each for some seconds.
func film(tb testing.TB, path string, seconds float64, activities ...practice.Activity) string {
	tb.Helper()
	clip := drawn.Clip{Figure: 1, Activities: activities, Seconds: seconds, Start: float64(len(filepath.Base(path)) + int(filepath.Base(path)[3]))}
	require.NoError(tb, drawn.Video(tb.Context(), path, clip))
	return path
}

func read(tb testing.TB, path string) []byte {
	tb.Helper()
	data, err := os.ReadFile(path)
	require.NoError(tb, err)
	return data
}

// add imports footage in Madrid's zone, and returns the report.
func (f fixture) add(options ingest.Options, paths ...string) ingest.Report {
	f.Helper()
	options.Paths, options.Zone = paths, zone
	id, err := f.lib.BeginImport(f.Context(), f.User, options)
	require.NoError(f, err)
	require.NoError(f, f.RunImport(f.Context(), id, extractor()))
	return f.report(id)
}

// withDay returns a fixture that has imported some scenes from nine o'clock.
func withDay(tb testing.TB, scenes string) fixture {
	tb.Helper()
	f := newFixture(tb)
	f.add(ingest.Options{}, card(tb, nine, scenes))
	return f
}

func (f fixture) report(id int64) ingest.Report {
	f.Helper()
	reports, err := f.Imports(f.Context())
	require.NoError(f, err)
	for _, report := range reports {
		if report.ID == id {
			return report
		}
	}
	return ingest.Report{}
}

// photos is the time from one photo up to another, counted from nine o'clock.
func photos(first, end int64) diary.Span {
	return diary.Span{Start: nine.UnixMilli() + first*pace, End: nine.UnixMilli() + end*pace}
}

// ownersDay is the first account's day.
var ownersDay = Day{1, date}

func (f fixture) edit(verb Verb, span diary.Span, activity string) int64 {
	f.Helper()
	id, err := f.Edit(f.Context(), Edit{Day: ownersDay, Verb: verb, Marks: []Mark{{span, activity}}, Force: true})
	require.NoError(f, err)
	return id
}

func (f fixture) open(day Day) Timeline {
	f.Helper()
	timeline, err := f.Timeline(f.Context(), day)
	require.NoError(f, err)
	return timeline
}

func (f fixture) propose(day Day) Timeline {
	f.Helper()
	timeline, err := f.Propose(f.Context(), day)
	require.NoError(f, err)
	return timeline
}

// story is the owner's day as this account sees it.
func (f fixture) story() string { return tell(f.open(ownersDay).Events) }

// tell writes each event as its photos, counted from nine o'clock, and its
// activity or view. A proposal has a question mark.
func tell(events []diary.Event) string {
	var parts []string
	for _, e := range events {
		what := string(e.Visibility)
		if e.Activity != "" {
			what = e.Activity + map[bool]string{true: "?"}[e.Proposed]
		}
		parts = append(parts, fmt.Sprintf("%d-%d %s", (e.Start-nine.UnixMilli())/pace, (e.End-nine.UnixMilli())/pace, what))
	}
	return strings.Join(parts, ", ")
}

func eventAt(events []diary.Event, time int64) (diary.Event, bool) {
	if i := slices.IndexFunc(events, func(e diary.Event) bool { return e.Holds(time) }); i >= 0 {
		return events[i], true
	}
	return diary.Event{}, false
}

func (f fixture) export(export Export) string {
	f.Helper()
	var text strings.Builder
	require.NoError(f, f.Export(f.Context(), &text, export))
	return text.String()
}

// onDisk returns every file in the data folder, by its path.
func (f fixture) onDisk() map[string][]byte {
	f.Helper()
	files := map[string][]byte{}
	require.NoError(f, filepath.WalkDir(f.data, func(path string, entry fs.DirEntry, err error) error {
		// Closing the shared memory file would drop this process's locks on it.
		if err == nil && !entry.IsDir() && !strings.HasSuffix(path, "-shm") {
			files[path] = read(f, path)
		}
		return err
	}))
	return files
}

// copies returns the files of footage in the data folder, by their path.
func (f fixture) copies() map[string][]byte {
	files := f.onDisk()
	for path := range files {
		if !strings.HasPrefix(path, f.lib.files.Path("footage")) {
			delete(files, path)
		}
	}
	return files
}

func requireFault(tb testing.TB, want fault.Kind, err error) {
	tb.Helper()
	require.Equal(tb, want, fault.Of(err), "%v", err)
}

// failure drops a call's result.
func failure[T any](_ T, err error) error { return err }

// raw opens the Library's database for the test to inspect or tamper with.
func (f fixture) raw() *sql.DB {
	f.Helper()
	db, err := sql.Open("sqlite3", f.lib.files.Path(store.FileName)+"?_busy_timeout=60000&_foreign_keys=on")
	require.NoError(f, err)
	db.SetMaxIdleConns(0) // so that the Library's own connections are the last to close
	f.Cleanup(func() { require.NoError(f, db.Close()) })
	return db
}

func (f fixture) execSQL(statement string, args ...any) {
	f.Helper()
	require.NoError(f, failure(f.raw().Exec(statement, args...)))
}

// querySQL returns the only column of a query.
func querySQL[T any](f fixture, query string, args ...any) (column []T) {
	f.Helper()
	rows, err := f.raw().Query(query, args...)
	require.NoError(f, err)
	defer rows.Close()
	for rows.Next() {
		var value T
		require.NoError(f, rows.Scan(&value))
		column = append(column, value)
	}
	require.NoError(f, rows.Err())
	return column
}
