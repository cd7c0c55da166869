package labelfile_test

import (
	"fmt"
	"strings"
	"testing"
	"time"
	_ "time/tzdata"

	"github.com/stretchr/testify/require"

	"egolens/shared/diary"
	"egolens/shared/footage"
	"egolens/shared/labelfile"
)

// eight is when Ana's diary begins. Her zone is an hour ahead of UTC.
var eight = time.Date(2026, 3, 1, 8, 0, 0, 0, time.FixedZone("", 3600))

func after(seconds int) int64 { return eight.UnixMilli() + int64(seconds)*diary.Second }

// anasDiary has six photos, 30 s apart, and from 600 s a video of 180 s.
func anasDiary() labelfile.Diary {
	var photos []labelfile.Original
	for i := range 6 {
		photos = append(photos, labelfile.Original{
			Span:      diary.Span{Start: after(30 * i), End: after(30 * i)},
			Locations: []labelfile.Location{{Folder: "/study/ana/monday/DCIM", Name: fmt.Sprintf("IMG_%d.JPG", i)}},
			Capture:   footage.Capture{Known: footage.Zoned, Time: eight.Add(time.Duration(i) * 30 * time.Second)},
		})
	}
	video := labelfile.Original{
		Span: diary.Span{Start: after(600), End: after(780)}, Locations: []labelfile.Location{{Folder: "/study/ana", Name: "a.mp4"}},
		Video: func() labelfile.Video { return videos["a"] },
	}
	return labelfile.Diary{Person: "Ana", Recordings: []labelfile.Recording{
		{Span: diary.Span{Start: after(0), End: after(180)}, Zone: eight.Location(), Originals: func() []labelfile.Original { return photos }},
		{Span: video.Span, Zone: eight.Location(), Originals: func() []labelfile.Original { return []labelfile.Original{video} }},
	}}
}

// place returns the labels as "start-end label", in seconds from eight, and all that was said.
func place(t *testing.T, d labelfile.Diary, text string) (labels, said string) {
	t.Helper()
	placed, err := labelfile.Place("t.csv", strings.NewReader(text), labelfile.Options{}, d)
	require.NoError(t, err, text)
	var parts []string
	for _, label := range placed.Labels {
		parts = append(parts, fmt.Sprintf("%g-%g %s", float64(label.Start-after(0))/1000, float64(label.End-after(0))/1000, label.Value))
	}
	return strings.Join(parts, ", "), strings.Join(append(placed.Skipped, placed.Notes...), "\n")
}

func TestARowMustFitItsPathAndPerson(t *testing.T) {
	const times = ",08:00:30,08:01:00,"
	for _, c := range []struct{ rows, labels, said string }{
		{"monday,mine" + times, "30-90 mine", ""},
		{`ANA\Monday\dcim,mine` + times + "ana", "30-90 mine", ""},
		{`D:\Pictures\monday,mine` + times, "30-90 mine", ""},
		{"p1/monday,mine" + times + "Ana", "30-90 mine", ""},
		{"monday,mine,,,", "0-180 mine", ""},
		{"monday/DCIM/img_5.jpg,mine,,,", "150-180 mine", ""},
		{"a.mp4,mine,1,2,\na.mp4,Mine.,2,3,", "601-603 mine", ""},
		{"ana/a.mp4,mine,1,2.5,", "601-602.5 mine", ""},

		{"tuesday,other" + times, "", "row 2: no photos of the Library are known to come from tuesday"},
		{"tuesday,other" + times + "Ana", "", "row 2: no photos"},
		{"bob/monday,other" + times, "", "row 2: it names bob/monday, and the Library's monday came from /study/ana"},
		{"/study/bob/monday,other" + times, "", "row 2: it names /study/bob/monday"},
		{"bob/a.mp4,other,1,2,", "", "row 2: it names bob/a.mp4"},
		{"bob/IMG_1.JPG,other,,,", "", "row 2: it names bob/IMG_1.JPG"},
		{"monday,other" + times + "Bob", "", "1 of the rows: they are about other people than Ana (Bob)"},
		{"a.mp4,other,1,2,Bob", "", "(Bob)"},
		{",other" + times + "Bob", "", "(Bob)"},
		{"monday,other" + times + "Bob\nmonday,other,08:02,08:03,", "", "row 3: its person is empty"},
		{"tuesday,other" + times + "\n,other,08:02,08:03,", "", "row 3: it has no path"},
		{"a.mp4,long,1,190,", "", "a.mp4 lasts 180.0 s"},

		{"C:/ana/monday,mine" + times + "\nC:/bob/monday,other" + times, "30-90 mine", "row 3: it names C:/bob/monday, but the Library's monday may be C:/ana/monday"},
		{"C:/p1/a.mp4,other,1,2,\nC:/p2/a.mp4,other,1,2,", "", "keep only your own rows"},
		{"a.mp4,under,1,9,\na.mp4,over,2,3,", "601-609 under, 602-603 over", "labels overlap in 1 of"},
	} {
		labels, said := place(t, anasDiary(), "path,label,start,end,person\n"+c.rows+"\n")
		require.Equal(t, c.labels, labels, c.rows)
		require.Contains(t, said, c.said, c.rows)
		require.Equal(t, c.said == "", said == "", said)
	}
}

