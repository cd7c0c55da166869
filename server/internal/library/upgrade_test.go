package library

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"egolens/server/internal/library/analysis"
	"egolens/server/internal/library/ingest"
	"egolens/server/internal/library/store"
	"egolens/shared/diary"
	"egolens/shared/practice"
)

func TestVideosOfTheFirstReleaseTeachWhileTheyGetNewVectors(t *testing.T) {
	f, archive := openFixture(t, unpack(t, "testdata/library-1.zip")), t.TempDir()
	require.False(t, f.open(ownersDay).Analysing)

	// Beside the sample's outdated video, these get both kinds of vector. Without the new kind they are as that release left them.
	taught, other := Day{1, date.Add(1)}, Day{1, date.Add(2)}
	f.add(ingest.Options{}, film(t, filepath.Join(t.TempDir(), "20260302_090000.mp4"), 6, practice.Waving, practice.Jumping))
	path := film(t, filepath.Join(archive, "20260303_090000.mp4"), 3, practice.Jumping, practice.Waving)
	f.add(ingest.Options{InPlace: true}, path)
	const former, present = `sampling = 2`, `sampling IN (SELECT id FROM samplings WHERE id != 2 AND rate > 0)`
	f.execSQL(`DELETE FROM sampled WHERE ` + present + `; DELETE FROM vectors WHERE ` + present)
	count := func(condition string) int {
		return querySQL[int](f, `SELECT count(*) FROM vectors WHERE `+condition)[0]
	}
	seconds, reports := count(former), querySQL[string](f, `SELECT title FROM imports JOIN recordings ON import = imports.id`)

	start := f.open(taught).Recordings[0].Start
	requireTeaching := func(waving string, sampling store.Sampling) int64 {
		t.Helper()
		marks := []Mark{{diary.Span{Start: start, End: start + 6000}, waving}, {diary.Span{Start: start + 6000, End: start + 12000}, "jumping"}}
		require.NoError(t, failure(f.Edit(t.Context(), Edit{Verb: Label, Marks: marks, Force: true})))
		day := f.propose(other)
		require.False(t, day.Analysing)
		for time, want := range map[int64]string{1000: "jumping", 5000: waving} {
			event, _ := eventAt(day.Events, day.Recordings[0].Start+time)
			require.Equal(t, want, event.Activity)
		}
		models, err := store.Read(t.Context(), f.lib.db, func(tx store.Tx) ([]store.Model, error) { return store.Models(tx, f.id) })
		require.NoError(t, err)
		require.Equal(t, sampling, store.InUse(models, store.Video).Sampling)
		return store.InUse(models, store.Video).ID
	}
	formerModel, err := f.ModelFile(t.Context(), requireTeaching("waving", analysis.FormerVideo))
	require.NoError(t, err)

	// The server is stopped within the second video.
	ex := slowMotion{withoutTowers(), new(atomic.Int64), new(atomic.Int64)}
	ex.allowed.Store(int64(8 * analysis.Recipe(store.Video).Rate))
	ctx, stop := context.WithCancel(t.Context())
	failed := make(chan error, 1)
	go func() { failed <- failure(f.lib.imports.Upgrade(ctx, ex)) }()
	require.Eventually(t, func() bool { return ex.allowed.Load() < 0 }, time.Minute, 10*time.Millisecond)
	stop()
	require.ErrorIs(t, <-failed, context.Canceled)
	require.Zero(t, ex.urgent.Load())
	requireTeaching("greeting", analysis.FormerVideo)

	upgrade := func() bool {
		done, err := f.lib.imports.Upgrade(t.Context(), extractor())
		require.NoError(t, err)
		return done
	}
	require.NoError(t, os.Rename(path, path+".unplugged"))
	require.False(t, upgrade())
	requireTeaching("hailing", analysis.FormerVideo)

	require.NoError(t, os.Rename(path+".unplugged", path))
	require.NoError(t, f.ImportModel(t.Context(), "former.egolens", bytes.NewReader(formerModel)))
	require.True(t, upgrade())
	require.Equal(t, [2]int{seconds, seconds}, [2]int{count(former), count(present)}, "a loaded model keeps its vectors")

	require.NoError(t, f.RemoveModel(t.Context(), querySQL[int64](f, `SELECT id FROM models WHERE imported`)[0]))
	f.work()
	require.Eventually(t, func() bool { return count(former) == 0 }, time.Minute, 10*time.Millisecond)
	requireTeaching("hailing", analysis.LearntSampling(store.Video))
	require.Equal(t, reports, querySQL[string](f, `SELECT title FROM imports JOIN recordings ON import = imports.id`))
}
