package dataset_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/server/internal/research/dataset"
	"egolens/shared/labelfile"
	"egolens/shared/testkit"
	"egolens/shared/timeline"
)

const (
	adlActions = "actions(1).txt  = 'combing hair';\nactions(12).txt = 'making tea';  %% a note\n"
	adlLabels  = "00:00 00:02 01\r\n\r\n00:01 00:03 12 stage 1\r\n00:03 00:04 00 no action"
	ntcirRows  = "u1/2015-03-18/b00000000_21i6bq_20150318_073709e.jpg 1\nu1/2015-03-18/b00000001_21i6bq_20150318_073750e.jpg 1\n" +
		"u2/2015-03-18/b00000000_21i7lf_20150318_073800e.jpg 0\n"
	epicRows = "narration_id,participant_id,video_id,start_timestamp,stop_timestamp,start_frame,verb,noun\n" +
		"0,P01,P01_11,00:00:00.00,00:00:01.89,1,take,plate\n1,P02,P02_01,00:00:01.56,00:00:02.45,93,put-down,cup\n"
)

func elanFile(tiers ...string) string {
	text := `<ANNOTATION_DOCUMENT><HEADER><MEDIA_DESCRIPTOR MEDIA_URL="file:///C:/Videos/my%20walk.mp4" RELATIVE_MEDIA_URL="../gone/my%20walk.mp4"/></HEADER><TIME_ORDER>`
	for i := range 4 {
		text += fmt.Sprintf(`<TIME_SLOT TIME_SLOT_ID="t%d" TIME_VALUE="%d"/>`, i, 1000*i)
	}
	text += "</TIME_ORDER>"
	for _, tier := range tiers {
		text += fmt.Sprintf(`<TIER TIER_ID=%q>`, tier)
		for i, value := range []string{tier + " 1", "", tier + " 2"} {
			text += fmt.Sprintf(`<ANNOTATION><ALIGNABLE_ANNOTATION ANNOTATION_ID="%s%d" TIME_SLOT_REF1="t%[2]d" TIME_SLOT_REF2="t%d">`+
				`<ANNOTATION_VALUE>%s</ANNOTATION_VALUE></ALIGNABLE_ANNOTATION></ANNOTATION>`, tier, i, i+1, value)
		}
		text += "</TIER>"
	}
	return text + "</ANNOTATION_DOCUMENT>"
}

func TestADL(t *testing.T) {
	root := folder(t, map[string]string{
		"labels/action_list.txt": adlActions, "labels/P_07.txt": adlLabels, "labels/P_08.txt": "00:00 00:01 1\n",
		"videos/P_07.MP4": "", "videos/more/p_08.mp4": "",
	})
	d := read(t, root, "labels", dataset.Options{Media: filepath.Join(root, "videos")})
	require.Equal(t, []string{"videos/P_07.MP4 0-2 combing hair", "videos/P_07.MP4 1-3 making tea", "videos/more/p_08.mp4 0-1 combing hair"}, listed(root, d))
	require.Equal(t, []string{"P_07", "P_07", "P_08"}, groups(t, d, d.DefaultGrouping()))
	require.Equal(t, "left out what names no activity: P_07.txt, row 4", d.Warnings[0])

	_, err := dataset.Read(t.Context(), filepath.Join(root, "labels/P_08.txt"), dataset.Options{})
	require.ErrorContains(t, err, "P_08.txt, row 1: no video beneath")
	require.NoError(t, os.WriteFile(filepath.Join(root, "labels/P_08.txt"), []byte("00:00 00:01 7\n00:00 00:61 1\n00:00\n"), 0o600))
	_, err = dataset.Read(t.Context(), filepath.Join(root, "labels"), dataset.Options{})
	for _, want := range []string{`row 1: action_list.txt has no action "7"`, `row 2: "00:61" is not a time`, "row 3: it is not"} {
		require.ErrorContains(t, err, want)
	}
}

