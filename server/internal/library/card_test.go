package library

import (
	"bytes"
	"fmt"
	"image/jpeg"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"egolens/server/internal/library/fault"
	"egolens/server/internal/library/ingest"
	"egolens/shared/diary"
	"egolens/shared/practice"
)

// timeLapse draws 12 frames of each activity as a phone's time-lapse with some seconds between its frames.
func timeLapse(t *testing.T, path string, interval float64, activities ...practice.Activity) string {
	t.Helper()
	drawn := film(t, filepath.Join(t.TempDir(), filepath.Base(path)), 0.4, activities...)
	out, err := exec.CommandContext(t.Context(), "ffmpeg", "-v", "error", "-i", drawn, "-r", "30", "-movflags", "use_metadata_tags",
		"-metadata", fmt.Sprint("com.android.capture.fps=", 1/interval), path).CombinedOutput()
	require.NoError(t, err, string(out))
	return path
}

func TestTimeLapseCountsItsClockTime(t *testing.T) {
	f := newFixture(t)
	f.add(ingest.Options{}, timeLapse(t, filepath.Join(t.TempDir(), "VID_20260301_090000.mp4"), 50, practice.Waving))
	day := f.open(ownersDay)
	require.InDelta(t, 10, day.Budget.Wear, 1e-9)
	require.InDelta(t, 1500, day.Recordings[0].Videos[0].Speed, 1e-9)
	require.Len(t, day.Moments, 11, "one for each frame but the last, which has none after it")
	require.Equal(t, nine.UnixMilli()+50*diary.Second, day.Moments[1].Time)

	f.edit(Label, photos(0, 10), "wave")
	require.Contains(t, f.export(Export{Format: "dataset"}), ",wave,0,0.2", "five minutes are six frames")
}

func TestUntimedVideosNeverShareTime(t *testing.T) {
	f := newFixture(t)
	f.add(ingest.Options{}, card(t, nine, "aa"))
	folder := t.TempDir()
	for i, activity := range []practice.Activity{practice.Waving, practice.Jumping, practice.Squatting} {
		timeLapse(t, filepath.Join(folder, fmt.Sprintf("clip%d.mp4", i)), 1500, activity, activity, activity) // 15 hours
	}
	id, err := f.lib.BeginImport(t.Context(), f.User, ingest.Options{Paths: []string{folder}, Date: date, Zone: zone})
	require.NoError(t, err)
	require.Error(t, f.RunImport(t.Context(), id, brokenExtractor{}), "they are placed before they are analysed")

	calendar, err := f.Calendar(t.Context())
	require.NoError(t, err)
	wear := 0.0
	for _, day := range calendar {
		wear += day.Wear
	}
	require.InDelta(t, 1+3*15*60, wear, 1e-6)
}

func TestImportingAgainMendsADamagedCopy(t *testing.T) {
	f := newFixture(t)
	folder := card(t, nine, "aaaa")
	f.add(ingest.Options{}, folder)
	whole := f.copies()
	paths := slices.Sorted(maps.Keys(whole))
	flipped := bytes.Clone(whole[paths[0]])
	flipped[len(flipped)-50] ^= 1
	require.NoError(t, os.WriteFile(paths[0], flipped, 0o600))
	require.NoError(t, os.Remove(paths[1]))

	report := f.add(ingest.Options{}, folder)
	require.Equal(t, [3]int{0, 4, 2}, [3]int{report.Added, report.Known, report.Mended})
	require.ElementsMatch(t, slices.Collect(maps.Values(whole)), slices.Collect(maps.Values(f.copies())))
	require.Zero(t, f.add(ingest.Options{}, folder).Mended)
}

func TestMendedVideoStillLacksWhatWasDeleted(t *testing.T) {
	f := newFixture(t)
	original := film(t, filepath.Join(t.TempDir(), "VID_20260301_090000.mp4"), 3, practice.Waving)
	f.add(ingest.Options{}, original)
	require.NoError(t, f.DeleteSpan(t.Context(), diary.Span{Start: nine.UnixMilli() + 2*diary.Second, End: nine.UnixMilli() + 3*diary.Second}, 0))
	require.InDelta(t, 2.0/60, f.open(ownersDay).Budget.Wear, 1e-9)
	cut := f.copies()
	require.Len(t, cut, 1)
	require.Zero(t, f.add(ingest.Options{}, original).Mended)

	for path := range cut {
		require.NoError(t, os.Truncate(path, 1000))
	}
	require.Equal(t, 1, f.add(ingest.Options{}, original).Mended)
	require.Equal(t, slices.Collect(maps.Values(cut)), slices.Collect(maps.Values(f.copies())))
}

