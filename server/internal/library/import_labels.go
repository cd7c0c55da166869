package library

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"slices"

	"egolens/server/internal/library/disk"
	"egolens/server/internal/library/exchange"
	"egolens/server/internal/library/fault"
	"egolens/server/internal/library/store"
	"egolens/shared/diary"
	"egolens/shared/labelfile"
	"egolens/shared/table"
)

// LabelOptions say what a label file leaves unsaid. Each may be empty.
type LabelOptions struct {
	// Date is for rows that have none.
	Date diary.Date `query:"date"`
	// Person is what the file calls the account's owner, if not by the account's name.
	Person string `query:"person"`
	// Label, FrameRate and Beside are as in labelfile.Options.
	Label     string  `query:"label"`
	FrameRate float64 `query:"fps"`
	Beside    func(name string) (io.ReadCloser, error)
}

// LabelsImported says what became of a label file's rows.
type LabelsImported struct {
	// Edit is the first of Edits, which in a study has one for each wearer.
	Edit  int64   `json:"edit"`
	Edits []int64 `json:"edits"`
	Added int     `json:"added"`
	// Skipped gives the reason for each other row.
	Skipped []string `json:"skipped"`
	// Notes tell what else was left out, and what was assumed.
	Notes []string `json:"notes"`
}

// ImportLabels reads a label file onto one's own footage, as one edit. Within a study, each row goes to the wearer that it names.
func (u User) ImportLabels(ctx context.Context, options LabelOptions, name string, r io.Reader) (LabelsImported, error) {
	if err := options.Date.Validate(); err != nil && options.Date != "" {
		return LabelsImported{}, fault.Invalid.Errorf("%w", err)
	}
	// It is read first, so that a slow upload holds no transaction open.
	data, err := io.ReadAll(io.LimitReader(r, table.MaxBytes+1))
	if err != nil {
		return LabelsImported{}, err
	}
	file, result := labelFile{options, u.lib.files, name, data}, LabelsImported{Skipped: []string{}, Notes: []string{}}
	all, err := view(ctx, u, labelAnyDay, func(tx store.Tx, s standing) ([]placedLabels, error) {
		if s.Kind == store.StudyOwner {
			all, rest, err := placeInStudy(tx, s, file)
			result.add(rest)
			return all, err
		}
		placed, err := u.placeOwn(tx, s, file)
		return []placedLabels{placed}, err
	})
	if err != nil {
		return LabelsImported{}, err
	}
	for _, placed := range all {
		if result.add(placed.Placed); len(placed.Labels) > MaxMarks {
			return LabelsImported{}, fault.Invalid.Errorf("%s has more than %d labelled ranges; split it", name, MaxMarks)
		}
	}
	if result.Added == 0 {
		return LabelsImported{}, fault.Invalid.Errorf("%s gave no label: %s", name, slices.Concat(result.Skipped, result.Notes, []string{"it has no rows; check the file"})[0])
	}
	return write(ctx, u, labelAnyDay, func(tx store.Tx, s standing) (LabelsImported, error) { return u.saveLabels(tx, s, all, result) })
}

func (l *LabelsImported) add(placed labelfile.Placed) {
	l.Added, l.Skipped = l.Added+placed.Rows, append(l.Skipped, placed.Skipped...)
	for _, note := range placed.Notes {
		if !slices.Contains(l.Notes, note) {
			l.Notes = append(l.Notes, note)
		}
	}
}

// labelFile is a file that has been read into memory.
type labelFile struct {
	LabelOptions
	files disk.Folder
	name  string
	data  []byte
}

func (f labelFile) reading() labelfile.Options {
	return labelfile.Options{Label: f.Label, FrameRate: f.FrameRate, Beside: f.Beside}
}

// placedLabels is what a file says of one owner's footage.
type placedLabels struct {
	owner int64
	labelfile.Placed
}

func (u User) placeOwn(tx store.Tx, s standing, f labelFile) (placedLabels, error) {
	activities, err := u.activities(tx, s.ID)
	if err != nil {
		return placedLabels{}, err
	}
	return f.place(tx, s, labelfile.Diary{
		Person: cmp.Or(f.Person, s.Name), Unnamed: f.Person == "" && s.Name == store.FirstAccountName, Activities: activities,
	})
}

// place completes a diary with an owner's footage and, in a study, its code book.
func (f labelFile) place(tx store.Tx, s standing, d labelfile.Diary) (placedLabels, error) {
	visible, err := s.recordings(tx, diary.Always)
	if err == nil && s.Study != 0 {
		d.Activities, err = store.Activities(tx, s.Study)
	}
	if err != nil {
		return placedLabels{}, err
	}
	recordings, failed := exchange.Recordings(tx, f.files, visible)
	d.Date, d.Recordings = f.Date, recordings
	placed, err := labelfile.Place(f.name, bytes.NewReader(f.data), f.reading(), d)
	if err != nil {
		err = fault.Invalid.Errorf("%s: %w", f.name, err)
	}
	return placedLabels{s.ID, placed}, cmp.Or(failed(), err)
}

// saveLabels makes an edit for each owner, and adds them to the result.
func (u User) saveLabels(tx store.Tx, s standing, all []placedLabels, result LabelsImported) (LabelsImported, error) {
	if s.role != self {
		notes, err := keepToCodeBook(tx, s.Book(), all)
		if result.Notes = append(result.Notes, notes...); err != nil {
			return LabelsImported{}, err
		}
	}
	for _, placed := range slices.DeleteFunc(all, func(p placedLabels) bool { return p.Rows == 0 }) {
		edit := Edit{Day: Day{Owner: placed.owner}, Verb: Label, Force: true}
		for _, label := range placed.Labels {
			edit.Marks = append(edit.Marks, Mark{label.Span, label.Value})
		}
		marks, err := edit.track()
		if err != nil {
			return LabelsImported{}, err
		}
		id, err := u.apply(tx, edit, marks)
		if err != nil {
			return LabelsImported{}, err
		}
		result.Edit, result.Edits = cmp.Or(result.Edit, id), append(result.Edits, id)
	}
	return result, nil
}
