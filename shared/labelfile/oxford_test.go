package labelfile_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/shared/diary"
	"egolens/shared/labelfile"
)

// The browser adds the last digits of a photo's number to its time, as milliseconds.
const oxfordTable = `startTime,endTime,duration,annotation
2026-03-01T07:00:00.000Z,2026-03-01T07:00:00.000Z,0,one photo
2026-03-01T07:00:30.001Z,2026-03-01T07:01:00.002Z,30.001,undefined
2026-03-01T07:01:30.003Z,2026-03-01T07:02:00.004Z,30.001,food;tea, "hot"
`

func TestReadOxford(t *testing.T) {
	older := "startTime, endTime, annotation\n" + strings.NewReplacer(",0,", ",", ",30.001,", ",").Replace(oxfordTable[strings.Index(oxfordTable, "\n")+1:])
	quoted := strings.Replace(oxfordTable, `food;tea, "hot"`, `"food;tea, ""hot"""`, 1)
	widened := "note," + strings.ReplaceAll(strings.TrimSpace(quoted), "\n", "\nx,")
	for _, text := range []string{oxfordTable, older, quoted, widened} {
		labels, said := place(t, anasDiary(), text)
		require.Equal(t, `0-30 one photo, 90-150 food;tea, "hot"`, labels, text)
		require.Equal(t, "1 of the rows: they have no label", said)
	}
}

func TestOxfordRowsThatShareAPhotoEndBeforeIt(t *testing.T) {
	labels, said := place(t, anasDiary(), `startTime,endTime,duration,annotation
2026-03-01T07:00:00.000Z,2026-03-01T07:01:00.000Z,60,eat
2026-03-01T07:01:00.000Z,2026-03-01T07:01:30.000Z,30,walk
`)
	require.Equal(t, []string{"0-60 eat, 60-90 walk", ""}, []string{labels, said})
}

func TestWriteOxford(t *testing.T) {
	event := func(from, to int, recording int64, activity string) diary.Event {
		return diary.Event{Span: diary.Span{Start: after(from), End: after(to)}, Recording: recording, Label: diary.Label{Activity: activity}}
	}
	var text strings.Builder
	require.NoError(t, labelfile.WriteOxford(&text, []labelfile.Day{{
		Photos: map[int64][]int64{1: {after(0), after(30), after(60), after(90), after(120), after(150)}},
		Events: []diary.Event{
			event(0, 30, 1, "=1+1"), event(30, 90, 1, ""), event(90, 120, 1, `tea, "hot"`), event(120, 180, 1, `tea, "hot"`),
			event(180, 600, 0, ""), event(600, 610, 2, "walk"), event(610, 780, 2, ""),
		},
	}}))
	require.Equal(t, `startTime,endTime,duration,annotation
2026-03-01T07:00:00.000Z,2026-03-01T07:00:00.000Z,0,'=1+1
2026-03-01T07:00:30.000Z,2026-03-01T07:01:00.000Z,30,undefined
2026-03-01T07:01:30.000Z,2026-03-01T07:02:30.000Z,60,tea﹐ ＂hot＂
2026-03-01T07:10:00.000Z,2026-03-01T07:10:10.000Z,10,walk
`, text.String())

	labels, _ := place(t, anasDiary(), text.String())
	require.Equal(t, `0-30 =1+1, 90-180 tea, "hot", 600-610 walk`, labels)
}
