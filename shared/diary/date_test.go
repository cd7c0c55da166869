package diary

import (
	"testing"
	"time"
	_ "time/tzdata"

	"github.com/stretchr/testify/require"
)

func TestDaysOfClockChanges(t *testing.T) {
	for _, c := range []struct {
		zone  string
		date  Date
		start string
		hours int64
	}{
		{"Europe/Madrid", "2026-03-29", "2026-03-28T23:00:00Z", 23},
		{"Europe/Madrid", "2026-10-25", "2026-10-24T22:00:00Z", 25},
		{"America/Santiago", "2025-09-07", "2025-09-07T04:00:00Z", 23}, // it has no midnight
		{"America/Santiago", "2025-09-06", "2025-09-06T04:00:00Z", 24},
	} {
		zone, err := time.LoadLocation(c.zone)
		require.NoError(t, err)
		span := c.date.In(zone)
		require.Equal(t, c.start, time.UnixMilli(span.Start).UTC().Format(time.RFC3339))
		require.Equal(t, c.hours*Hour, span.Len())
		require.Equal(t, c.date, DateAt(span.End-1, zone))
	}
}

func TestADateNeedsItsWholeYear(t *testing.T) {
	require.NoError(t, Date("1970-01-01").Validate())
	require.ErrorContains(t, Date("0026-03-01").Validate(), "in the year 26")
	require.ErrorContains(t, Date("6202-03-01").Validate(), "in the year 6202")
	require.ErrorContains(t, Date("26-03-01").Validate(), "is not a date")
	require.NoError(t, Date("0026-03-01").ValidateForm())
}

func TestWeeksRunFromMonday(t *testing.T) {
	walk := []Event{{Span: Span{0, Hour}, Visibility: Clear, Label: Label{Activity: "walk"}}}
	weeks := WeekBudgets([]Budget{DayBudget("2026-02-28", walk), DayBudget("2026-03-01", walk), DayBudget("2026-03-02", walk)})
	require.Equal(t, []Budget{
		{Date: "2026-02-23", Days: 2, Wear: 120, Activities: []Amount{{Activity: "walk", Labelled: 120}}},
		{Date: "2026-03-02", Days: 1, Wear: 60, Activities: []Amount{{Activity: "walk", Labelled: 60}}},
	}, weeks)
}
