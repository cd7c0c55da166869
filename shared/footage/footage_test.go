package footage_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"
	_ "time/tzdata"

	"github.com/stretchr/testify/require"

	"egolens/shared/footage"
)

func TestKindOf(t *testing.T) {
	for kind, names := range map[footage.Kind][]string{
		footage.Photo: {"a.jpg", "IMG_1.HEIC", `C:\day 1\-é.Png`, "../.hidden/a.jpeg"},
		footage.Video: {"GX010001.MP4", "a.b.mov", "00001.MTS"},
		footage.Other: {".DS_Store", "day/._a.jpg", `day\._a.mp4`, "GX010001.THM", "GL010001.LRV", "jpg", "a.jpg/", ""},
	} {
		for _, name := range names {
			require.Equal(t, kind, footage.KindOf(name), name)
		}
	}
}

func TestCompare(t *testing.T) {
	want := []string{"", "02", "2", "10", "99999999999999999999998", "99999999999999999999999", "a", "B1", "b1", "b2.jpg", "B10", "b10.jpg", "é"}
	got := slices.Clone(want)
	rand.New(rand.NewPCG(1, 2)).Shuffle(len(got), func(i, j int) { got[i], got[j] = got[j], got[i] })
	slices.SortFunc(got, footage.Compare)
	require.Equal(t, want, got)
}

// recordings groups paths, whose captures may be left out.
func recordings(captures map[string]footage.Capture, paths []string) (grouped [][]string) {
	var known []footage.Capture
	for _, path := range paths {
		known = append(known, captures[path])
	}
	for _, recording := range footage.Recordings(paths, known) {
		var names []string
		for _, i := range recording {
			names = append(names, paths[i])
		}
		grouped = append(grouped, names)
	}
	return grouped
}

func TestRecordings(t *testing.T) {
	require.Equal(t, [][]string{
		{"a/GX010007.MP4", "a/gx020007.mp4", "a/GX030007.MP4"},
		{"a/GX010008.MP4"},
		{"a/GX030008.MP4"}, // after a missing chapter
		{"b/GX020008.MP4"},
		{"a/GOPR0009.MP4", "a/GP010009.MP4"},
		{"a/GOPR0009.JPG"},
		{"a/walk.mp4"},
	}, recordings(nil, []string{
		"a/GX030007.MP4", "a/GX010007.MP4", "a/GX010008.MP4", "a/gx020007.mp4", "a/GX030008.MP4", "b/GX020008.MP4",
		"a/GP010009.MP4", "a/GOPR0009.MP4", "a/GOPR0009.JPG", "a/walk.mp4",
	}))
}

func TestChaptersHoweverNamed(t *testing.T) {
	start, numbered := footage.Capture{Recording: "10:00"}, func(n int) footage.Capture { return footage.Capture{Recording: "ride", Chapter: n} }
	captures := map[string]footage.Capture{
		"ride 9.mp4": start, "ride 10.mp4": start, "ride 9 small.mp4": start, "ride 11.mp4": {Recording: "11:00"},
		"uphill.mp4": numbered(1), "downhill.mp4": numbered(2),
	}
	want := [][]string{
		{"GS010042.360", "GS020042.360"},
		{"2025-06-14_09.27.44_GX010093.MP4", "2025-06-14_09.39.02_GX020093.MP4"},
		{"cam1_GX010007.MP4", "cam1_GX020007.MP4"},
		{"cam2_GX010007.MP4", "cam2_GX020007.MP4"},
		{"GX010007 (1).MP4"},
		{"VID_20240416_143628_00_005.insv", "VID_20240416_143628_00_006.insv"},
		{"VID_20240416_143628_10_005.insv", "VID_20240416_143628_10_006.insv"},
		{"VID_20240416_160000_00_007.insv"},
		{"DJI_0001_001.MP4", "DJI_0001_002.MP4"},
		{"DJI_0002.MP4"},
		{"ride 9.mp4", "ride 10.mp4"},
		{"ride 9 small.mp4"},
		{"ride 11.mp4"},
		{"uphill.mp4", "downhill.mp4"},
	}
	paths := slices.Concat(want...)
	slices.Reverse(paths)
	require.ElementsMatch(t, want, recordings(captures, paths))
}

