package exchange

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"path"
	"slices"
	"strings"

	"egolens/server/internal/library/catalog"
	"egolens/server/internal/library/store"
	"egolens/shared/diary"
	"egolens/shared/table"
)

// Labels is what a label file says of an account's footage.
type Labels struct {
	// Rows are in the file's order, and may overlap.
	Rows []diary.Piece[string]
	// Skipped gives the reason for each row that is left out.
	Skipped []string
}

// Target is whose footage a label file is about.
type Target struct {
	Owner  int64
	Person string
	// Date is for times of day that have none. It may be empty if only one day fits.
	Date diary.Date
}

// Read places the labels of an ELAN file, or of a table with a label and either
// times, a file's name or both. An error in the file is a *FileError.
func Read(tx store.Tx, target Target, name string, data []byte) (Labels, error) {
	p := placer{Target: target, tx: tx, Labels: Labels{Skipped: []string{}}, meant: map[[2]string][]catalog.Recording{}}
	if p.recordings, p.err = catalog.Recordings(tx, target.Owner, diary.Always); p.err != nil {
		return Labels{}, p.err
	}
	read := p.readTable
	if strings.EqualFold(path.Ext(name), ".eaf") {
		read = p.readELAN
	}
	if err := read(bytes.NewReader(data)); err != nil && p.err == nil {
		return Labels{}, &FileError{fmt.Errorf("%s: %w", name, err)}
	}
	return p.Labels, p.err
}

// FileError says what is wrong with a label file.
type FileError struct{ error }

// placer finds where on the timeline a file's rows belong.
type placer struct {
	Target
	Labels
	tx         store.Tx
	recordings []catalog.Recording
	// files has every file under its name and its copy's, in lower case. It is filled on first use.
	files map[string][]catalog.File
	// meant has the candidates of each folder and date.
	meant map[[2]string][]catalog.Recording
	// err is the first error of the database.
	err error
}

func (p *placer) skip(format string, args ...any) {
	p.Skipped = append(p.Skipped, fmt.Sprintf(format, args...))
}

func (p *placer) place(where string, span diary.Span, label string) {
	switch label = table.Clean(label); {
	case label == "":
		p.skip("%s: it has no label", where)
	case span.Empty():
		p.skip("%s: it does not end after it starts", where)
	case !slices.ContainsFunc(p.recordings, func(r catalog.Recording) bool { return r.Overlaps(span) }):
		p.skip("%s: there is no footage at that time; import it, or check its zone and clock", where)
	default:
		p.Rows = append(p.Rows, diary.Piece[string]{Span: span, Value: label})
	}
}

// file returns the one file that a path can mean, going by its last part.
func (p *placer) file(name string) (catalog.File, error) {
	if p.files == nil {
		p.files = map[string][]catalog.File{}
		for _, r := range p.recordings {
			files, err := r.Files(p.tx)
			p.err = errors.Join(p.err, err)
			for _, file := range files {
				for _, key := range slices.Compact([]string{baseOf(file.Name), baseOf(file.Path)}) {
					p.files[key] = append(p.files[key], file)
				}
			}
		}
	}
	files := slices.DeleteFunc(slices.Clone(p.files[baseOf(name)]), func(f catalog.File) bool {
		return p.Date != "" && p.recording(f.Recording).On(p.Date).Empty()
	})
	switch len(files) {
	case 0:
		return catalog.File{}, fmt.Errorf("%s is not in the Library; import it first", baseOf(name))
	case 1:
		return files[0], nil
	}
	return catalog.File{}, fmt.Errorf("the Library has %d files named %s; give the date, in a column named day or with --date", len(files), baseOf(name))
}

func (p *placer) recording(id int64) catalog.Recording {
	return p.recordings[slices.IndexFunc(p.recordings, func(r catalog.Recording) bool { return r.ID == id })]
}

// wholePhotos widens a span, whose ends are the times of photos and count, to
// the time that those photos stand for.
func (p *placer) wholePhotos(span diary.Span) diary.Span {
	for _, r := range p.recordings {
		if r.Kind == catalog.Photos && r.Holds(span.Start) {
			before, err := r.Moments(p.tx, diary.Span{Start: span.Start - diary.MaxPause, End: span.Start + 1})
			if p.err = errors.Join(p.err, err); len(before) > 0 {
				span.Start = before[len(before)-1].Time
			}
		}
	}
	for _, r := range p.recordings {
		if r.Kind == catalog.Photos && r.Holds(span.End) {
			next, err := catalog.Following(p.tx, catalog.Moment{Recording: r.ID, Time: span.End - 1})
			p.err = errors.Join(p.err, err)
			return diary.Span{Start: span.Start, End: next}
		}
	}
	return span
}

func baseOf(name string) string {
	return strings.ToLower(path.Base(strings.ReplaceAll(name, `\`, "/")))
}

func milliseconds(seconds float64) int64 { return int64(math.Round(seconds * 1000)) }
