package footage

import (
	"regexp"
	"slices"
	"strings"
	"time"
)

const (
	day = 24 * time.Hour
	// midnightGap is the longest pause across midnight within one day's photos.
	midnightGap = time.Hour
)

const (
	datePattern  = `((?:19|20)\d\d)[-_./\\]?(\d\d)[-_./\\]?(\d\d)`
	clockPattern = `(\d\d|\d\b)[-_.:h]?(\d\d)[-_.:m]?(\d\d)`
)

var (
	// As in B00000000_21I51Q_20140623_105210E, IMG_20230428_175217,
	// PXL_20230428_175217123 and "Photo 2023-04-28 at 5.52.17 PM".
	datedName = regexp.MustCompile(`(?i)(?:^|\D)` + datePattern + `(?:[-_ T]| at | - )?` + clockPattern + `(\d{3})?(?:\pZ?([AP]M)\b|\D|$)`)
	// The camera's serial number comes second.
	autographerName = regexp.MustCompile(`^B\d{8}_([0-9A-Z]{6})_`)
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
			captures[i] = datedCapture(stem(name))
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

func datedCapture(stem string) Capture {
	parts := datedName.FindStringSubmatch(stem)
	if parts == nil {
		return Capture{}
	}
	layout, text := "20060102 15:04:05", strings.Join(parts[1:4], "")+" "+strings.Join(parts[4:7], ":")
	if parts[7] != "" {
		text += "." + parts[7]
	}
	if parts[8] != "" {
		layout, text = "20060102 3:04:05PM", text+strings.ToUpper(parts[8])
	}
	taken, err := time.Parse(layout, text)
	switch {
	case err != nil || !Plausible(taken):
		return Capture{}
	case strings.HasPrefix(stem, "PXL_"): // Pixel phones name files in UTC.
		return Capture{Known: Instant, Time: taken}
	}
	capture := Capture{Known: Local, Time: taken}
	if parts := autographerName.FindStringSubmatch(strings.ToUpper(stem)); parts != nil {
		capture.Camera = "Autographer " + parts[1]
	}
	return capture
}

// folderDate returns the date that a folder, or the one above it, is named for.
func folderDate(folder string) (time.Time, bool) {
	parts := datedFolder.FindStringSubmatch(folder)
	if parts == nil {
		return time.Time{}, false
	}
	return ParseDate("20060102", strings.Join(parts[1:], ""))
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
