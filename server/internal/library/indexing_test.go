package library

import (
	"archive/zip"
	"bytes"
	"context"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"egolens/server/internal/extract"
	"egolens/server/internal/library/fault"
	"egolens/server/internal/library/ingest"
	"egolens/server/internal/library/store"
	"egolens/server/internal/media/drawn"
	"egolens/shared/codebook"
	"egolens/shared/diary"
	"egolens/shared/feature"
	"egolens/shared/model"
	"egolens/shared/model/words"
	"egolens/shared/practice"
	"egolens/shared/wire"
)

// seeing is an extractor for which every picture shows driving. It
// has the picture tower alone, and fails once it has been asked limit times, if that is set.
type seeing struct {
	extract.Watched
	vector            []float32
	limit             int64
	asked, background atomic.Int64
}

func seesDriving(tb testing.TB) *seeing {
	tb.Helper()
	meanings, err := words.Describe(tb.Context(), []codebook.Code{{Name: "driving"}}, nil)
	require.NoError(tb, err)
	return &seeing{Watched: withoutTowers(feature.TextTower), vector: meanings[0].Senses[0]}
}

func (s *seeing) Extract(_ context.Context, request *wire.Request) (*wire.Result, error) {
	if asked := s.asked.Add(1); s.limit > 0 && asked > s.limit {
		return nil, context.Canceled
	}
	if request.Background {
		s.background.Add(1)
	}
	return &wire.Result{Vector: s.vector}, nil
}

func (f fixture) indexing() Indexing {
	f.Helper()
	state, err := f.Indexing(f.Context())
	require.NoError(f, err)
	return state
}

func (f fixture) proposedStory() string { return tell(f.propose(ownersDay).Events) }

func TestAFewPicturesNameADayAndTheRestFollow(t *testing.T) {
	f, ex := withDay(t, strings.Repeat("a", 64)+"..."), seesDriving(t)
	require.Equal(t, store.IndexProgress{Total: 64, Unnamed: 1}, f.indexing().IndexProgress)
	require.Equal(t, "0-64 clear, 64-67 dark", f.proposedStory())

	require.NoError(t, f.Index(t.Context(), ex, store.Named))
	require.Equal(t, "0-64 travel;driving?, 64-67 dark", f.story())
	require.Equal(t, store.IndexProgress{Done: 16, Total: 64}, f.indexing().IndexProgress)
	require.Zero(t, ex.background.Load())

	ex.limit = 16 + 40
	require.ErrorIs(t, f.Index(t.Context(), ex, store.Indexed), context.Canceled)
	require.Equal(t, 16+32, f.indexing().Done)

	again, ex := openFixture(t, f.data), seesDriving(t)
	require.NoError(t, again.lib.As(f.id).Index(t.Context(), ex, store.Indexed))
	require.Equal(t, [2]int64{16, 16}, [2]int64{ex.asked.Load(), ex.background.Load()}, "only the rest, behind other work")
	require.Equal(t, store.IndexProgress{Done: 64, Total: 64}, f.indexing().IndexProgress)
}

func TestWorkIndexesALibraryOfTheFirstRelease(t *testing.T) {
	archive, err := zip.OpenReader("testdata/library-1.zip")
	require.NoError(t, err)
	data := t.TempDir()
	require.NoError(t, os.CopyFS(data, archive))
	require.NoError(t, archive.Close())

	f := openFixture(t, data)
	f.workWith(withoutTowers(feature.TextTower))
	require.Eventually(t, func() bool { state := f.indexing(); return state.Done == 6 && state.Total == 6 }, time.Minute, 20*time.Millisecond)
	require.Contains(t, f.proposedStory(), "0-2 food;tea, 2-4 walk, 4-5 food;tea?")
}

func TestOwnActivitiesComeBeforeEverydayOnes(t *testing.T) {
	f, ctx := withDay(t, "aaaa"), t.Context()
	require.NoError(t, f.Index(ctx, seesDriving(t), store.Indexed))
	require.NoError(t, f.AddActivities(ctx, []string{"cooking"}))
	require.Equal(t, "0-4 travel;driving?", f.proposedStory())

	require.NoError(t, f.SetEveryday(ctx, false))
	require.Equal(t, "0-4 clear", f.proposedStory(), "it is not cooking")
	require.NoError(t, f.SetEveryday(ctx, true))
	require.NoError(t, f.AddActivities(ctx, []string{"Driving"}))
	require.Equal(t, "0-4 Driving?", f.proposedStory())
	require.False(t, f.indexing().Unread, "a built-in name needs no text tower")
	everyday, err := f.Everyday(ctx, 0)
	require.NoError(t, err)
	require.Contains(t, everyday, "travel;cycling")
	require.NotContains(t, everyday, "travel;driving", "an activity is not offered under two names")
	require.NoError(t, f.RemoveActivity(ctx, "Driving"))
	require.Equal(t, "0-4 travel;driving?", f.proposedStory())

	book, err := codebook.Find("fppa")
	require.NoError(t, err)
	require.NoError(t, f.AdoptCodeBook(ctx, book.Codes))
	require.Equal(t, "0-4 clear", f.proposedStory(), "a code book replaces the everyday one")
	require.False(t, f.indexing().Unread)
	everyday, err = f.Everyday(ctx, 0)
	require.NoError(t, err)
	require.Empty(t, everyday)
}