func describe(paths ...string) (texts []string) {
	for _, capture := range footage.NameTimes(paths) {
		layouts := map[footage.Known]string{
			footage.Clock:   "day 2 15:04:05",
			footage.Local:   "2006-01-02 15:04:05.999",
			footage.Instant: "2006-01-02 15:04:05.999 UTC",
			footage.Zoned:   "2006-01-02 15:04:05.999 -07:00",
		}
		texts = append(texts, capture.Time.Format(layouts[capture.Known]))
	}
	return texts
}

func TestNameTimes(t *testing.T) {
	for name, want := range map[string]string{
		"B00000000_21I51Q_20140623_105210E.JPG":           "2014-06-23 10:52:10",
		"IMG_20230428_175217.jpg":                         "2023-04-28 17:52:17",
		"VID20230428175217.mp4":                           "2023-04-28 17:52:17",
		"20160815_070647_000.jpg":                         "2016-08-15 07:06:47",
		"2023_0428_175217_001.MOV":                        "2023-04-28 17:52:17",
		"2023-04-28 17.52.17 (1).jpg":                     "2023-04-28 17:52:17",
		"Photo 2023-04-28 at 5.52.17\u202fPM.png":         "2023-04-28 17:52:17",
		"WhatsApp Image 2023-04-28 at 07.52.17.jpg":       "2023-04-28 07:52:17",
		"PXL_20230428_175217123.MP.jpg":                   "2023-04-28 17:52:17.123 UTC",
		"2023-04-28 at 12.05.00 a.m..png":                 "2023-04-28 00:05:00",
		"2023-04-28 at 12.05.00 PM.png":                   "2023-04-28 12:05:00",
		"2023-04-28_05-52-17-PM_1.mp4":                    "2023-04-28 17:52:17",
		"2023-04-28, 5 52 17 p. m..jpg":                   "2023-04-28 17:52:17",
		"스크린샷 2023-04-28 오후 5.52.17.png":                  "2023-04-28 17:52:17",
		"20230428_055217_amsterdam.jpg":                   "2023-04-28 05:52:17",
		"20230428_055217_pmax.jpg":                        "2023-04-28 05:52:17",
		"2023-04-28_175217.431.jpg":                       "2023-04-28 17:52:17.431",
		"20230428T175217Z.jpg":                            "2023-04-28 17:52:17 UTC",
		"2023-04-28 17.52.17 UTC.mp4":                     "2023-04-28 17:52:17 UTC",
		"GMT20230428-175217_Recording.mp4":                "2023-04-28 17:52:17 UTC",
		"20230428_175217_zoo.jpg":                         "2023-04-28 17:52:17",
		"20230428_175217+0530.jpg":                        "2023-04-28 17:52:17 +05:30",
		"2023-04-28T17-52-17-07-00.mp4":                   "2023-04-28 17:52:17 -07:00",
		"Door - 2023-04-28 - 17.52.17-0700.mp4":           "2023-04-28 17:52:17 -07:00",
		"20230428-175217-0100.jpg":                        "2023-04-28 17:52:17",
		"NO20240315-143022-000123F.mp4":                   "2024-03-15 14:30:22",
		"DJI_20230428175217_0001_D.MP4":                   "2023-04-28 17:52:17",
		"240821_180010_001_FH.MP4":                        "2024-08-21 18:00:10",
		"Axon_Body_3_Video_2024-08-09_1505_X60AA001A.mp4": "2024-08-09 15:05:00",
		"Photo Apr 28 2023, 5 52 17 PM.jpg":               "2023-04-28 17:52:17",
		"2023-04-28 PM 05.52.17.jpg":                      "2023-04-28 17:52:17",
		"photos/073002.jpg":                               "day 1 07:30:02",
		"07-30-02.jpg":                                    "day 1 07:30:02",
		"Narrative/2014/06/23/073002.jpg":                 "2014-06-23 07:30:02",
		`D:\2014-06-23 Monday\photos\073002.jpg`:          "2014-06-23 07:30:02",
		"2020-01-01/2014-06-23/073002.jpg":                "2014-06-23 07:30:02",
		"backup 2020-01-01/study/p1/073002.jpg":           "day 1 07:30:02",
		"run2014062312/073002.jpg":                        "day 1 07:30:02",
		"2014/13/23/073002.jpg":                           "day 1 07:30:02",
		"2014-06-23/IMG_0412.JPG":                         "",
		"IMG-20230428-WA0001.jpg":                         "",
		"IMG_20230428_12345.jpg":                          "",
		"IMG_20230231_120000.jpg":                         "",
		"19700101_000512.jpg":                             "",
		"1682704337123.jpg":                               "",
		"DSC073002.jpg":                                   "",
		"256100.jpg":                                      "",
	} {
		require.Equal(t, []string{want}, describe(name), name)
	}
	require.Equal(t, "Autographer 21I51Q", footage.NameTimes([]string{"b00000000_21i51q_20140623_105210e.jpg"})[0].Camera)
}