func TestNTCIR(t *testing.T) {
	files := map[string]string{"annotations.txt": ntcirRows, "categories.txt": "Driving\r\nWalking outdoor\r\n"}
	for line := range strings.Lines(ntcirRows) {
		folder, name := filepath.Split(strings.Fields(line)[0])
		files[folder+strings.ToUpper(name)] = ""
	}
	d := read(t, folder(t, files), "annotations.txt", dataset.Options{})
	require.Equal(t, []string{"Walking outdoor", "Walking outdoor", "Driving"}, d.Labels())
	require.Equal(t, []string{"u1/2015-03-18", "u1/2015-03-18", "u2/2015-03-18"}, groups(t, d, "day"))
	require.Equal(t, []string{"annotations.txt, row 1", "annotations.txt, row 1", "annotations.txt, row 3"}, groups(t, d, "episode"))
	require.InDelta(t, 41, d.Examples[1].Time-d.Examples[0].Time, 0)
	require.NotEqual(t, d.Examples[0].Recording, d.Examples[2].Recording)

	files["annotations.txt"], files["categories.txt"] = strings.ReplaceAll(ntcirRows, " 1\n", " 2\n"), "Driving\n\nWalking outdoor\nBiking\n"
	_, err := dataset.Read(t.Context(), folder(t, files), dataset.Options{})
	require.ErrorContains(t, err, "categories.txt has an empty row for category 1")
}

func TestEPICKitchens(t *testing.T) {
	root := folder(t, with(epicRows, "P01/videos/P01_11.MP4", "P02/videos/P02_01.MP4"))
	d := read(t, root, "t.csv", dataset.Options{})
	require.Equal(t, []string{"P01/videos/P01_11.MP4 0-1.89 take", "P02/videos/P02_01.MP4 1.56-2.45 put-down"}, listed(root, d))
	require.Equal(t, []string{"P01", "P02"}, groups(t, d, "person"))
	require.Equal(t, []string{"plate", "cup"}, read(t, root, "t.csv", dataset.Options{Label: "noun"}).Labels())
}

func TestELAN(t *testing.T) {
	root := folder(t, map[string]string{"one.eaf": elanFile("act"), "two/two.eaf": elanFile("act", "place"), "footage/my walk.mp4": ""})
	d := read(t, root, "one.eaf", dataset.Options{})
	require.Equal(t, []string{"footage/my walk.mp4 0-1 act 1", "footage/my walk.mp4 2-3 act 2"}, listed(root, d))
	require.Equal(t, "left out what names no activity: one.eaf, annotation act1", d.Warnings[0])

	_, err := dataset.Read(t.Context(), filepath.Join(root, "two"), dataset.Options{Media: root})
	require.ErrorContains(t, err, "has the tiers act, place; name one with --label")
	require.Equal(t, []string{"place 1", "place 2"}, read(t, root, "two", dataset.Options{Media: root, Label: "Place"}).Labels())
}

func TestOfVideosWithOneNameTheFolderDecides(t *testing.T) {
	root := folder(t, with("Observation id,Media file,Behavior,Behavior type,Start (s),Stop (s)\n1,D:\\p1\\a.mp4,cut,STATE,0,1\n2,D:\\p2\\a.mp4,mix,STATE,1,2\n", "v/p1/a.mp4", "v/p2/a.mp4"))
	require.Equal(t, []string{"v/p1/a.mp4 0-1 cut", "v/p2/a.mp4 1-2 mix"}, listed(root, read(t, root, "t.csv", dataset.Options{})))
}

