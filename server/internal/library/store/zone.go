package store

import (
	"cmp"
	"os"
	"strings"
	"sync"
	"time"
	_ "time/tzdata" // containers often have no zone files

	"egolens/server/internal/library/fault"
)

const offsetLayout = "-07:00"

// zones saves reading a zone's file for every recording.
var zones sync.Map

// LoadZone returns the zone of an IANA name or an offset such as +01:00, or for
// an empty name this machine's. Its String is a name that LoadZone takes.
func LoadZone(name string) (*time.Location, error) {
	if name == "" || name == "Local" {
		return localZone(), nil
	}
	if zone, ok := zones.Load(name); ok {
		return zone.(*time.Location), nil
	}
	if at, err := time.Parse(offsetLayout, name); err == nil {
		return OffsetZone(at), nil
	}
	zone, err := time.LoadLocation(name)
	if err != nil {
		return nil, fault.Invalid.Errorf("%q is not a time zone; use a name such as Europe/Madrid, or an offset such as +01:00", name)
	}
	zones.Store(name, zone)
	return zone, nil
}

// OffsetZone returns the zone that always has this time's offset from UTC.
func OffsetZone(at time.Time) *time.Location {
	_, offset := at.Zone()
	return time.FixedZone(at.Format(offsetLayout), offset)
}

// ShiftIn returns the milliseconds to add to a clock's reading, taken as UTC,
// for the time at which clocks in a zone show it.
func ShiftIn(zone *time.Location, clock time.Time) int64 {
	return time.Date(clock.Year(), clock.Month(), clock.Day(), clock.Hour(), clock.Minute(), clock.Second(), clock.Nanosecond(), zone).
		Sub(clock).Milliseconds()
}

// localZone finds this machine's zone by name, which package time does not give.
func localZone() *time.Location {
	link, _ := os.Readlink("/etc/localtime")
	name := strings.TrimPrefix(cmp.Or(os.Getenv("TZ"), link), ":")
	if _, after, found := strings.Cut(name, "zoneinfo/"); found {
		name = after
	}
	if zone, err := time.LoadLocation(name); err == nil && name != "" && name != "Local" {
		return zone
	}
	return OffsetZone(time.Now())
}
