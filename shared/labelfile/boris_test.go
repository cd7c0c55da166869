package labelfile_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/shared/labelfile"
)

// The columns are those of BORIS's export_events.py and export_observation.py, and of the exports among its tests.
// Each observation plays a.mp4, which lasts 180 s, and then b.mp4.
const (
	borisAggregated = `Observation id,Observation date,Description,Observation type,Source,Time offset (s),Coding duration,Media duration (s),FPS (frame/s),Subject,Observation duration by subject by observation,Behavior,Behavioral category,Behavior type,Start (s),Stop (s),Duration (s),Media file name,Image index start,Image index stop,Image file path start,Image file path stop,Comment start,Comment stop
one,2026-03-01 10:00:00,,Media file,player #1:C:/v/a.mp4;C:/v/b.mp4|player #2:C:/v/side.mp4,-10,540.000,180.000;360.000|540.000,30.000;25.000|25.000,p1,40,eat,Not defined,STATE,-8.500,2.000,10.500,C:/v/a.mp4,NA,NA,NA,NA,1 spoon,
one,2026-03-01 10:00:00,,Media file,player #1:C:/v/a.mp4;C:/v/b.mp4|player #2:C:/v/side.mp4,-10,540.000,180.000;360.000|540.000,30.000;25.000|25.000,p1,40,sip,Not defined,POINT,5.000,5.000,NA,C:/v/a.mp4,NA,NA,NA,NA,,
one,2026-03-01 10:00:00,,Media file,player #1:C:/v/a.mp4;C:/v/b.mp4|player #2:C:/v/side.mp4,-10,540.000,180.000;360.000|540.000,30.000;25.000|25.000,p1,40,walk,Not defined,STATE,160.000,190.000,30.000,C:/v/a.mp4,NA,NA,NA,NA,,
`
	borisOldAggregated = `Observation id;Observation date;Description;Media file;Total length;FPS;Subject;Behavior;Behavioral category;Modifiers;Behavior type;Start (s);Stop (s);Duration (s);Comment start;Comment stop
one;2026-03-01 10:00:00;;a.mp4;540.000;30.0;p1;eat;;;STATE;1.500;12.000;10.500;;
one;2026-03-01 10:00:00;;a.mp4;540.000;30.0;p1;walk;;;STATE;170.000;200.000;30.000;;
one;2026-03-01 10:00:00;;b.mp4;540.000;25.0;p1;sip;;;POINT;300.000;300.000;NA;;
`
	borisTabular = `Observation id,one,,,,,,,
,,,,,,,,
Media file(s),,,,,,,,
Player #1,a.mp4,,,,,,,
Player #1,b.mp4,,,,,,,
Time offset (s),100.0,,,,,,,
,,,,,,,,
Time,Media file path,Total length,FPS,Subject,Behavior,Behavioral category,Comment,Status
101.500,a.mp4,540.000,30.0,p1,eat,,,START
105.000,a.mp4,540.000,30.0,p1,sip,,,POINT
112.000,a.mp4,540.000,30.0,p1,eat,,,STOP
270.000,a.mp4,540.000,30.0,p1,walk,,,START
300.000,b.mp4,540.000,25.0,p1,walk,,,STOP
`
)

func TestEveryExportOfBORISGivesTheSameRows(t *testing.T) {
	for _, text := range []string{borisAggregated, borisOldAggregated, borisTabular} {
		got := mustTell(t, "events.csv", text, labelfile.Options{})
		require.Equal(t, "a.mp4 1.5-12 eat, a.mp4 170-180 walk, b.mp4 0-20 walk", got.rows, text)
		require.Regexp(t, `^left out point events, which have no length: row \d+$`, got.notes)
	}
}

func TestBORISPairsEachSubjectsOwnStartAndStop(t *testing.T) {
	got := mustTell(t, "events.csv", `Observation id,Subject,Behavior,Behavior type,Time,Media file name
one,p1,eat,START,1.000,a.mp4
one,p2,eat,START,2.000,a.mp4
one,p1,eat,STOP,3.000,a.mp4
two,p2,eat,START,4.000,b.mp4
one,p2,eat,STOP,5.000,a.mp4
live,p1,eat,START,1.000,NA
live,p1,eat,STOP,2.000,NA
`, labelfile.Options{})
	require.Regexp(t, `^a.mp4 1-3 eat, a.mp4 2-5 eat, row 5: it starts a state that never stops.*, row 7: its observation has no video`, got.rows)
}

func TestBORISRefusesAPlaylistThatItCannotKnow(t *testing.T) {
	got := mustTell(t, "events.csv", strings.ReplaceAll(borisOldAggregated, "a.mp4", "b.mp4"), labelfile.Options{})
	require.Contains(t, got.rows, "row 2: its observation lasts 540 s, but the videos that the file names last 360.0 s")
}
