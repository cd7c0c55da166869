package library

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"egolens/server/internal/library/fault"
	"egolens/server/internal/library/ingest"
	"egolens/server/internal/media"
	"egolens/server/internal/media/vision"
	"egolens/shared/diary"
)

// traces returns pieces of all that is stored of a moment and of nothing else.
func (f fixture) traces(moment int64) [][]byte {
	f.Helper()
	return querySQL[[]byte](f, `SELECT substr(data, 100, 40) FROM vectors WHERE moment = ?1
		UNION ALL SELECT substr(data, -40) FROM vectors WHERE moment = ?1
		UNION ALL SELECT name FROM files WHERE id = (SELECT file FROM moments WHERE id = ?1) AND duration = 0`, moment)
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

// keyed draws six seconds of video with a key frame every two, from nine o'clock.
func keyed(t *testing.T, name string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	options := strings.Fields("-v error -f lavfi -i testsrc=s=160x120:r=10:d=6 -f lavfi -i anoisesrc=d=6 -pix_fmt yuv420p -c:v libx264 -x264-params keyint=20:scenecut=0:bframes=0")
	require.NoError(t, exec.CommandContext(t.Context(), "ffmpeg", append(options, path)...).Run())
	return path
}

// seconds is a time counted from nine o'clock.
func seconds(start, end float64) diary.Span {
	return diary.Span{Start: nine.UnixMilli() + int64(1000*start), End: nine.UnixMilli() + int64(1000*end)}
}

// darkSeconds draws each second of the day's first video as it plays: a full stop is darkness.
func (f fixture) darkSeconds(t *testing.T) (drawing string) {
	t.Helper()
	file, err := f.Play(t.Context(), f.open(ownersDay).Recordings[0].Videos[0].ID)
	require.NoError(t, err)
	defer file.Close()
	for _, dark := range darkAt(t, file.Name(), 0.05, 1.05, 2.05, 3.05, 4.05, 5.05) {
		drawing += map[bool]string{true: ".", false: "o"}[dark]
	}
	return drawing
}

func TestTimeDeletedFromAVideoIsCutOutAsPreviewed(t *testing.T) {
	for _, name := range []string{"20260301_090000.mp4", "20260301_090000.mts"} {
		f, ctx, path := newFixture(t), t.Context(), keyed(t, name)
		original := read(t, path)
		f.add(ingest.Options{}, path)
		day := f.open(ownersDay)
		traces := f.traces(day.Moments[3].ID)
		for _, step := range []struct {
			ask, gone diary.Span
			widened   bool
			left      string
		}{
			{seconds(0.4, 0.6), seconds(0, 2), true, "..oooo"},
			{seconds(5, 9), seconds(5, 6), false, "..ooo."},
			{seconds(1, 3.5), seconds(2, 4), false, "....o."},
		} {
			portions, err := f.PreviewDeletion(ctx, Deletion{Span: step.ask})
			require.NoError(t, err)
			require.Equal(t, []Portion{{ID: 1, Name: name, Kind: "video", Zone: zone, Spans: []diary.Span{step.gone}, Widened: step.widened}}, portions)
			require.NoError(t, f.DeleteSpan(ctx, step.ask, 0))
			require.Equal(t, step.left, f.darkSeconds(t))
			require.InDelta(t, float64(strings.Count(step.left, "o"))/60, f.open(ownersDay).Budget.Wear, 1e-9)
			requireFault(t, fault.NotFound, f.DeleteSpan(ctx, step.ask, 0))
		}
		f.requireGone(traces[0], original[len(original)/2:][:100])
		require.Len(t, f.copies(), 1)
		require.Equal(t, original, read(t, path))

		f.add(ingest.Options{}, path)
		require.Equal(t, "....o.", f.darkSeconds(t))
		require.Equal(t, 1, f.add(ingest.Options{Again: true}, path).Restored)
		require.Equal(t, "oooooo", f.darkSeconds(t))
		require.Zero(t, f.add(ingest.Options{Again: true}, path).Restored)

		require.NoError(t, f.DeleteSpan(ctx, day.Span, 0))
		requireFault(t, fault.NotFound, failure(f.Play(ctx, day.Recordings[0].Videos[0].ID)))
		require.Empty(t, f.copies())
		require.NoDirExists(t, f.lib.files.Path("playable/1/1"))
	}
}

func TestTimeDeletedFromAnArchivesVideoIsBlackedOut(t *testing.T) {
	f, path := newFixture(t), keyed(t, "20260301_090000.mp4")
	original := read(t, path)
	f.add(ingest.Options{InPlace: true}, path)
	require.NoError(t, f.DeleteMoment(t.Context(), f.open(ownersDay).Moments[2].ID))
	require.Equal(t, "oo.ooo", f.darkSeconds(t))
	require.Equal(t, original, read(t, path))
}

func TestAPreviewNamesEveryCamerasFootage(t *testing.T) {
	f := withDay(t, "aaaa")
	f.add(ingest.Options{}, cardNamed(t, nine.Add(time.Minute), "bb", "chest/20060102_150405.jpg"))
	portions, err := f.PreviewDeletion(t.Context(), Deletion{Span: photos(1, 9)})
	require.NoError(t, err)
	span := func(first, last int64) []diary.Span {
		return []diary.Span{{Start: photos(first, last).Start, End: photos(first, last).End + 1}}
	}
	require.Equal(t, []Portion{
		{ID: 1, Name: "card", Kind: "photos", Zone: zone, Photos: 3, Spans: span(1, 3)},
		{ID: 2, Name: "chest", Kind: "photos", Zone: zone, Photos: 2, Spans: span(2, 3), Whole: true},
	}, portions)
	require.Len(t, f.copies(), 6)
	require.NoError(t, f.DeleteSpan(t.Context(), photos(1, 9), 0))
	require.Len(t, f.copies(), 1)
}

// darkAt reports whether a video is dark at each of some seconds.
func darkAt(t *testing.T, video string, seconds ...float64) (dark []bool) {
	t.Helper()
	for _, at := range seconds {
		frame, err := media.FrameAt(t.Context(), video, at, 320)
		require.NoError(t, err)
		picture, err := vision.DecodeFrame(frame, 224)
		require.NoError(t, err)
		dark = append(dark, vision.Measure(picture).Dark())
	}
	return dark
}