func TestEverydayProposalsFollowRenames(t *testing.T) {
	f, ctx := withDay(t, "aaaa"), t.Context()
	require.NoError(t, f.Index(ctx, seesDriving(t), store.Indexed))
	require.NoError(t, f.AddActivities(ctx, []string{"travel;cycling"}))
	edit, err := f.RenameActivity(ctx, diary.Rename{From: "travel", To: "viajar"})
	require.NoError(t, err)
	require.Equal(t, "0-4 viajar;driving?", f.proposedStory())
	require.NoError(t, f.Undo(ctx, edit))
	require.Equal(t, "0-4 travel;driving?", f.proposedStory())

	f.edit(Accept, photos(0, 2), "travel;driving")
	require.NoError(t, failure(f.RenameActivity(ctx, diary.Rename{From: "travel;driving", To: "en coche"})))
	require.Equal(t, "0-2 en coche, 2-4 en coche?", f.proposedStory())
	require.False(t, f.indexing().Unread, "it keeps the everyday activity's words")
}

func TestOwnWordsWaitForTheTextTower(t *testing.T) {
	f, ctx := withDay(t, "aaaa"), t.Context()
	require.NoError(t, f.Index(ctx, seesDriving(t), store.Indexed))
	require.NoError(t, f.AdoptCodeBook(ctx, []codebook.Code{{Name: "T1", Descriptions: []string{" steering a  car ", ""}}}))
	require.Equal(t, "0-4 clear", f.proposedStory())
	require.True(t, f.indexing().Unread)

	f.index(store.Indexed)
	require.Equal(t, "0-4 T1?", f.story())
	require.False(t, f.indexing().Unread)

	require.NoError(t, failure(f.RenameActivity(ctx, diary.Rename{From: "T1", To: "T2"})))
	require.Equal(t, "0-4 T2?", f.proposedStory(), "the description's vectors are kept")
	descriptions, err := f.Descriptions(ctx)
	require.NoError(t, err)
	require.Equal(t, map[string][]string{"T2": {"steering a car"}}, descriptions)

	requireFault(t, fault.NotFound, f.Describe(ctx, Description{"T1", []string{"a car"}}))
	requireFault(t, fault.Invalid, f.Describe(ctx, Description{"T2", []string{strings.Repeat("a", MaxDescription+1)}}))
	require.NoError(t, f.Describe(ctx, Description{"T2", []string{"brushing one's teeth"}}))
	f.index(store.Indexed)
	require.Equal(t, "0-4 clear", f.story())
}

func TestALabelOnAPhotoHelpsVideoAndTheReverse(t *testing.T) {
	f, folder := withDay(t, "aaaaaabbbbbb"), t.TempDir()
	for i, name := range []string{"20260301_100000.mp4", "20260301_110000.mp4"} {
		clip := drawn.Clip{Figure: practice.Figure(i + 1), Activities: []practice.Activity{practice.Waving}, Seconds: 1}
		require.NoError(t, drawn.Video(t.Context(), filepath.Join(folder, name), clip))
	}
	f.add(ingest.Options{}, folder)
	require.NoError(t, f.SetEveryday(t.Context(), false))
	f.edit(Label, photos(0, 6), "first")
	f.edit(Label, photos(240, 241), "second")
	require.NoError(t, f.Index(t.Context(), withoutTowers(feature.TextTower), store.Indexed))
	const story = "0-6 first, 6-12 second?, 12-120 gap, 120-120 first?, 120-240 gap, 240-240 second"
	require.Equal(t, story, f.story())

	// The learnt model is a file like any other, and proposes as a loaded one too.
	models, err := f.Models(t.Context())
	require.NoError(t, err)
	require.Len(t, models, 1)
	file, err := f.ModelFile(t.Context(), models[0].ID)
	require.NoError(t, err)
	decoded, err := model.Decode(t.Context(), bytes.NewReader(file), nil)
	require.NoError(t, err)
	require.Equal(t, []string{"first", "second"}, decoded.Activities)
	other := f.guest("Bo")
	other.add(ingest.Options{}, card(t, nine, "bbb"))
	require.NoError(t, other.ImportModel(t.Context(), "ours.egolens", bytes.NewReader(file)))
	other.index(store.Named)
	require.Equal(t, "0-3 second?", tell(other.open(Day{Date: date}).Events))
}

func TestDeletionReachesTheIndexAndABackupKeepsIt(t *testing.T) {
	f := withDay(t, "aaaabbbb")
	f.edit(Label, photos(0, 4), "cooking")
	f.edit(Label, photos(4, 8), "at the clinic")
	f.index(store.Indexed)
	models, err := f.Models(t.Context())
	require.NoError(t, err)
	taught, err := f.ModelFile(t.Context(), models[0].ID)
	require.NoError(t, err)

	copied := t.TempDir()
	require.NoError(t, failure(Backup(t.Context(), f.data, copied)))
	require.Equal(t, f.indexing(), openFixture(t, copied).indexing())

	traces := [][]byte{[]byte("the clinic"), taught[len(taught)-100:]}
	for _, moment := range f.open(ownersDay).Moments[4:] {
		traces = append(traces, f.traces(moment.ID)...)
	}
	require.NoError(t, f.DeleteSpan(t.Context(), photos(4, 8), 0))
	f.requireGone(traces...)
	f.index(store.Indexed)
	require.Equal(t, store.IndexProgress{Done: 4, Total: 4}, f.indexing().IndexProgress)
}
