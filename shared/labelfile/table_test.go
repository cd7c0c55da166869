package labelfile_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/shared/labelfile"
)

func TestEveryUsualSpellingOfStartAndEndIsUsed(t *testing.T) {
	for cells, headers := range map[string][]string{
		"90,120": {
			"start,end", "time_start,time_end", "timeStart,timeStop", "t_start,t_end", "tstart,tstop", "Start (s),Stop (s)", "start_secs,end_secs",
			"segment_start,segment_end", "Clip Start Time,Clip End Time", "start in seconds,finish in seconds", "onset,offset", "from,until",
			"t0,t1", "In,Out", "started_at,ended_at", "Begin Time - ss.msec,End Time - ss.msec", "début,fin",
		},
		"90000,120000":          {"start_ms,end_ms", "Begin Time - msec,End Time - msec", "onset [milliseconds],offset [milliseconds]", "startTimeMs,endTimeMs"},
		"1.5,2":                 {"start_min,end_min", "Start (minutes),End (minutes)"},
		"00:01:30.000,00:02:00": {"Begin Time - hh:mm:ss.ms,End Time - hh:mm:ss.ms", "start_min,end_min"},
		"90,30":                 {"onset,duration", "start,length (s)"},
		"90,30000":              {"start,duration_ms"},
	} {
		for _, header := range headers {
			got := mustTell(t, "t.csv", "video,label,"+header+"\na.mp4,eat,"+cells+"\n", labelfile.Options{})
			require.Equal(t, told{rows: "a.mp4 90-120 eat"}, got, header)
		}
	}
}

func TestTimesThatAreNotUsedAreNamed(t *testing.T) {
	for header, want := range map[string]string{
		"start_frame,end_frame":   `"start_frame" counts frames`,
		"first_frame,last_frame":  `"first_frame" counts frames`,
		"cookStart,cookEnd":       `"cookStart" is not known`,
		"start_sample,end_sample": `"start_sample" is not known`,
		"take,time_end":           `only one of the columns start and end, "time_end"`,
		"offset,duration":         `only one of the columns start and end, "offset"`,
	} {
		_, err := tell("t.csv", "path,label,"+header+"\na.mp4,eat,30,59\n", labelfile.Options{})
		require.ErrorContains(t, err, want, header)
	}
	_, err := tell("t.csv", "path,label,start_min,start_sec,end_min,end_sec\na.mp4,eat,1,30,2,0\n", labelfile.Options{})
	require.ErrorContains(t, err, "split over several columns")

	got := mustTell(t, "t.csv", "path,label,start_frame,end_frame,start,end\na.mp4,eat,30,59,5,6\n", labelfile.Options{})
	require.Equal(t, told{"a.mp4 5-6 eat", `took the times from the columns "start" and "end", and not from "start_frame", "end_frame"`}, got)
	require.Contains(t, mustTell(t, "t.csv", "path,label,timestamp\na.mp4,eat,30\n", labelfile.Options{}).notes, `"timestamp" was not used`)
}

func TestOtherColumnsAreNotTakenForTimes(t *testing.T) {
	got := mustTell(t, "t.csv", "path,label,first,last,weekend,duration,end effector,total\na.mp4,eat,Ana,Ruiz,1,180,hand,4\n", labelfile.Options{})
	require.Equal(t, told{rows: "a.mp4 eat"}, got)
}

func TestFramesCountFromZeroAndIncludeTheLast(t *testing.T) {
	got := mustTell(t, "t.csv", "path,label,start_frame,end_frame\na.mp4,eat,30,59\n", labelfile.Options{FrameRate: 30})
	require.Equal(t, "a.mp4 1-2 eat", got.rows)
}

func TestSecondsFollowAPlayersClock(t *testing.T) {
	got := mustTell(t, "t.csv", "path,label,start,end\nlate.mp4,eat,0,5\nlate.mp4,walk,5,13\nlate.mp4,dark,0,3\n", labelfile.Options{})
	require.Equal(t, "late.mp4 0-2 eat, late.mp4 2-10 walk, row 4: it ends at 3 s, but the picture of late.mp4 begins at 3 s; mend the times", got.rows)
}
