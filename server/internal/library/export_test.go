package library

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"egolens/server/internal/library/fault"
	"egolens/server/internal/library/ingest"
	"egolens/server/internal/research/dataset"
	"egolens/shared/diary"
	"egolens/shared/practice"
)

func TestExportedLabelsImportAsTheyWere(t *testing.T) {
	f := withDay(t, "aaaaaaaabbbbbbbbaaaaaaaa")
	require.NoError(t, f.SetClock(t.Context(), f.open(ownersDay).Recordings[0].ID, Clock{zone, pace}))
	labels := []int64{f.edit(Label, photos(1, 9), "=1+1"), f.edit(Label, photos(9, 17), `food;<b>"thé", chaud`)}
	want := f.story()
	for _, export := range []Export{
		{Format: "csv"}, {Format: "epochs", Epoch: 10}, {Format: "oxford"}, {Format: "elan"}, {Format: "dataset"},
	} {
		text := f.export(export)
		for _, edit := range labels {
			require.NoError(t, f.Undo(t.Context(), edit))
		}
		imported, err := f.ImportLabels(t.Context(), LabelOptions{}, export.FileName(), strings.NewReader(text))
		require.NoError(t, err, text)
		labels = []int64{imported.Edit}
		require.Equal(t, strings.Replace(want, "clear", "=1+1?", 1), tell(f.propose(ownersDay).Events), text)
	}

	packed := f.export(Export{Format: "dataset", Pictures: true})
	archive, err := zip.NewReader(strings.NewReader(packed), int64(len(packed)))
	require.NoError(t, err)
	require.Len(t, archive.File, 1+16)
	table, err := fs.ReadFile(archive, "dataset.csv")
	require.NoError(t, err)
	require.Contains(t, string(table), "path,label,start,end,person,day\nphotos/recording-1,'=1+1,09:00:00,09:03:30,owner,2026-03-01\n")
}

func TestImportOfOtherToolsLabels(t *testing.T) {
	f := withDay(t, "aaaaaaaa")
	for text, want := range map[string]string{
		// The Oxford browser's times are those of photos, plus a millisecond for each before.
		"startTime,endTime,duration,annotation\n2026-03-01T08:00:30.001Z,2026-03-01T08:01:30.003Z,60.002,a;b\n": "0-1 clear, 1-4 a;b, 4-8 clear",
		"Diary\n\nActivity;Start;End\nwalk;09:01;09:02\n":                                                       "0-2 clear, 2-4 walk, 4-8 clear",
		"date,start,end,label\n2026-03-01,9:01:00 am,9:02:00 am,walk\n":                                         "0-2 clear, 2-4 walk, 4-8 clear",
		"path,label,start,end\ncard,walk,09:01:00,09:02:00\n":                                                   "0-2 clear, 2-5 walk, 5-8 clear",
		"Day\tOnset\tOffset\tClass\tSource\n20260301\t9:01\t9:02\twalk\t\n20260301\t9:02\t9:03\tguess\tModel\n": "0-2 clear, 2-4 walk, 4-8 clear",
		"path,label\nD:\\card\\20260301_090030.JPG,walk\n":                                                      "0-1 clear, 1-2 walk, 2-8 clear",
	} {
		imported, err := f.ImportLabels(t.Context(), LabelOptions{}, "labels.csv", strings.NewReader(text))
		require.NoError(t, err, text)
		require.Equal(t, want, f.story(), text)
		require.NoError(t, f.Undo(t.Context(), imported.Edit))
	}

	imported, err := f.ImportLabels(t.Context(), LabelOptions{}, "labels.csv", strings.NewReader("start,end,label\n09:00,09:01,a\n12:00,12:01,b\nsoon,09:03,c\n"))
	require.NoError(t, err)
	require.Equal(t, 1, imported.Added)
	require.Len(t, imported.Skipped, 2)
	require.Contains(t, imported.Skipped[0], "row 3: there is no footage")
	requireFault(t, fault.Invalid, failure(f.ImportLabels(t.Context(), LabelOptions{}, "labels.csv", strings.NewReader("label\nwalk\n"))))

	f.add(ingest.Options{}, film(t, filepath.Join(t.TempDir(), "20260302_100000.mp4"), 1, practice.Waving))
	require.ErrorContains(t, failure(f.ImportLabels(t.Context(), LabelOptions{}, "labels.csv", strings.NewReader("start,end,label\n09:00,09:01,a\n"))), "several days")
	require.NoError(t, failure(f.ImportLabels(t.Context(), LabelOptions{}, "labels.csv", strings.NewReader("File name,Label,Start (s),End (s)\nC:\\x\\20260302_100000.mp4,wave,0.25,0.75\n"))))
	for text, want := range map[string]string{
		"path,label,start_frame,end_frame\n20260302_100000.mp4,a,1,2\n": `column "start_frame"`,
		"path,label,start,end\n20260302_100000.mp4,a,,0.5\n":            "only one of start and end",
		"date,start,end,label\n01/03/2026,09:00,09:01,a\n":              `"01/03/2026" may have the day or the month first`,
	} {
		require.ErrorContains(t, failure(f.ImportLabels(t.Context(), LabelOptions{}, "labels.csv", strings.NewReader(text))), want)
	}
	next := date.Add(1)
	day := f.open(Day{Date: next})
	require.Equal(t, diary.Span{Start: day.Recordings[0].Start + 250, End: day.Recordings[0].Start + 750}, diary.Episodes(day.Events)[0].Span)
	require.Contains(t, f.export(Export{Period: Period{From: next}, Format: "dataset"}), ".mp4,wave,0.25,0.75,")
	require.Contains(t, f.export(Export{Period: Period{From: next}, Format: "elan"}), `RELATIVE_MEDIA_URL="./20260302_100000.mp4"`)
}

