package table

import (
	"errors"
	"fmt"
	"strings"
)

// The names that the columns of a table of labels may go by. The first is the documented one.
var (
	PathNames   = []string{"path", "file", "filename", "filepath", "video", "photo", "image", "clip", "videoid"}
	LabelNames  = []string{"label", "activity", "annotation", "class", "action", "verb"}
	PersonNames = []string{"person", "participant", "subject", "wearer", "user", "personid", "participantid", "subjectid", "userid"}
	DateNames   = []string{"date", "day"}

	startNames = []string{"start", "starttime", "starts", "startsec", "startseconds", "starttimes", "starttimestamp", "begin", "begintime", "onset", "from"}
	endNames   = []string{"end", "endtime", "ends", "endsec", "endseconds", "endtimes", "endtimestamp", "stop", "stoptime", "stoptimestamp", "offset", "to"}
)

// ErrHalfOpen is for a row that has a start or an end, but not both.
var ErrHalfOpen = errors.New("it has only one of start and end; give both, or neither for all of the footage")

// Times returns the columns of each row's start and end, or -1 for both. It
// refuses times that would otherwise be passed over, so that whole videos would
// get the labels of their parts.
func (t *Table) Times() (start, end int, err error) {
	start, end = t.Column(startNames...), t.Column(endNames...)
	if (start < 0) != (end < 0) {
		return 0, 0, errors.New("it has only one of the columns start and end; add the other")
	}
	for _, name := range t.Columns {
		if folded := Fold(name); start < 0 && (strings.HasPrefix(folded, "start") || strings.HasPrefix(folded, "begin")) {
			return 0, 0, fmt.Errorf("the unit of its column %q is not known; give seconds or clock times in columns named start and end", name)
		}
	}
	return start, end, nil
}
