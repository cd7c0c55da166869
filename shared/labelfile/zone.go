package labelfile

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"egolens/shared/footage"
	"egolens/shared/table"
)

// zoneNames are the names of a column that gives the zone of each row's clock times.
var zoneNames = []string{"timezone", "tz", "timezonename", "tzname", "tzid", "utcoffset", "gmtoffset", "tzoffset", "timezoneoffset"}

var offsetPattern = regexp.MustCompile(`(?i)^(?:z|utc|gmt|(?:utc|gmt)? ?([-+]?)(0?\d|1[0-4])(?::?([0-5]\d))?)$`)

// zone is what a cell in such a column says.
type zone struct {
	location *time.Location
	// named says that its offset may depend on the date.
	named bool
	err   error
}

// readZone reads an IANA name, or an offset such as +01:00 or UTC-5.
func readZone(cell string) zone {
	if m := offsetPattern.FindStringSubmatch(cell); m != nil {
		hours, _ := strconv.Atoi(m[2])
		minutes, _ := strconv.Atoi(m[3])
		seconds := 3600*hours + 60*minutes
		if m[1] == "-" {
			seconds = -seconds
		}
		return zone{location: time.FixedZone("", seconds)}
	}
	if cell == "" || strings.EqualFold(cell, "local") {
		return zone{}
	}
	location, err := time.LoadLocation(cell)
	if err != nil {
		return zone{err: fmt.Errorf("%q is not a time zone; write a name such as Europe/Madrid, or an offset such as +01:00", cell)}
	}
	return zone{location: location, named: true}
}

// of puts a clock time in the zone, unless it has its own offset. A named zone leaves one without a date as it is.
func (z zone) of(m table.Timestamp) table.Timestamp {
	if z.location != nil && !m.Zoned && (m.Dated || !z.named) {
		m.Time, m.Zoned = footage.Capture{Known: footage.Local, Time: m.Time}.In(z.location, time.Time{}), true
	}
	return m
}