func TestCardThatLeavesItsMountPointStopsTheImport(t *testing.T) {
	f := newFixture(t)
	folder := card(t, nine, "aaaa")
	mount, out := filepath.Dir(folder), filepath.Join(t.TempDir(), "out")
	id, err := f.lib.BeginImport(t.Context(), f.User, ingest.Options{Paths: []string{mount}, Zone: zone})
	require.NoError(t, err)
	require.NoError(t, os.Rename(folder, out))
	requireFault(t, fault.Unavailable, f.RunImport(t.Context(), id, extractor()))

	require.NoError(t, os.Rename(out, folder+"-renamed"))
	report := f.add(ingest.Options{}, mount)
	require.Equal(t, [3]int{int(id), 4, 0}, [3]int{int(report.ID), report.Added, report.Failed})
}

func TestImportRefusesATwoDigitYear(t *testing.T) {
	f := newFixture(t)
	folder := cardNamed(t, nine, "a", "150405.jpg")
	requireFault(t, fault.Invalid, failure(f.lib.BeginImport(t.Context(), f.User, ingest.Options{Paths: []string{folder}, Date: "0026-03-01"})))
	requireFault(t, fault.Invalid, f.DateImport(t.Context(), f.add(ingest.Options{}, folder).ID, folder, "0026-03-01"))
}

func TestUploadAccountsForEveryFile(t *testing.T) {
	f := newFixture(t)
	photo := func(scene string) string {
		return string(read(t, filepath.Join(card(t, nine, scene), "20260301_090000.jpg")))
	}
	files := map[string]string{
		"2026/03/01/080000.jpg": photo("a"), "2026/03/01/meta/080000.json": `{"acc_data": {"samples": [[0, 1000, 0]]}}`,
		"Takeout/b.jpg": photo("b"), "Takeout/b.jpg.json": fmt.Sprintf(`{"photoTakenTime": {"timestamp": "%d"}}`, nine.Add(time.Hour).Unix()),
		"Takeout/b.json": `{"label": "walk"}`, "DSC_0001.NEF": "raw", "GL010001.LRV": "preview", ".Trashes/c.jpg": photo("c"),
		".private/d.jpg": photo("b"), ".private/notes.txt": "", "._b.jpg": "",
	}
	id, err := f.BeginImport(t.Context(), ingest.Options{Zone: zone, Files: len(files) + 1})
	require.NoError(t, err)
	for name, data := range files {
		require.NoError(t, f.Upload(t.Context(), id, "card/"+name, 0, strings.NewReader(data)))
	}
	require.NoError(t, f.ResumeImport(t.Context(), id))
	require.NoError(t, f.RunImport(t.Context(), id, extractor()))

	report := f.report(id)
	require.Equal(t, [4]int{2, 5, 4, 1}, [4]int{report.Added, report.ByProducts, report.Failed, report.Missing})
	require.Contains(t, strings.Join(report.Problems, "\n"), "card/DSC_0001.NEF: ")
	require.Len(t, f.copies(), 2)

	moments := f.open(ownersDay).Moments
	require.Equal(t, []int64{nine.UnixMilli(), nine.Add(time.Hour).UnixMilli()}, []int64{moments[0].Time, moments[1].Time})
	for _, show := range []func() ([]byte, error){
		func() ([]byte, error) { return f.Thumbnail(t.Context(), moments[0].ID) },
		func() ([]byte, error) { return f.Picture(t.Context(), moments[0].ID) },
	} {
		picture, err := show()
		require.NoError(t, err)
		header, err := jpeg.DecodeConfig(bytes.NewReader(picture))
		require.NoError(t, err)
		require.Less(t, header.Width, header.Height, "it was worn on its side")
	}
}

func TestImportKeepsOrNamesEveryOnlyCopy(t *testing.T) {
	f, folder := newFixture(t), filepath.Join(t.TempDir(), ".chosen")
	in := func(name string) string {
		require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(folder, name)), 0o700))
		return filepath.Join(folder, name)
	}
	for name, source := range map[string]string{
		"20260301_090000.jpg": "testsrc2=640x480", "small/20260301_090000.jpg": "testsrc2=640x480,scale=160:120",
		"20260301_090030.jpg": "testsrc=640x480", "small/20260301_090030.jpg": "smptebars=160x120",
	} {
		out, err := exec.CommandContext(t.Context(), "ffmpeg", "-v", "error", "-f", "lavfi", "-i", strings.Replace(source, "=", "=s=", 1), "-frames:v", "1", in(name)).CombinedOutput()
		require.NoError(t, err, string(out))
	}
	named := []string{"GL010001.LRV", ".private/a.jpg", ".pending-1-VID.mp4", ".trashed-1-IMG.jpg"}
	for _, name := range append([]string{"._a.jpg", ".DS_Store", ".Trashes/501/a.jpg", ".thumbnails/1.jpg", ".private/notes.txt"}, named...) {
		require.NoError(t, os.WriteFile(in(name), []byte(name), 0o600))
	}

	report := f.add(ingest.Options{}, folder)
	require.Equal(t, [3]int{3, 1, len(named)}, [3]int{report.Added, report.ByProducts, report.Failed})
	for _, name := range named {
		require.Contains(t, strings.Join(report.Problems, "\n"), name+": ")
	}
}