func TestTheStudiosExportsAreDatasets(t *testing.T) {
	episodes := []timeline.Episode{{Span: timeline.Span{End: 2}, Label: "cut"}, {Span: timeline.Span{Start: 2, End: 3}}, {Span: timeline.Span{Start: 3, End: 4}, Label: "mix"}}
	photos := []string{"day/IMG_8.jpg", "day/IMG_9.jpg", "day/IMG_10.jpg", "day/IMG_11.jpg"}
	var ofVideo, ofPhotos strings.Builder
	require.NoError(t, labelfile.WriteVideoEpisodes(&ofVideo, "a.mp4", episodes))
	require.NoError(t, labelfile.WritePhotoEpisodes(&ofPhotos, photos, episodes))
	for table, want := range map[string][]string{
		ofVideo.String():  {"a.mp4 0-2 cut", "a.mp4 3-4 mix"},
		ofPhotos.String(): {"day/IMG_8.jpg cut", "day/IMG_9.jpg cut", "day/IMG_11.jpg mix"},
	} {
		root := folder(t, with(table, append(photos, "a.mp4")...))
		d := read(t, root, "t.csv", dataset.Options{})
		require.Equal(t, want, listed(root, d))
		require.Equal(t, "left out what names no activity: t.csv, row 3", d.Warnings[0])
	}
}

func TestAFileThatELANSaved(t *testing.T) {
	text, err := os.ReadFile(testkit.Footage(t, "labels/elan/video1_MAN.eaf"))
	require.NoError(t, err)
	file, err := labelfile.Read("a.eaf", bytes.NewReader(text), labelfile.Options{})
	require.NoError(t, err)
	require.Equal(t, bytes.Count(text, []byte("<ANNOTATION>")), len(file.Rows)+len(file.Unlabelled))
	span, err := file.Rows[0].InVideo(labelfile.Video{Duration: 60})
	require.NoError(t, err)
	require.InDelta(t, 50.399, span.End, 1e-9)
}

// Their footage is not at hand, so every row must be reported, and for that alone.
func TestPublishedLabelFilesAreReadToTheLastRow(t *testing.T) {
	for name, rows := range map[string]int{"adl": 435, "ntcir12": 44902, "epic100/EPIC_100_validation.csv": 299} {
		_, err := dataset.Read(t.Context(), testkit.Footage(t, "labels/"+name), dataset.Options{})
		require.Error(t, err)
		lines := strings.Split(err.Error(), "\n")
		require.Equal(t, len(lines)-1, strings.Count(err.Error(), "--media"), err)
		require.Equal(t, fmt.Sprintf("and %d more rows", rows-len(lines)+1), lines[len(lines)-1])
	}
}

func TestRealTables(t *testing.T) {
	for name, want := range map[string]struct {
		examples int
		by       string
	}{
		"weizmann/clips.csv": {36, "person"}, "weizmann": {36, "episode"}, "gtea/segments.csv": {134, "path"}, "egtea/photos.csv": {327, "person"},
	} {
		d := read(t, testkit.Footage(t, ""), name, dataset.Options{})
		require.Len(t, d.Examples, want.examples, name)
		require.Equal(t, want.by, d.DefaultGrouping(), name)
	}
}

func FuzzRead(f *testing.F) {
	names := []string{"t.csv", "P_01.txt", "annotations.txt", "a.eaf"}
	for format, text := range []string{"path,label,start,end\nP_01.mp4,a,0,1\nd,b,7:30,7:31\n", adlLabels, ntcirRows, elanFile("act")} {
		f.Add(uint8(format), text)
	}
	f.Add(uint8(0), epicRows)
	root := folder(f, map[string]string{"action_list.txt": adlActions, "categories.txt": "a\nb\n", "P_01.mp4": "", "d/073000.jpg": ""})
	f.Fuzz(func(t *testing.T, format uint8, text string) {
		if format%4 == 0 && (strings.Contains(text, "..") || strings.ContainsAny(text, `/\`)) {
			t.Skip("it could name a folder outside the test's own")
		}
		path := filepath.Join(root, names[format%4])
		require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
		if d, err := dataset.Read(t.Context(), path, dataset.Options{}); err == nil {
			for _, e := range d.Examples {
				require.NotEmpty(t, e.Label)
				require.FileExists(t, e.Path)
			}
		}
	})
}
