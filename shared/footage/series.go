package footage

import (
	"cmp"
	"slices"
	"time"
)

// Shot is one photo of a series.
type Shot struct {
	// Index is its place among the paths that were given.
	Index int
	// Second is its place on the series' time line. Where nothing says that two
	// photos were taken near each other, theirs are days apart.
	Second float64
}

// Series returns photos in the order in which they were taken, given the path
// and capture of each. Those with only a time of day follow, a folder at a
// time, and those with no time come last.
func Series(paths []string, captures []Capture) []Shot {
	folder := func(s Shot) string {
		name, _ := split(paths[s.Index])
		return name
	}
	// Moments keep their order through a clock change, but do not mix with readings.
	moments := !slices.ContainsFunc(captures, func(c Capture) bool { return c.Known == Local })
	var dated, clocked, timeless []Shot
	for i, capture := range captures {
		switch {
		case capture.Known == Nothing:
			timeless = append(timeless, Shot{Index: i})
		case capture.Known == Clock:
			clocked = append(clocked, Shot{Index: i})
		case moments:
			dated = append(dated, Shot{i, Second(capture.Time)})
		default:
			dated = append(dated, Shot{i, Second(Reading(capture.Time))})
		}
	}
	slices.SortStableFunc(dated, func(a, b Shot) int { return cmp.Compare(a.Second, b.Second) })
	slices.SortStableFunc(clocked, func(a, b Shot) int {
		return cmp.Or(Compare(folder(a), folder(b)), captures[a.Index].Time.Compare(captures[b.Index].Time))
	})

	series := slices.Concat(dated, clocked, timeless)
	var midnight float64
	for i := len(dated); i < len(series); i++ {
		capture := captures[series[i].Index]
		if i > 0 && (capture.Known == Nothing || i == len(dated) || folder(series[i]) != folder(series[i-1])) {
			midnight = series[i-1].Second + 2*day.Seconds()
		}
		series[i].Second = midnight + capture.Time.Sub(time.Time{}).Seconds()
	}
	return series
}

// Reading returns what a clock showed at t, without its zone.
func Reading(t time.Time) time.Time {
	_, offset := t.Zone()
	return t.UTC().Add(time.Duration(offset) * time.Second)
}

// Second returns where a dated photo lies on a series' time line.
func Second(t time.Time) float64 { return float64(t.UnixMilli()) / 1000 }