func TestFootageDecidesWhereANameCannot(t *testing.T) {
	unnamed := anasDiary()
	unnamed.Person, unnamed.Unnamed = "owner", true
	for rows, want := range map[string]string{
		"a.mp4,mine,1,2,p1\nb.mp4,other,1,2,p2":  "601-602 mine",
		"a.mp4,other,1,2,p1\na.mp4,other,3,4,p2": "",
		",other,08:00,08:01,p1":                  "",
	} {
		labels, said := place(t, unnamed, "path,label,start,end,person\n"+rows)
		require.Equal(t, want, labels, rows)
		require.NotEmpty(t, said)
	}
	// BORIS's subject is whoever was watched.
	labels, _ := place(t, anasDiary(), borisAggregated)
	require.Equal(t, "601.5-612 eat, 770-780 walk", labels)
}

func TestClockTimesInEveryForm(t *testing.T) {
	for _, text := range []string{
		"start,end,label\n08:01,08:02,walk",
		"start_time,end_time,annotation\n08:01,08:02,walk",
		"start_utc,end_utc,label\n07:01,07:02,walk",
		"date,start,duration (min),label\n2026-03-01,8:01 am,1,walk",
		"Start date,Start time,End date,End time,label\n2026-03-01,08:01,2026-03-01,08:02,walk",
		"time_start,time_end,label\n08:01,2026-03-01 08:02,walk",
	} {
		labels, said := place(t, anasDiary(), text)
		require.Equal(t, []string{"60-120 walk", ""}, []string{labels, said}, text)
	}
	for text, want := range map[string]string{
		"start,duration,label\n08:01,1,walk":                "unit of its duration",
		"start_ms,end_ms,label\n80100,80200,walk":           "is a time in a video",
		"date,start,end,label\n1/3/26,08:01,08:02,walk":     "four-digit year",
		"date,start,end,label\n0026-03-01,08:01,08:02,walk": "in the year 26",
		"date,start,end,label\n2026-03-02,08:01,08:02,walk": "no footage at that time",
	} {
		labels, said := place(t, anasDiary(), text)
		require.Empty(t, labels, text)
		require.Contains(t, said, want, text)
	}
}

func TestRowsThatNameTheirFirstAndLastPhoto(t *testing.T) {
	for _, text := range []string{
		"first,last,label,confidence,path\nmonday/DCIM/IMG_1.JPG,monday/DCIM/IMG_3.JPG,walk,0.9,monday/DCIM\n",
		"Observation id,Behavior,Behavior type,Start (s),Stop (s),Image file path start,Image file path stop\none,walk,STATE,NA,NA,C:/x/DCIM/IMG_1.JPG,C:/x/DCIM/IMG_3.JPG\n",
	} {
		labels, said := place(t, anasDiary(), text)
		require.Equal(t, []string{"30-120 walk", ""}, []string{labels, said}, text)
	}
}

func TestATimeLapsesSecondsArePlayingTime(t *testing.T) {
	d := anasDiary()
	video := d.Recordings[1].Originals()[0]
	video.Video = func() labelfile.Video { return labelfile.Video{Name: "a.mp4", Duration: 6, Lead: 1} }
	d.Recordings[1].Originals = func() []labelfile.Original { return []labelfile.Original{video} }
	labels, _ := place(t, d, "path,label,start,end\na.mp4,walk,2,3\n")
	require.Equal(t, "630-660 walk", labels)
	require.InDelta(t, 3, video.PlayerTime(after(660)), 0)
}

