package library

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/server/internal/library/fault"
	"egolens/server/internal/library/ingest"
	"egolens/server/internal/library/store"
	"egolens/server/internal/media"
	"egolens/server/internal/vision"
	"egolens/shared/diary"
	"egolens/shared/practice"
)

// traces returns pieces of all that is stored of a moment and of nothing else.
func (f fixture) traces(moment int64) (traces [][]byte) {
	f.Helper()
	require.NoError(f, f.lib.db.Read(f.Context(), func(tx store.Tx) (err error) {
		traces, err = store.Column[[]byte](tx, `SELECT substr(data, 100, 40) FROM vectors WHERE moment = ?1
			UNION ALL SELECT substr(data, -40) FROM vectors WHERE moment = ?1
			UNION ALL SELECT name FROM files WHERE id = (SELECT file FROM moments WHERE id = ?1) AND duration = 0`, moment)
		return err
	}))
	return traces
}

func (f fixture) requireGone(traces ...[]byte) {
	f.Helper()
	for path, data := range f.onDisk() {
		for _, trace := range traces {
			require.False(f, bytes.Contains(data, trace) || strings.Contains(path, string(trace)), "%s holds %q", path, trace)
		}
	}
}

func TestDeletedFootageLeavesTheDisk(t *testing.T) {
	f := newFixture(t)
	folder := card(t, nine, "aaaaaaaabbbbbbbbcccccccc")
	f.add(ingest.Options{}, folder)
	f.edit(Label, photos(0, 24), "walk")
	require.NoError(t, f.Undo(t.Context(), f.edit(Label, photos(9, 12), "an undone secret")))
	f.edit(Label, photos(8, 16), "at the clinic")
	moments := f.open(ownersDay).Moments
	require.NoError(t, f.SetTags(t.Context(), moments[9].ID, []string{"my doctor"}))
	models, err := f.Models(t.Context())
	require.NoError(t, err)
	taught, err := f.ModelFile(t.Context(), models[0].ID)
	require.NoError(t, err)
	f.propose(ownersDay)

	traces := [][]byte{[]byte("at the clinic"), []byte("an undone secret"), []byte("my doctor"), taught[len(taught)-100:]}
	for _, moment := range moments[8:16] {
		thumbnail, err := f.Thumbnail(t.Context(), moment.ID)
		require.NoError(t, err)
		traces = append(append(traces, f.traces(moment.ID)...), thumbnail[len(thumbnail)/2:][:40])
	}
	require.NoError(t, f.DeleteSpan(t.Context(), photos(8, 16), 0))
	f.requireGone(traces...)
	require.NoError(t, f.DeleteMoment(t.Context(), moments[20].ID))
	require.Len(t, f.copies(), 15)
	require.Equal(t, "0-8 walk, 8-16 gap, 16-20 walk, 21-24 walk", f.story())

	report := f.add(ingest.Options{}, folder)
	require.Equal(t, [3]int{0, 15, 9}, [3]int{report.Added, report.Known, report.Deleted})
	require.Equal(t, 9, f.add(ingest.Options{Again: true}, folder).Added)
	require.Len(t, f.open(ownersDay).Moments, 24)
}

// SQLite moves rows between pages as others go, and must leave no copy behind.
func TestDeletionsInAnyOrderLeaveNoTrace(t *testing.T) {
	f := newFixture(t)
	generate(f, []diary.Date{date}, 400)
	moments := f.open(ownersDay).Moments
	for i := range moments {
		require.NoError(t, f.SetTags(t.Context(), moments[i].ID, []string{fmt.Sprintf("the tag %d.", i)}))
		f.edit(Label, diary.Span{Start: moments[i].Time, End: moments[i].Time + 1}, fmt.Sprintf("the label %d.", i))
	}
	var traces [][]byte
	for _, ten := range rand.New(rand.NewPCG(1, 2)).Perm(39)[:30] {
		for i := 10 * ten; i < 10*ten+10; i++ {
			traces = append(append(traces, f.traces(moments[i].ID)...), fmt.Appendf(nil, "the tag %d.", i), fmt.Appendf(nil, "the label %d.", i))
		}
		require.NoError(t, f.DeleteSpan(t.Context(), diary.Span{Start: moments[10*ten].Time, End: moments[10*ten+10].Time}, 0))
	}
	f.requireGone(traces...)
}

func TestDeletedAccountLeavesTheDisk(t *testing.T) {
	f := withDay(t, "aa")
	bo := f.guest("Bo Lindqvist")
	bo.add(ingest.Options{}, cardNamed(t, nine, "bb", "private/B00000001_21I51Q_20060102_150405E.JPG"))
	require.NoError(t, failure(bo.Edit(t.Context(), Edit{Verb: Label, Marks: []Mark{{photos(0, 2), "at the clinic"}}})))
	require.NoError(t, f.Share(t.Context(), date, "Bo Lindqvist", Pictures))
	bo.edit(Label, photos(0, 2), "walk")
	traces := bo.traces(bo.open(Day{Date: date}).Moments[0].ID)

	require.NoError(t, bo.DeleteAccount(t.Context(), bo.id))
	f.requireGone(append(traces, []byte("Lindqvist"), []byte("at the clinic"), []byte("21I51Q"))...)
	require.Len(t, f.copies(), 2)
	require.Equal(t, diary.Label{Activity: "walk", By: "a deleted account"}, f.open(ownersDay).Events[0].Label)
}

func TestTimeDeletedFromAVideoIsBlackedOut(t *testing.T) {
	for _, inPlace := range []bool{false, true} {
		f := newFixture(t)
		path := film(t, filepath.Join(t.TempDir(), "20260301_090000.mp4"), 3, practice.Waving)
		original := read(t, path)
		f.add(ingest.Options{InPlace: inPlace}, path)
		day := f.open(ownersDay)
		video := day.Recordings[0].Videos[0]
		dark := func() []bool {
			file, err := f.Play(t.Context(), video.ID)
			require.NoError(t, err)
			defer file.Close()
			return darkAt(t, file.Name(), 0.5, 1.1, 1.9, 2.5)
		}

		traces := f.traces(day.Moments[1].ID)
		require.NoError(t, f.DeleteSpan(t.Context(), diary.Span{Start: video.Start + 1400, End: video.Start + 1600}, 0))
		require.Equal(t, []bool{false, true, true, false}, dark())
		f.requireGone(traces[0], original[len(original)/2:][:40])
		require.Equal(t, original, read(t, path))
		require.InDelta(t, 2.0/60, f.open(ownersDay).Budget.Wear, 1e-9)

		f.add(ingest.Options{InPlace: inPlace, Again: inPlace}, path)
		require.Equal(t, []bool{false, !inPlace, !inPlace, false}, dark())
		require.Len(t, f.open(ownersDay).Moments, map[bool]int{false: 2, true: 3}[inPlace])

		require.NoError(t, f.DeleteSpan(t.Context(), day.Span, 0))
		requireFault(t, fault.NotFound, failure(f.Play(t.Context(), video.ID)))
		require.Empty(t, f.copies())
	}
}

// darkAt reports whether a video is dark at each of some seconds.
func darkAt(t *testing.T, video string, seconds ...float64) (dark []bool) {
	t.Helper()
	for _, at := range seconds {
		frame, err := media.FrameAt(t.Context(), video, at, 320)
		require.NoError(t, err)
		picture, err := vision.Decode(frame)
		require.NoError(t, err)
		dark = append(dark, vision.Measure(picture).Dark())
	}
	return dark
}
