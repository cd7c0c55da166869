package labelfile

import (
	"io"
	"strings"
	"testing"
	"time"
	_ "time/tzdata"

	"github.com/stretchr/testify/require"

	"egolens/shared/diary"
)

// The clocks go forward in the middle of this day's first episode.
func TestTables(t *testing.T) {
	madrid, err := time.LoadLocation("Europe/Madrid")
	require.NoError(t, err)
	start := time.Date(2026, 3, 29, 1, 59, 10, 0, madrid).UnixMilli()
	event := func(from, to int64, view diary.Visibility, label diary.Label) diary.Event {
		return diary.Event{Span: diary.Span{Start: start + from*diary.Second, End: start + to*diary.Second}, Visibility: view, Label: label}
	}
	typed := diary.Label{Activity: "=1+1", By: "Ana"}
	days := []Day{{"Ana", "2026-03-29", madrid, []diary.Event{
		event(0, 30, diary.Clear, typed), event(30, 60, diary.Clear, typed),
		event(60, 120, diary.Clear, diary.Label{Activity: "food;tea, hot", Proposed: true, By: "model 3", Confidence: 0.75}),
		event(120, 240, diary.Gap, diary.Label{}), event(240, 285, diary.Dark, diary.Label{}),
	}, nil, nil}}

	for want, write := range map[string]func(io.Writer, []Day) error{
		"\ufeff" + `person,date,start,end,minutes,label,source,by,confidence
Ana,2026-03-29,2026-03-29T01:59:10.000+01:00,2026-03-29T03:00:10.000+02:00,1.000,'=1+1,person,Ana,
Ana,2026-03-29,2026-03-29T03:00:10.000+02:00,2026-03-29T03:01:10.000+02:00,1.000,"food;tea, hot",model,model 3,0.750
`: WriteEpisodes,
		"\ufeff" + `person,date,view,label,minutes,labelled_minutes,proposed_minutes,wear_minutes
Ana,2026-03-29,clear,'=1+1,1.000,1.000,0.000,2.750
Ana,2026-03-29,clear,"food;tea, hot",1.000,0.000,1.000,2.750
Ana,2026-03-29,dark,,0.750,0.000,0.000,2.750
`: func(w io.Writer, days []Day) error { return WriteMinutes(w, days, nil) },
		"\ufeff" + `person,date,start,end,view,seconds,label,source,by,confidence
Ana,2026-03-29,2026-03-29T01:59:00.000+01:00,2026-03-29T03:00:00.000+02:00,clear,50,'=1+1,person,Ana,
Ana,2026-03-29,2026-03-29T03:00:00.000+02:00,2026-03-29T03:01:00.000+02:00,clear,50,"food;tea, hot",model,model 3,0.750
Ana,2026-03-29,2026-03-29T03:01:00.000+02:00,2026-03-29T03:02:00.000+02:00,gap,50,,,,
Ana,2026-03-29,2026-03-29T03:02:00.000+02:00,2026-03-29T03:03:00.000+02:00,gap,60,,,,
Ana,2026-03-29,2026-03-29T03:03:00.000+02:00,2026-03-29T03:04:00.000+02:00,dark,45,,,,
`: func(w io.Writer, days []Day) error { return WriteEpochs(w, days, diary.Minute) },
	} {
		var got strings.Builder
		require.NoError(t, write(&got, days))
		require.Equal(t, want, got.String())
	}
}
