package learner

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/server/internal/library/analysis"
	"egolens/server/internal/library/disk"
	"egolens/server/internal/library/store"
	"egolens/shared/diary"
	"egolens/shared/feature"
)

const (
	owner    = 1
	pace     = 30 * diary.Second
	eventLen = 10 // photos
)

// fixture is a learner on a database with one account.
type fixture struct {
	*testing.T
	*Learner
	noise *rand.Rand
	days  []store.Recording
}

func newFixture(t *testing.T) *fixture {
	folder := t.TempDir()
	db, err := store.Open(t.Context(), filepath.Join(folder, "library.db"))
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, db.Close()) })
	require.NoError(t, db.Write(t.Context(), store.EnsureAccount))
	return &fixture{T: t, Learner: New(db, disk.Folder(folder)), noise: rand.New(rand.NewPCG(1, 2))}
}

// photo makes up a vector. Photos of one scene have a cosine of 0.6, and any others one of 0.3.
func (f *fixture) photo(scene rune) []float32 {
	common, own := rand.New(rand.NewPCG(0, 0)), rand.New(rand.NewPCG(uint64(scene), 0))
	vector := make([]float32, analysis.Appearance.Spec.Len())
	for i := range vector {
		value := float32(common.NormFloat64() + own.NormFloat64() + 1.15*f.noise.NormFloat64())
		vector[i] = value * max(value, -value) // learning takes the signed square root
	}
	return vector
}

// addDay stores a day of photos with an event for each letter, and returns its number.
func (f *fixture) addDay(scenes string) int {
	f.Helper()
	start := diary.Date("2026-03-01").Add(len(f.days)).Midnight().UnixMilli()
	r := store.Recording{Owner: owner, Span: diary.Span{Start: start, End: start + 1}, Folder: fmt.Sprint(start), Kind: store.Photos, Zone: "UTC"}
	f.write(func(tx store.Tx) error {
		_, err := analysis.Appearance.Register(tx)
		require.NoError(f, err)
		require.NoError(f, r.Insert(tx))
		for i := range len(scenes) * eventLen {
			at := start + int64(i)*pace
			file := store.File{Span: diary.Span{Start: at, End: at}, Hash: fmt.Append(nil, at)}
			require.NoError(f, r.AddFile(tx, &file))
			moment := store.Moment{Recording: r.ID, File: file.ID, Time: at, Visibility: diary.Clear}
			require.NoError(f, moment.Insert(tx, []byte("thumbnail")))
			require.NoError(f, analysis.Appearance.Save(tx, moment.ID, feature.Sample{Vector: f.photo(rune(scenes[i/eventLen]))}))
			r.End = at + 1
		}
		return analysis.Appearance.Finish(tx, r)
	})
	require.NoError(f, analysis.Recut(f.Context(), f.db, r.ID))
	r.End += pace - 1
	f.days = append(f.days, r)
	return len(f.days) - 1
}

// label gives an activity to a day's events, from the first up to the end.
func (f *fixture) label(day int, first, end int64, activity string) {
	f.Helper()
	r := f.days[day]
	f.write(func(tx store.Tx) error {
		edit, err := store.AddEdit(tx, store.Edit{Owner: owner, Author: owner})
		require.NoError(f, err)
		span := diary.Span{Start: r.Start + first*eventLen*pace, End: r.Start + end*eventLen*pace}
		require.NoError(f, r.AddStroke(tx, diary.Stroke{Span: span, Verb: diary.Assign, Activity: activity, Edit: edit}))
		return store.Revise(tx, owner)
	})
}

func (f *fixture) write(do func(store.Tx) error) {
	f.Helper()
	require.NoError(f, f.db.Write(f.Context(), do))
}

func read[T any](f *fixture, do func(store.Tx) (T, error)) T {
	f.Helper()
	value, err := store.Read(f.Context(), f.db, do)
	require.NoError(f, err)
	return value
}

func (f *fixture) recordings() []store.Recording {
	return read(f, func(tx store.Tx) ([]store.Recording, error) { return store.Recordings(tx, owner, diary.Always) })
}

func (f *fixture) refresh() {
	f.Helper()
	require.NoError(f, f.Refresh(f.Context(), f.recordings(), func() bool { return true }))
}

func (f *fixture) stale() bool {
	recordings := f.recordings()
	return read(f, func(tx store.Tx) (bool, error) { return Stale(tx, recordings) })
}

// proposed returns, for each event of a day, the activity proposed for its middle, or a dash.
func (f *fixture) proposed(day int) string {
	r := f.days[day]
	events := read(f, func(tx store.Tx) (diary.Track[diary.Label], error) { return r.Proposals(tx, diary.Always) })
	var activities []string
	for at := r.Start + eventLen/2*pace; at < r.End; at += eventLen * pace {
		label, _ := events.At(at)
		activities = append(activities, cmp.Or(label.Activity, "-"))
	}
	return strings.Join(activities, " ")
}