func TestImportedLabelsTakeTheSpellingInUse(t *testing.T) {
	f := withDay(t, "aaaa")
	f.edit(Label, photos(0, 2), "food")
	require.NoError(t, failure(f.ImportLabels(t.Context(), LabelOptions{}, "t.csv", strings.NewReader("start,end,label\n09:01,09:02,Food\n"))))
	activities, err := f.Activities(t.Context(), f.id)
	require.NoError(t, err)
	require.Equal(t, []string{"food"}, activities)
}

func TestImportedLabelsFollowAClockChange(t *testing.T) {
	f := newFixture(t)
	f.add(ingest.Options{}, card(t, time.Date(2026, 3, 29, 1, 59, 0, 0, time.UTC), "aaaaaa")) // in Madrid, 03:00 follows 01:59
	require.NoError(t, failure(f.ImportLabels(t.Context(), LabelOptions{}, "diary.csv", strings.NewReader("start,end,label\n01:59,03:01,asleep\n"))))
	start := time.Date(2026, 3, 29, 0, 59, 0, 0, time.UTC).UnixMilli()
	require.Equal(t, diary.Span{Start: start, End: start + 120*diary.Second}, f.open(Day{Date: "2026-03-29"}).Events[0].Span)
}

// A camera that names itself gives its recording that name, so only the file's origin tells its folder.
func TestARowMustFitTheFolderThatFootageCameFrom(t *testing.T) {
	f := newFixture(t)
	folder := cardNamed(t, nine, "aaaa", "ana/monday/B00000000_ABCDEF_20060102_150405E.JPG")
	f.add(ingest.Options{}, folder)
	const header = "path,label,start,end\n"
	imported, err := f.ImportLabels(t.Context(), LabelOptions{}, "t.csv", strings.NewReader(header+"ana/monday,cook,09:00,09:00:30\nbob/monday,drive,09:00,09:02\n"))
	require.NoError(t, err)
	require.Equal(t, "0-2 cook, 2-4 clear", f.story())
	require.Len(t, imported.Skipped, 1)

	// Version 0.1.0 kept no origins. Importing the folder again supplies them.
	f.execSQL(`DELETE FROM origins`)
	require.NoError(t, failure(f.ImportLabels(t.Context(), LabelOptions{}, "t.csv", strings.NewReader(header+"card,read,09:01,09:01\n"))))
	require.ErrorContains(t, failure(f.ImportLabels(t.Context(), LabelOptions{}, "t.csv", strings.NewReader(header+"monday,eat,,\n"))), "import that folder")
	f.add(ingest.Options{}, folder)
	require.NoError(t, failure(f.ImportLabels(t.Context(), LabelOptions{}, "t.csv", strings.NewReader(header+"monday,eat,,\n"))))

	const others = "start,end,label,person\n09:00,09:02,drive,p7\n"
	require.ErrorContains(t, failure(f.ImportLabels(t.Context(), LabelOptions{}, "t.csv", strings.NewReader(others))), "other people than owner (p7)")
	require.NoError(t, failure(f.ImportLabels(t.Context(), LabelOptions{Person: "P7"}, "t.csv", strings.NewReader(others))))
}

