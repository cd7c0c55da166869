package footage

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

const (
	day = 24 * time.Hour
	// midnightGap is the longest pause across midnight within one day's photos.
	midnightGap = time.Hour
)

const (
	datePattern  = `(?P<year>(?:19|20)\d\d)[-_./\\]?(?P<month>\d\d)[-_./\\]?(?P<day>\d\d)`
	clockPattern = `(?P<hour>\d\d|\d\b)[-_.:h\pZ]?(?P<minute>\d\d)[-_.:m\pZ]?(?P<second>\d\d)(?:\.?(?P<fraction>\d{3}))?`
	// Korean, Chinese and Japanese put the half of the day first.
	halfBefore = `(?:(?:(?P<am>오전|上午|午前|am)|(?P<pm>오후|下午|午後|pm))[-_\pZ]?)?`
	halfAfter  = `[-_\pZ]?(?:(?P<am>a)|(?P<pm>p))\.?\pZ?m(?:[^a-z]|$)`
	zoneAfter  = `(?:(?P<utc>z|[-_\pZ]?(?:utc|gmt))|\pZ)?(?:(?P<offset>[-+](?:0\d|1[0-4]))[-_.:]?(?P<minutes>00|30|45))?`
)

var (
	// As in B00000000_21I51Q_20140623_105210E, IMG_20230428_175217, PXL_20230428_175217123,
	// "Photo 2023-04-28 at 5.52.17 PM" and 2023-04-28T17-52-17+0200, in lower case.
	datedName = regexp.MustCompile(`(?:^|\D)` + datePattern + `(?P<joint>[-_ t]|, | at | - )?` + halfBefore + clockPattern +
		`(?:` + halfAfter + `|` + zoneAfter + `(?:[^a-z\d]|$)|\D)`)
	// As in 073002, 07-30-02 and 073002_000.
	clockName = regexp.MustCompile(`^(\d\d)[-_.:]?(\d\d)[-_.:]?(\d\d)(?:_\d{3})?$`)
	// As in 2014/06/23/ (Narrative) and "2014-06-23 Monday/photos/".
	datedFolder = regexp.MustCompile(`^(?:.*\D)?` + datePattern + `(?:[^\d/\\][^/\\]*)?[/\\](?:[^/\\]*[/\\])?$`)
)

// NameTimes returns the capture time that each path spells. Give it whole
// folders, since a bare time of day is judged by its neighbours: such names may
// turn out to be a counter, or to run past midnight.
func NameTimes(paths []string) []Capture {
	captures := make([]Capture, len(paths))
	clocked := map[string][]int{} // for each folder, the files named like a time of day
	for i, name := range paths {
		folder, _ := split(name)
		if parts := clockName.FindStringSubmatch(stem(name)); parts != nil {
			clocked[folder] = append(clocked[folder], i)
			if clock, err := time.Parse("2006 150405", "0001 "+strings.Join(parts[1:], "")); err == nil {
				captures[i] = Capture{Known: Clock, Time: clock}
			}
		} else {
			captures[i] = datedCapture(strings.ToLower(stem(name)))
		}
	}

	for folder, files := range clocked {
		slices.SortFunc(files, func(i, j int) int { return captures[i].Time.Compare(captures[j].Time) })
		date, dated := folderDate(folder)
		switch {
		case isCounter(captures, files):
			for _, i := range files {
				captures[i] = Capture{}
			}
		case dated:
			for _, i := range files {
				captures[i] = Capture{Known: Local, Time: captures[i].In(time.UTC, date)}
			}
		default:
			for _, i := range afterMidnight(captures, files) {
				captures[i].Time = captures[i].Time.Add(day)
			}
		}
	}
	return captures
}

// datedCapture reads a name that holds both a date and a time.
func datedCapture(stem string) Capture {
	capture := spelledTime(stem)
	for _, m := range makers {
		found := groups(m.names, stem)
		if found == nil {
			continue
		}
		if taken, ok := parseDate(m.layout, found["time"]); ok {
			capture = Capture{Known: Local, Time: taken}
		}
		if m.namesInUTC && capture.Known == Local {
			capture.Known = Instant
		}
		if found["serial"] != "" {
			capture.Camera = CameraName(m.name, strings.ToUpper(found["serial"]))
		}
	}
	return capture
}

// spelledTime reads a date and a time that are spelt in one of the usual ways.
func spelledTime(stem string) Capture {
	part := groups(datedName, stem)
	if part == nil {
		return Capture{}
	}
	hour, _ := strconv.Atoi(part["hour"])
	switch {
	case part["pm"] != "" && hour < 12:
		hour += 12
	case part["am"] != "" && hour == 12:
		hour = 0
	}
	zone := ""
	switch {
	// After 20230428-175217 or 20230428_175217, "-0100" is more likely a counter.
	case part["offset"] != "" && (part["offset"][0] == '+' || part["utc"] != "" || strings.Trim(part["joint"], "-_") != ""):
		zone = part["offset"] + part["minutes"]
	case part["utc"] != "":
		zone = "Z"
	}
	return ParseTime(fmt.Sprintf("%s-%s-%sT%02d:%s:%s.%s%s",
		part["year"], part["month"], part["day"], hour, part["minute"], part["second"], cmp.Or(part["fraction"], "0"), zone))
}

// folderDate returns the date that a folder, or the one above it, is named for.
func folderDate(folder string) (time.Time, bool) {
	parts := datedFolder.FindStringSubmatch(folder)
	if parts == nil {
		return time.Time{}, false
	}
	return parseDate("20060102", strings.Join(parts[1:], ""))
}

// isCounter reports whether six-digit names, in rising order, merely number the
// files: one is no time of day, or they begin 000000 or 000001 and step by one.
func isCounter(captures []Capture, files []int) bool {
	if slices.ContainsFunc(files, func(i int) bool { return captures[i].Known == Nothing }) {
		return true
	}
	first, last := captures[files[0]].Time.Sub(time.Time{}), captures[files[len(files)-1]].Time.Sub(time.Time{})
	return first <= time.Second && last-first == time.Duration(len(files)-1)*time.Second
}

// afterMidnight returns those of files, which are in order of the clock, that
// belong to the next date. When photos run through midnight, the day is taken to
// begin after their longest pause.
func afterMidnight(captures []Capture, files []int) []int {
	across := day - captures[files[len(files)-1]].Time.Sub(captures[files[0]].Time)
	if across > midnightGap {
		return nil
	}
	longest, start := midnightGap, 0
	for n := 1; n < len(files); n++ {
		if pause := captures[files[n]].Time.Sub(captures[files[n-1]].Time); pause > longest {
			longest, start = pause, n
		}
	}
	return files[:start]
}
