package labelfile

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"time"

	"egolens/shared/diary"
	"egolens/shared/table"
)

// Diary is one person's footage, for Place.
type Diary struct {
	// Person is what the file may call them. Unnamed says that this is only a
	// placeholder, so that another name in the file may be theirs too.
	Person  string
	Unnamed bool
	// AmongOthers says that the file is a whole study's, so that rows about others are passed over without a word.
	AmongOthers bool
	// Date is for rows that have none. It may be empty.
	Date       diary.Date
	Recordings []Recording
	// Activities are those that it has already. Labels take their spelling.
	Activities []string
}

// Placed is what a label file says of a diary.
type Placed struct {
	// Labels are in the file's order, and may overlap.
	Labels []diary.Piece[string]
	// Rows counts the rows that they come from.
	Rows int
	// Skipped says why each other row is left out.
	Skipped []string
	// Notes are as in File.
	Notes []string
}

// Place reads a label file as Read does, and places its rows on a diary's
// timeline. A row must fit the diary's person, and its path must fit where the
// footage came from. Any other row is skipped.
func Place(name string, file io.Reader, o Options, d Diary) (Placed, error) {
	p := placer{Diary: d, calendar: newCalendar(d.Recordings), index: &index{recordings: d.Recordings}}
	o.owner = d.Person
	o.Video = func(ref Reference) (Video, error) {
		found, err := p.index.file(ref, d.Date)
		if err != nil || found.file.Video == nil {
			return Video{}, cmp.Or(err, errors.New("it names a photo, where a video is needed; check the file"))
		}
		return found.file.Video(), nil
	}
	read, err := Read(name, file, o)
	if err != nil {
		return Placed{}, err
	}

	placed := Placed{Skipped: []string{}, Notes: append([]string{}, read.Notes...)}
	if d.AmongOthers {
		read.Rows, read.Unlabelled = slices.DeleteFunc(read.Rows, func(row Row) bool { return !p.isOwner(row.Person) }), nil
	}
	rows, leftOut := p.own(read.Rows)
	if len(read.Unlabelled) > 0 {
		leftOut = append(leftOut, fmt.Sprintf("%d of the rows: they have no label", len(read.Unlabelled)))
	}
	if p.calendar.sharePhotos(rows) {
		for i := range rows {
			rows[i].photoTimes = false
		}
	}
	placements, claims, labels := make([]placement, len(rows)), claims{}, newActivities(d.Activities)
	for i, row := range rows {
		if placements[i] = p.place(row); placements[i].err == nil {
			claims.add(placements[i].match, row.Person)
		}
	}
	for i, row := range rows {
		if err := cmp.Or(placements[i].err, claims.rival(placements[i].match, row.Person)); err != nil {
			placed.Skipped = append(placed.Skipped, fmt.Sprintf("%s: %v", row.Where, err))
			continue
		}
		placed.add(placements[i].spans, labels.spell(row.Label))
	}
	placed.Skipped = append(placed.Skipped, leftOut...)
	if count := overlaps(placed.Labels); count > 0 {
		placed.Notes = append(placed.Notes, fmt.Sprintf("labels overlap in %d of its ranges; a time has one label, so the later in the file counts", count))
	}
	return placed, nil
}

func (p *Placed) add(spans []diary.Span, label string) {
	p.Rows++
	for _, span := range spans {
		if last := len(p.Labels) - 1; last >= 0 && p.Labels[last].Value == label && p.Labels[last].Start <= span.Start && span.Start <= p.Labels[last].End {
			p.Labels[last].End = max(p.Labels[last].End, span.End)
		} else {
			p.Labels = append(p.Labels, diary.Piece[string]{Span: span, Value: label})
		}
	}
}

// overlaps counts the labels that begin while one of another activity lasts.
func overlaps(labels []diary.Piece[string]) (count int) {
	longest := diary.Piece[string]{Span: diary.Span{End: diary.Always.Start}}
	for _, label := range slices.SortedStableFunc(slices.Values(labels), func(a, b diary.Piece[string]) int { return cmp.Compare(a.Start, b.Start) }) {
		if label.Start < longest.End && label.Value != longest.Value {
			count++
		}
		if label.End > longest.End {
			longest = label
		}
	}
	return count
}

// placer finds where on a diary's timeline rows belong.
type placer struct {
	Diary
	calendar calendar
	index    *index
}

// placement is where a row belongs, or why it has no place.
type placement struct {
	spans []diary.Span
	match match
	err   error
}

func (p placer) isOwner(person string) bool { return samePerson(person, p.Person) }

func samePerson(a, b string) bool { return Fold(a) == Fold(b) }

// own returns the rows that a person labelled and that can be about the diary's
// owner, and says how many others there are.
func (p placer) own(rows []Row) (own []Row, leftOut []string) {
	var (
		mentioned = slices.ContainsFunc(rows, func(row Row) bool { return p.isOwner(row.Person) })
		strangers = map[string]bool{}
		proposals int
	)
	for _, row := range rows {
		// Where the name cannot be expected to be the owner's, the row's footage decides.
		byFootage := !mentioned && len(row.Paths) > 0 && (p.Unnamed || row.observed)
		switch {
		case row.proposed:
			proposals++
		case row.Person != "" && !p.isOwner(row.Person) && !byFootage:
			strangers[row.Person] = true
		default:
			own = append(own, row)
		}
	}
	if count := len(rows) - len(own) - proposals; count > 0 {
		for i, row := range own {
			if row.Person == "" && !row.observed { // it may mean "as above"
				own[i].Err = errors.New("its person is empty, and other rows are about other people; fill it in")
			}
		}
		leftOut = append(leftOut, fmt.Sprintf("%d of the rows: they are about other people than %s (%s); if you are one of them, say which with --person",
			count, p.Person, Some(slices.Sorted(maps.Keys(strangers)))))
	}
	if proposals > 0 {
		leftOut = append(leftOut, fmt.Sprintf("%d of the rows: a model's proposals are no person's labels", proposals))
	}
	return own, leftOut
}

func (p placer) place(row Row) (placed placement) {
	date, badDate := row.notation.Date(row.date)
	if badDate == nil && date.IsZero() && p.Date != "" {
		date, row.date = p.Date.Midnight(), string(p.Date)
	}
	switch {
	case row.Err != nil:
		return placement{err: row.Err}
	case table.Clean(row.Label) == "":
		return placement{err: errors.New("it has no label")}
	case len(row.Paths) == 0:
		span, err := p.calendar.span(row, date, badDate)
		return placement{spans: []diary.Span{span}, err: err}
	case !row.namesFile():
		if placed.match, placed.err = p.index.folder(row.Paths[0]); placed.err == nil {
			placed.spans, placed.err = placed.match.folder.spans(row)
		}
	default:
		var on diary.Date
		if !date.IsZero() {
			on = diary.Date(date.Format(time.DateOnly))
		}
		if placed.match, placed.err = p.index.file(row.Reference, on); placed.err == nil {
			placed.spans, placed.err = placed.match.file.spans(row)
		}
	}
	if m := placed.match; placed.err == nil && m.fit == elsewhere && !p.isOwner(row.Person) {
		placed.err = fmt.Errorf("it names %s, and the Library's %s came from %s; if they are the same, import it from there too, which copies nothing",
			m.written, baseName(m.written), m.origin)
	}
	return placed
}
