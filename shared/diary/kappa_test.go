package diary

import (
	_ "embed"
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/require"
)

// kappaReference was written by testdata/kappa.py.
//
//go:embed testdata/kappa.json
var kappaReference []byte

func TestKappaIsScikitLearns(t *testing.T) {
	var want struct {
		Days       [][2]string
		Kappa      float64
		Interval   []float64
		Activities []float64
	}
	require.NoError(t, json.Unmarshal(kappaReference, &want))
	events := func(letters string) (events []Event) {
		for i, letter := range letters {
			if letter != ' ' {
				events = append(events, Event{Span: Span{int64(i) * Second, int64(i+1) * Second}, Label: Label{Activity: string(letter)}})
			}
		}
		return events
	}
	var days []Overlap
	for _, day := range want.Days {
		days = append(days, NewOverlap(events(day[0]), events(day[1])))
	}

	got := Reliable(days)
	require.InDelta(t, want.Kappa, *got.Kappa, 1e-12)
	require.InDeltaSlice(t, want.Interval, got.Interval[:], 0.015, "two bootstraps differ by chance")
	for i, activity := range got.Activities {
		require.InDelta(t, want.Activities[i], *activity.Kappa, 1e-12, activity.Activity)
	}
	require.Nil(t, Reliable([]Overlap{NewOverlap(events("aaa"), events("aaa"))}).Kappa)
	require.Nil(t, Reliable([]Overlap{NewOverlap(events("aab"), events("abb"))}).Interval)
}
