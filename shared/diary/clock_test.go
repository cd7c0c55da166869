package diary

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// Madrid's clocks change at 01:00 UTC on 29 March and 25 October 2026, and New York is then 6 hours behind in summer.
func TestOnClock(t *testing.T) {
	zones := map[int64]*time.Location{}
	for id, name := range []string{"Europe/Madrid", "America/New_York"} {
		zone, err := time.LoadLocation(name)
		require.NoError(t, err)
		zones[int64(id)] = zone
	}
	// event takes minutes from midnight in UTC.
	event := func(start, end int64, activity string, recording int64) Event {
		return Event{Span: mins(start, end), Visibility: Clear, Label: Label{Activity: activity}, Recording: recording}
	}
	for name, c := range map[string]struct {
		date   Date
		events []Event
		want   string
	}{
		"like events are joined, and gaps left out": {
			"2026-01-10",
			[]Event{event(480, 500, "a", 0), event(500, 540, "a", 0), {Span: mins(540, 600), Visibility: Gap}, event(600, 660, "a", 0)},
			"09:00-10:00 a, 11:00-12:00 a",
		},
		"an hour is skipped":  {"2026-03-29", []Event{event(0, 120, "a", 0)}, "01:00-02:00 a, 03:00-04:00 a"},
		"an hour is repeated": {"2026-10-25", []Event{event(-30, 150, "a", 0)}, "01:30-03:00 a, 02:00-03:00 a again, 03:00-03:30 a"},
		"the evening after":   {"2026-10-25", []Event{event(1320, 1380, "a", 0)}, "23:00-24:00 a"},
		"a flight to the west": {
			"2026-07-01",
			[]Event{event(480, 720, "fly", 0), event(960, 1140, "walk", 1)},
			"10:00-14:00 fly, 12:00-14:00 walk again, 14:00-15:00 walk",
		},
	} {
		t.Run(name, func(t *testing.T) {
			midnight := c.date.Midnight().UnixMilli()
			var worn, banded int64
			for i := range c.events {
				c.events[i].Start += midnight
				c.events[i].End += midnight
				if c.events[i].Visibility != Gap {
					worn += c.events[i].Len()
				}
			}
			hhmm := func(reading int64) string { return fmt.Sprintf("%02d:%02d", reading/Hour, reading%Hour/Minute) }
			var parts []string
			for _, band := range OnClock(c.date, c.events, func(id int64) *time.Location { return zones[id] }) {
				require.Equal(t, hhmm(band.Clock.Start), time.UnixMilli(band.Start).In(zones[band.Recording]).Format("15:04"))
				parts = append(parts, hhmm(band.Clock.Start)+"-"+hhmm(band.Clock.End)+" "+band.Activity+map[bool]string{true: " again"}[band.Repeated])
				banded += band.Len()
			}
			require.Equal(t, c.want, strings.Join(parts, ", "))
			require.Equal(t, worn, banded)
		})
	}
}

func TestEventsTooShortToSeeShareABand(t *testing.T) {
	var events []Event
	for start := int64(0); start < Hour; start += 3 * Second {
		events = append(events,
			Event{Span: Span{start, start + Second}, Visibility: Clear, Label: Label{Activity: "short"}},
			Event{Span: Span{start + Second, start + 3*Second}, Visibility: Clear, Label: Label{Activity: "long"}})
	}
	bands := OnClock("1970-01-01", events, func(int64) *time.Location { return time.UTC })
	require.Len(t, bands, 60)
	for _, band := range bands {
		require.Equal(t, "long", band.Activity)
	}
}
