package labelfile

import (
	"slices"
	"strings"
	"unicode"

	"egolens/shared/table"
)

// role is what a column says of a row's time.
type role int

const (
	noRole role = iota
	startRole
	endRole
	durationRole
)

// timeName is what the name of a column of times says.
type timeName struct {
	role role
	// unit is the seconds that a plain number counts, or 0 if the name gives none.
	unit float64
	// frames says that it counts frames, date that it may hold only a date, and utc that it is in UTC.
	frames, date, utc bool
}

// timeWords are the words that such a name is made of, in any order, as table.Fold writes them.
var timeWords = []struct {
	timeName
	words string
}{
	{timeName{role: startRole}, "start started starting begin beginning onset from first tstart tbegin startt beginn anfang debut début inicio início inizio"},
	{timeName{role: endRole}, "end ended ending stop stopped finish finished offset to until last tend tstop endt ende fin fim fine"},
	{timeName{role: durationRole}, "duration dur length"},
	{timeName{unit: 1}, "s sec secs second seconds ssms ssmsec"},
	{timeName{unit: 1e-3}, "ms msec msecs millis millisecond milliseconds"},
	{timeName{unit: 1e-6}, "us µs μs usec microseconds"},
	{timeName{unit: 60}, "min mins minute minutes"},
	{timeName{unit: 3600}, "h hr hrs hour hours"},
	{timeName{frames: true}, "frame frames f fr"},
	{timeName{date: true}, "date day"},
	{timeName{utc: true}, "utc gmt"},
	{timeName{}, "time timestamp ts timecode datetime clock local at in of point pos position number no index idx hhmm hhmmss hhmmssms mmss hms " +
		"clip segment event episode action activity bout interval video label annotation"},
}

// timePairs name a start and an end only when a table has both.
var timePairs = [][2]string{
	{"t0", "t1"}, {"t1", "t2"}, {"tmin", "tmax"}, {"in", "out"}, {"inpoint", "outpoint"}, {"timein", "timeout"}, {"intime", "outtime"},
}

// parseTimeName reads a name such as "time_start" or "Begin Time (ms)". Unless
// it knows every word, the result has no role.
func parseTimeName(name string) timeName {
	const longest = 48 // it bounds the search
	if folded := table.Fold(name); len(folded) <= longest {
		if parsed, ok := (timeName{}).with(folded, 0); ok {
			return parsed
		}
	}
	return timeName{}
}

// with adds the meaning of some words without spaces between them to that of the words before.
func (n timeName) with(rest string, before int) (timeName, bool) {
	const mostWords = 5
	if rest == "" || before == mostWords {
		return n, rest == ""
	}
	for _, entry := range timeWords {
		if entry.role != noRole && n.role != noRole || entry.unit != 0 && n.unit != 0 {
			continue
		}
		for word := range strings.FieldsSeq(entry.words) {
			if after, found := strings.CutPrefix(rest, word); found {
				joined := timeName{n.role + entry.role, n.unit + entry.unit, n.frames || entry.frames, n.date || entry.date, n.utc || entry.utc}
				if whole, ok := joined.with(after, before+1); ok {
					return whole, true
				}
			}
		}
	}
	return n, false
}

// mentionsStartOrEnd reports whether one of a name's words, in any usual way of
// joining them, speaks of a start or an end.
func mentionsStartOrEnd(name string) bool {
	var spaced []rune
	previous := ' '
	for _, letter := range name {
		if unicode.IsUpper(letter) && unicode.IsLower(previous) {
			spaced = append(spaced, ' ')
		}
		spaced, previous = append(spaced, unicode.ToLower(letter)), letter
	}
	return slices.ContainsFunc(strings.FieldsFunc(string(spaced), func(r rune) bool { return !unicode.IsLetter(r) }), func(word string) bool {
		return strings.HasPrefix(word, "start") || strings.HasPrefix(word, "begin") || strings.HasPrefix(word, "endtime") ||
			slices.Contains([]string{"onset", "end", "stop", "finish"}, word)
	})
}
