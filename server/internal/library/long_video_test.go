package library

import (
	"context"
	"path/filepath"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"egolens/server/internal/library/analysis"
	"egolens/server/internal/library/ingest"
	"egolens/server/internal/library/store"
	"egolens/shared/diary"
	"egolens/shared/practice"
	"egolens/shared/wire"
)

// slowMotion lets some requests for motion through, and holds up the rest until they are cancelled.
type slowMotion struct {
	lacking
	allowed, urgent *atomic.Int64
}

func (s slowMotion) Extract(ctx context.Context, request *wire.Request) (*wire.Result, error) {
	if request.Spec.Streams.HasMotion() {
		if !request.Background {
			s.urgent.Add(1)
		}
		if s.allowed.Add(-1) < 0 {
			<-ctx.Done()
			return nil, ctx.Err()
		}
	}
	return s.lacking.Extract(ctx, request)
}

func TestALongVideoIsBrowsedAndNamedBeforeItsMotionIsRead(t *testing.T) {
	const seconds = 62
	f := newFixture(t)
	path := film(t, filepath.Join(t.TempDir(), "20260301_090000.mp4"), seconds, practice.Waving)
	id, err := f.lib.BeginImport(t.Context(), f.User, ingest.Options{Paths: []string{path}, Zone: zone})
	require.NoError(t, err)

	ex := slowMotion{withoutTowers(), new(atomic.Int64), new(atomic.Int64)}
	ctx, stop := context.WithCancel(t.Context())
	stopped := make(chan struct{})
	go func() { f.lib.Work(ctx, ex, quiet); close(stopped) }()
	t.Cleanup(func() { stop(); <-stopped })
	require.Eventually(t, func() bool {
		state, err := f.Indexing(t.Context())
		return err == nil && state.Done > 0 && state.Unnamed == 0 && state.Total == seconds/2
	}, 5*time.Minute, 20*time.Millisecond)

	f.propose(ownersDay)
	require.Len(t, querySQL[int](f, `SELECT id FROM models WHERE kind = 'words'`), 1, "everyday activities are proposed before any label")
	day := f.open(ownersDay)
	require.Equal(t, seconds*diary.Second, day.MotionToCome)
	require.Less(t, len(day.Moments), seconds/2)
	require.Greater(t, day.Moments[len(day.Moments)-1].Time, nine.UnixMilli()+seconds*diary.Second*3/4)
	playing, err := f.Play(t.Context(), day.Recordings[0].Videos[0].ID)
	require.NoError(t, err)
	require.NoError(t, playing.Close())
	firstHalf := diary.Span{Start: nine.UnixMilli(), End: nine.UnixMilli() + 30*diary.Second}
	f.edit(Label, firstHalf, "exercising")
	f.index(store.Named) // it reads the name
	require.Equal(t, "0-1 exercising, 1-2 exercising?", tell(diary.Episodes(f.propose(ownersDay).Events)))
	stop()
	<-stopped

	// Another process takes the import up, and is stopped halfway. A third does only the rest.
	rate := int64(analysis.Recipe(store.Video).Rate)
	ex.allowed.Store(seconds * rate * 3 / 4)
	ctx, stop = context.WithCancel(t.Context())
	failed := make(chan error, 1)
	go func() { failed <- f.RunImport(ctx, id, ex) }()
	require.Eventually(t, func() bool { return f.open(ownersDay).MotionToCome <= 42*diary.Second }, 5*time.Minute, 20*time.Millisecond)
	stop()
	require.ErrorIs(t, <-failed, context.Canceled)
	ex.allowed.Store(42 * rate)
	require.NoError(t, f.RunImport(t.Context(), id, ex))

	whole := f.open(ownersDay)
	require.False(t, whole.Analysing)
	require.Zero(t, whole.MotionToCome)
	require.Zero(t, ex.urgent.Load())
	require.Len(t, whole.Moments, seconds)
	for _, previewed := range day.Moments {
		require.Contains(t, whole.Moments, previewed)
	}
	require.Equal(t, firstHalf, diary.Episodes(whole.Events)[0].Span)
}

func TestVideoIsLearntAlongTimeOnceItHasTimeOfNoActivity(t *testing.T) {
	f, folder := newFixture(t), t.TempDir()
	acts := []practice.Activity{practice.Waving, practice.Jumping, practice.Waving, practice.Jumping}
	f.add(ingest.Options{}, film(t, filepath.Join(folder, "20260301_090000.mp4"), 3, acts...), film(t, filepath.Join(folder, "20260302_090000.mp4"), 3.2, acts...))
	next := Day{Date: date.Add(1)}
	part := func(day Day, i int64) diary.Span {
		video := f.open(day).Recordings[0]
		return diary.Span{Start: video.Start + i*video.Len()/4, End: video.Start + (i+1)*video.Len()/4}
	}
	teach := func(day Day) (finished int64) {
		require.NoError(t, failure(f.Edit(t.Context(), Edit{Verb: Label, Marks: []Mark{{part(day, 0), "waving"}, {part(day, 2), "waving"}}})))
		finished, err := f.Edit(t.Context(), Edit{Verb: Accept, Marks: []Mark{{f.open(day).Recordings[0].Span, diary.NoActivity}}})
		require.NoError(t, err)
		return finished
	}
	proposed := func() (activities []string) {
		events := f.propose(next).Events
		for i := range int64(4) {
			event, _ := eventAt(events, part(next, i).Start+1500)
			require.True(t, event.Proposed)
			activities = append(activities, event.Activity)
		}
		return activities
	}

	finished := teach(ownersDay)
	require.Equal(t, []string{"waving", diary.NoActivity, "waving", diary.NoActivity}, proposed())
	require.Contains(t, f.export(Export{Format: "csv"}), diary.NoActivity)

	// Without that mark the time between is unknown again, and teaches nothing.
	require.NoError(t, f.Undo(t.Context(), finished))
	require.Equal(t, slices.Repeat([]string{"waving"}, 4), proposed())

	require.NoError(t, f.Redo(t.Context(), finished))
	teach(next)
	models, err := f.Models(t.Context())
	require.NoError(t, err)
	require.True(t, models[0].AlongTime)
	require.Greater(t, *models[0].Accuracy, 0.8)
}

func TestALabelOfNoActivityThatHoldsNoSampleIsHarmless(t *testing.T) {
	f := newFixture(t)
	f.add(ingest.Options{}, film(t, filepath.Join(t.TempDir(), "20260301_090000.mp4"), 4, practice.Waving))
	start := nine.UnixMilli()
	f.edit(Label, diary.Span{Start: start, End: start + 2000}, "waving")
	f.edit(Label, diary.Span{Start: start + 2000, End: start + 2010}, diary.NoActivity)
	event, _ := eventAt(f.propose(ownersDay).Events, start+3000)
	require.True(t, event.Proposed)
}