// BenchmarkPlace labels a season of photos, which are named by their time of day, one a row.
func BenchmarkPlace(b *testing.B) {
	var d labelfile.Diary
	var text strings.Builder
	text.WriteString("path,label\n")
	for day := range 100 {
		var photos []labelfile.Original
		for i := range 1000 {
			at, place := after(86400*day+30*i), labelfile.Location{Folder: fmt.Sprint("/archive/day", day), Name: fmt.Sprint(i, ".jpg")}
			photos = append(photos, labelfile.Original{Span: diary.Span{Start: at, End: at}, Locations: []labelfile.Location{place}})
			fmt.Fprintf(&text, "%s/%s,activity %d\n", place.Folder, place.Name, i/50)
		}
		d.Recordings = append(d.Recordings, labelfile.Recording{
			Span: diary.Span{Start: photos[0].Start, End: after(86400*day + 30_000)}, Zone: time.UTC, Originals: func() []labelfile.Original { return photos },
		})
	}
	for b.Loop() {
		placed, err := labelfile.Place("t.csv", strings.NewReader(text.String()), labelfile.Options{}, d)
		require.NoError(b, err)
		require.Equal(b, 100_000, placed.Rows)
	}
}

func TestPeopleAreFoundUnderAnyUsualHeading(t *testing.T) {
	rows := func(first, second, third string) string {
		return ",start,end,label\n" + first + ",08:00,08:01,tv\n" + second + ",08:01,08:02,gym\n" + third + ",08:02,08:03,tv\n"
	}
	for _, heading := range []string{"pid", "ID", "Study ID", "name", "patient", "Participant ID", "Subject No."} {
		labels, said := place(t, anasDiary(), heading+rows("ana", "bob", "bob"))
		require.Equal(t, "0-60 tv", labels, heading)
		require.Contains(t, said, "other people than Ana (bob)", heading)

		labels, said = place(t, anasDiary(), heading+rows("7", "8", "8"))
		require.Empty(t, labels, heading)
		require.Contains(t, said, "--person", heading)
	}
	for _, text := range []string{"id" + rows("1", "2", "3"), "name" + rows("News", "Weights", "News"), "Study ID" + rows("S1", "S1", "S1")} {
		labels, _ := place(t, anasDiary(), text)
		require.Equal(t, "0-60 tv, 60-120 gym, 120-180 tv", labels, text)
	}
}

func TestAColumnGivesTheTimeZone(t *testing.T) {
	for _, row := range []string{
		"2026-03-01 07:00,2026-03-01 07:01,UTC", "07:00,07:01,Z", "02:00,02:01,America/New_York", "12:30,12:31,+05:30", "02:00,02:01,UTC-5",
		"08:00,08:01,", "2026-03-01T08:00+01:00,2026-03-01T08:01+01:00,Asia/Tokyo",
	} {
		for _, heading := range []string{"timezone", "Time Zone", "utc_offset"} {
			labels, said := place(t, anasDiary(), "start,end,"+heading+",label\n"+row+",tv\n")
			require.Equal(t, [2]string{"0-60 tv", ""}, [2]string{labels, said}, row)
		}
	}
	labels, said := place(t, anasDiary(), "start,duration (min),tz,label\n07:00,1,UTC,tv\n08:01,1,Mars,gym\n")
	require.Equal(t, "0-60 tv", labels)
	require.Contains(t, said, `row 3: "Mars" is not a time zone`)
}

func TestLabelsTakeTheDiarysSpelling(t *testing.T) {
	d := anasDiary()
	d.Activities = []string{"food", "travel;walking", "tv", "TV"}
	for label, want := range map[string]string{
		"Food": "food", "Travel; Walking": "travel;walking", "FOOD;Snack": "food;Snack", "Walking": "Walking", "TV": "TV", "Tv": "tv",
	} {
		labels, _ := place(t, d, "start,end,label\n08:00,08:01,"+label+"\n")
		require.Equal(t, "0-60 "+want, labels)
	}
}