func TestBareTimesAreJudgedByTheirFolder(t *testing.T) {
	require.Equal(t, []string{"", "", "", "day 1 00:00:02"}, describe("a/000001.jpg", "a/000002.jpg", "a/000003.jpg", "b/000002.jpg"))
	require.Equal(t, []string{"", ""}, describe("001230.jpg", "001290.jpg"), "one is no time, so both count frames")
	require.Equal(t, []string{"day 1 07:30:00", "day 1 22:00:00"}, describe("073000.jpg", "220000.jpg"))
	require.Equal(t,
		[]string{"day 2 00:00:15", "day 2 01:10:00", "day 1 19:00:00", "day 1 23:59:45"},
		describe("000015.jpg", "011000.jpg", "190000.jpg", "235945.jpg"))
	require.Equal(t,
		[]string{"2014-06-23 00:00:15", "2014-06-23 23:59:45"},
		describe("2014/06/23/000015.jpg", "2014/06/23/235945.jpg"), "a dated folder holds one date")
}

func ExampleCapture_In() {
	london, _ := time.LoadLocation("Europe/London")
	clocksGoForward := time.Date(2026, 3, 28, 0, 0, 0, 0, time.UTC)
	for _, capture := range footage.NameTimes([]string{"235000.jpg", "002000.jpg", "IMG_20260329_030000.jpg", "PXL_20260329_030000000.jpg"}) {
		fmt.Println(capture.In(london, clocksGoForward).Format(time.RFC3339))
	}
	// Output:
	// 2026-03-28T23:50:00Z
	// 2026-03-29T00:20:00Z
	// 2026-03-29T03:00:00+01:00
	// 2026-03-29T04:00:00+01:00
}

func FuzzNames(f *testing.F) {
	f.Add("2014/06/23/073002.jpg", "GX010007.MP4")
	f.Add("IMG_20230428_175217.jpg", "GX020007.MP4")
	f.Fuzz(func(t *testing.T, a, b string) {
		require.Equal(t, footage.Compare(a, b), -footage.Compare(b, a))
		require.Equal(t, a == b, footage.Compare(a, b) == 0)
		require.ElementsMatch(t, []string{a, b}, slices.Concat(recordings(nil, []string{a, b})...))
		require.Empty(t, footage.Links([]string{a}))
		for _, capture := range footage.NameTimes([]string{a, b}) {
			require.Equal(t, capture.Known >= footage.Local, footage.Plausible(capture.Time))
		}
	})
}
