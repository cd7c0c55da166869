package footage

import (
	"cmp"
	"strings"
	"time"
)

// Known says how much of a capture time a file tells.
type Known int

// What can be known, from least to most.
const (
	// Nothing is known. A file's modification time is never used: copying changes it.
	Nothing Known = iota
	// Clock is a time of day with no date.
	Clock
	// Local is a date and a time on the camera's clock, in an unknown zone.
	Local
	// Instant is a moment in UTC; the camera's own zone is unknown.
	Instant
	// Zoned is a moment together with the camera's offset from UTC.
	Zoned
)

// Capture is when a photo was taken or a video began.
type Capture struct {
	Known Known
	// Time is in UTC, except that a Zoned one has the camera's offset. Clock and
	// Local times are thus readings, not moments. A Clock time lies on the zero
	// Time's day, or on the next if the day has run past midnight.
	Time time.Time
	// Camera tells one camera from another, as far as the file does: its make,
	// model and serial number.
	Camera string

	// Speed is the seconds on the clock for each second that a video plays, if
	// it is a time-lapse or in slow motion, and otherwise 0.
	Speed float64 `json:",omitzero"`
	// Lapse marks a time-lapse whose speed is not recorded.
	Lapse bool `json:",omitzero"`
	// Recording is the same for the chapters of one video, where their metadata
	// shows that. Chapter counts them from 1, or is 0 if they are not numbered.
	Recording string `json:",omitzero"`
	Chapter   int    `json:",omitzero"`
	// Turn is the degrees clockwise by which a photo must be turned, where only a sidecar says so.
	Turn int `json:",omitzero"`
}

// Or completes what a file's metadata tells with what its name does. A dated
// name is better than a bare moment in UTC, which may be that of an upload.
func (c Capture) Or(named Capture) Capture {
	if c.Known < Local || c.Known == Instant && named.Known >= Local {
		c.Known, c.Time = named.Known, named.Time
	}
	c.Camera = cmp.Or(c.Camera, named.Camera)
	return c
}

// OnClock returns how long it took to record what plays for some time.
func (c Capture) OnClock(playing time.Duration) time.Duration {
	return time.Duration(float64(playing) * cmp.Or(c.Speed, 1)).Round(time.Millisecond)
}

// In returns the moment, given the zone that the camera's clock was set to and,
// for a Clock time, the date on which the day began.
func (c Capture) In(zone *time.Location, date time.Time) time.Time {
	if c.Known >= Instant {
		return c.Time.In(zone)
	}
	year, month, day := c.Time.Date()
	if c.Known == Clock {
		year, month, day = date.Year(), date.Month(), date.Day()+day-1
	}
	return time.Date(year, month, day, c.Time.Hour(), c.Time.Minute(), c.Time.Second(), c.Time.Nanosecond(), zone)
}

// Plausible reports whether a camera whose clock was set could have given this
// date. Those without one write 1904, 1970 or 1980.
func Plausible(date time.Time) bool { return date.Year() >= 1990 && date.Year() < 2100 }

// ParseTime reads a date and a time as ISO 8601, EXIF or a careless camera writes them,
// with or without a fraction and a zone. Unless it is Plausible, Nothing is known.
func ParseTime(text string) Capture {
	for _, layout := range []string{"2006-01-02T15:04:05", time.DateTime, "2006:01:02 15:04:05", "2006/01/02 15:04:05", "2006:01:02 3:04:05 PM"} {
		for _, zone := range []struct {
			layout string
			known  Known
		}{{"", Local}, {"Z", Instant}, {"-07:00", Zoned}, {"-0700", Zoned}} {
			if taken, ok := parseDate(layout+zone.layout, strings.TrimSpace(text)); ok {
				return Capture{Known: zone.known, Time: taken}
			}
		}
	}
	return Capture{}
}

// parseDate reads a date, in UTC unless it has a zone, and reports whether it is Plausible.
func parseDate(layout, text string) (time.Time, bool) {
	date, err := time.ParseInLocation(layout, text, time.UTC)
	return date, err == nil && Plausible(date)
}

// CameraName joins what a file tells of its camera, for Capture.Camera.
func CameraName(parts ...string) string {
	return strings.Join(strings.Fields(strings.Join(parts, " ")), " ")
}
