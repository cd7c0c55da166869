package labelfile

import (
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"egolens/shared/table"
)

// Options say how to read a label file.
type Options struct {
	// Label names the column, ELAN tier or Label Studio control that holds the labels.
	Label string
	// FrameRate, if above 0, is the frames a second of a file that counts frames.
	FrameRate float64
	// Dataset requires a table to name its footage, and fills each row's Values.
	Dataset bool
	// Beside opens a file in the label file's own folder. It may be nil.
	Beside func(name string) (io.ReadCloser, error)
	// Video describes a video, for formats whose times depend on it.
	Video func(Reference) (Video, error)

	// owner is the person whose diary the file is read for, if any.
	owner string
}

// File is what a label file says.
type File struct {
	Rows []Row
	// Unlabelled says where the file marks a stretch without naming an activity.
	Unlabelled []string
	// Notes tell what else was left out, and what was assumed.
	Notes []string
}

// format is a kind of label file.
type format struct {
	// A file is of this kind if it has the extension, or if named or written says so.
	extension string
	named     func(name string, o Options) bool
	written   func(text string) bool
	read      func(r *reader, text string) error
}

// formats are tried in order. A file that is none of them is a plain table.
var formats = []format{
	{named: isADL, read: readADL},
	{named: isNTCIR, read: readNTCIR},
	{named: isELAN, read: readELAN},
	{extension: ".json", written: isLabelStudio, read: readLabelStudio},
	{written: isBORIS, read: readBORIS},
	{written: isOxford, read: readOxford},
}

// HasExtension reports whether a file's name ends as a label file's does.
func HasExtension(name string) bool {
	return slices.Contains([]string{".csv", ".tsv", ".txt", ".eaf", ".json"}, strings.ToLower(path.Ext(name))) || table.IsWorkbook(name)
}

// KnownByName reports whether a file's name alone shows it to be a label file.
func KnownByName(name string, o Options) bool {
	return slices.ContainsFunc(formats, func(f format) bool { return f.named != nil && f.named(name, o) })
}

// Read reads a label file of that name. Of a workbook it reads every sheet that
// has labels. An error is about the whole file, and callers add its name.
func Read(name string, file io.Reader, o Options) (*File, error) {
	if !(o.FrameRate >= 0 && o.FrameRate <= maxFrameRate) {
		return nil, fmt.Errorf("a frame rate of %g is out of range; use up to %d", o.FrameRate, maxFrameRate)
	}
	sheets, err := table.Sheets(name, file)
	if err != nil {
		return nil, err
	}
	r := &reader{Options: o, name: baseName(name)}
	var headless []error
	for _, sheet := range sheets {
		r.sheet = sheet.Name
		switch err := r.read(sheet.Text); {
		case table.Headless(err):
			headless = append(headless, err)
			r.note("left out the sheet %q, which has no table of labels", sheet.Name)
		case err != nil && sheet.Name != "":
			return nil, fmt.Errorf("sheet %q: %w", sheet.Name, err)
		case err != nil:
			return nil, err
		}
	}
	if len(headless) == len(sheets) {
		return nil, headless[0]
	}
	return &r.File, nil
}

// reader gathers what a file says.
type reader struct {
	Options
	File
	// name has no folder. sheet is empty unless the file has several.
	name, sheet string
}

func (r *reader) read(text string) error {
	for _, f := range formats {
		if f.extension != "" && strings.EqualFold(path.Ext(r.name), f.extension) ||
			f.named != nil && f.named(r.name, r.Options) || f.written != nil && f.written(text) {
			return f.read(r, text)
		}
	}
	return readTable(r, text)
}

func (r *reader) note(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(r.Notes, note) {
		r.Notes = append(r.Notes, note)
	}
}

// add adds a row of a format in which an empty label is no slip.
func (r *reader) add(row Row) {
	if row.Label == "" && row.Err == nil {
		r.Unlabelled = append(r.Unlabelled, row.Where)
	} else {
		r.Rows = append(r.Rows, row)
	}
}

// where names a row by its number.
func (r *reader) where(number int) string {
	if r.sheet != "" {
		return fmt.Sprintf("sheet %q, row %d", r.sheet, number)
	}
	return fmt.Sprint("row ", number)
}

// readLines adds a row for each line that is not empty. Parse fills it in from the line's words.
func (r *reader) readLines(text string, parse func(row *Row, words []string) error) error {
	number := 0
	for line := range strings.Lines(text) {
		if number++; number > table.MaxRows {
			return fmt.Errorf("it has more than %d rows; split it", table.MaxRows)
		}
		if words := strings.Fields(line); len(words) > 0 {
			row := Row{Where: r.where(number)}
			row.Err = parse(&row, words)
			r.add(row)
		}
	}
	return nil
}

// textBeside reads a file in the label file's folder.
func (o Options) textBeside(name string) (string, error) {
	if o.Beside == nil {
		return "", errors.New("it needs " + name)
	}
	file, err := o.Beside(name)
	if err != nil {
		return "", err
	}
	defer file.Close()
	text, err := table.Text(file)
	if err != nil {
		return "", fmt.Errorf("%s: %w", name, err)
	}
	return text, nil
}

// choose returns which of a file's tiers or controls holds the labels: the one
// that Options.Label names, or else the only likely one. What is their plural.
func (r *reader) choose(what string, names, likely []string) (string, error) {
	if r.Label != "" {
		likely = slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !strings.EqualFold(name, r.Label) })
		likely = likely[:min(1, len(likely))]
	}
	if len(likely) != 1 {
		return "", fmt.Errorf("it has the %s %s; name one with --label", what, strings.Join(names, ", "))
	}
	if r.Label == "" && len(names) > 1 {
		r.note("of the %s %s, only %s was read; --label names another", what, strings.Join(names, ", "), likely[0])
	}
	return likely[0], nil
}

// Some lists the first few of many names, for a message.
func Some(names []string) string {
	const shown = 5
	if len(names) <= shown {
		return strings.Join(names, "; ")
	}
	return fmt.Sprintf("%s; and %d more", strings.Join(names[:shown], "; "), len(names)-shown)
}