func TestADatasetNamesTheLabelledPhotosAfterAClockCorrection(t *testing.T) {
	for _, inPlace := range []bool{false, true} {
		f := newFixture(t)
		archive := card(t, nine, "aaaa")
		require.NoError(t, os.CopyFS(archive, os.DirFS(card(t, nine.AddDate(0, 0, 1), "bbbb"))))
		f.add(ingest.Options{InPlace: inPlace}, archive)
		f.edit(Label, photos(0, 2), "cook")
		f.edit(Label, photos(2, 3), "read")
		for _, day := range []diary.Date{date.Add(1), date} {
			require.NoError(t, f.SetClock(t.Context(), f.open(Day{Date: day}).Recordings[0].ID, Clock{zone, 25 * diary.Hour}))
		}
		table := filepath.Join(t.TempDir(), "t.csv")
		require.NoError(t, os.WriteFile(table, []byte(f.export(Export{Format: "dataset"})), 0o600))

		d, err := dataset.Read(t.Context(), table, dataset.Options{})
		require.NoError(t, err)
		var got []string
		for _, e := range d.Examples {
			got = append(got, fmt.Sprint(filepath.Base(e.Path)[:15], " ", e.Label, " ", e.Values["day"]))
		}
		require.Equal(t, []string{"20260301_090000 cook 2026-03-02", "20260301_090030 cook 2026-03-02", "20260301_090100 read 2026-03-02"}, got)

		want := f.export(Export{Format: "csv", LabelledOnly: true})
		require.NoError(t, failure(f.ImportLabels(t.Context(), LabelOptions{}, "t.csv", bytes.NewReader(read(t, table)))))
		require.Equal(t, want, f.export(Export{Format: "csv", LabelledOnly: true}))
	}
}

func TestPympiReadsTheELANExport(t *testing.T) {
	python := os.Getenv("EGOLENS_PYMPI")
	if _, err := os.Stat(python); err != nil {
		t.Skip("needs pympi, which make test installs")
	}
	readWithPympi := func(text string) string {
		path := filepath.Join(t.TempDir(), "t.eaf")
		require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
		output, err := exec.CommandContext(t.Context(), python, "-X", "utf8", "testdata/read_elan.py", path).CombinedOutput()
		require.NoError(t, err, "%s", output)
		return string(output)
	}
	f := withDay(t, "aaaa")
	f.edit(Label, photos(0, 1), `food;<b>"thé" & cake`)
	f.edit(Label, photos(1, 3), "walk")
	require.Equal(t, "labels owner 32400000 32430000 food;<b>\"thé\" & cake\nlabels owner 32430000 32490000 walk\n", // nine hours after midnight
		readWithPympi(f.export(Export{Format: "elan", LabelledOnly: true})))

	// This video's picture begins 3 s after its sound, and label files follow a player's clock.
	drawn := film(t, filepath.Join(t.TempDir(), "drawn.mp4"), 2, practice.Waving)
	late := filepath.Join(t.TempDir(), "my 20260302_100000.mkv")
	output, err := exec.CommandContext(t.Context(), "ffmpeg", "-itsoffset", "3", "-i", drawn, "-f", "lavfi", "-i", "sine=d=5", "-c:v", "copy", "-c:a", "pcm_s16le", late).CombinedOutput()
	require.NoError(t, err, "%s", output)
	f.add(ingest.Options{}, late)
	require.NoError(t, failure(f.ImportLabels(t.Context(), LabelOptions{}, "t.csv", strings.NewReader("path,label,start,end\nmy 20260302_100000.mkv,wave,3.5,4.25\n"))))
	next := Export{Period: Period{From: date.Add(1)}, Format: "elan", LabelledOnly: true}
	day := f.open(Day{Date: next.From})
	require.Equal(t, diary.Span{Start: day.Recordings[0].Start + 500, End: day.Recordings[0].Start + 1250}, diary.Episodes(day.Events)[0].Span)
	require.Equal(t, "./my%2020260302_100000.mkv\nlabels owner 3500 4250 wave\n", readWithPympi(f.export(next)))
	next.Format = "dataset"
	require.Contains(t, f.export(next), ",wave,3.5,4.25,")
}

func FuzzImportLabels(f *testing.F) {
	library := newFixture(f)
	generate(library, []diary.Date{date}, 10)
	f.Add("x.csv", "start,end,label\n09:00,09:01,a\n")
	f.Add("x.csv", "path,label,start,end,day\ncamera,a,07:00:00,07:01:00,2026-03-01\n0.jpg,b,,,\n")
	f.Add("x.eaf", library.export(Export{Format: "elan"}))
	f.Fuzz(func(t *testing.T, name, text string) {
		if _, err := library.ImportLabels(t.Context(), LabelOptions{}, name, strings.NewReader(text)); err != nil {
			requireFault(t, fault.Invalid, err)
		}
	})
}
