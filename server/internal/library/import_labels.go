package library

import (
	"bytes"
	"cmp"
	"context"
	"io"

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
	Edit  int64 `json:"edit"`
	Added int   `json:"added"`
	// Skipped gives the reason for each other row.
	Skipped []string `json:"skipped"`
	// Notes tell what else was left out, and what was assumed.
	Notes []string `json:"notes"`
}

// ImportLabels reads a label file onto one's own footage, as one edit.
func (u User) ImportLabels(ctx context.Context, options LabelOptions, name string, file io.Reader) (LabelsImported, error) {
	if err := options.Date.Validate(); err != nil && options.Date != "" {
		return LabelsImported{}, fault.Invalid.Errorf("%w", err)
	}
	// It is read first, so that a slow upload holds no transaction open.
	data, err := io.ReadAll(io.LimitReader(file, table.MaxBytes+1))
	if err != nil {
		return LabelsImported{}, err
	}
	placed, err := store.Read(ctx, u.lib.db, func(tx store.Tx) (labelfile.Placed, error) { return u.placeLabels(tx, options, name, data) })
	switch {
	case err != nil:
		return LabelsImported{}, err
	case placed.Rows == 0:
		return LabelsImported{}, fault.Invalid.Errorf("%s gave no label: %s", name, append(append(placed.Skipped, placed.Notes...), "it has no rows; check the file")[0])
	case len(placed.Labels) > MaxMarks:
		return LabelsImported{}, fault.Invalid.Errorf("%s has more than %d labelled ranges; split it", name, MaxMarks)
	}
	edit := Edit{Verb: Label, Force: true}
	for _, label := range placed.Labels {
		edit.Marks = append(edit.Marks, Mark{label.Span, label.Value})
	}
	id, err := u.Edit(ctx, edit)
	return LabelsImported{id, placed.Rows, placed.Skipped, placed.Notes}, err
}

func (u User) placeLabels(tx store.Tx, options LabelOptions, name string, data []byte) (labelfile.Placed, error) {
	me, err := u.account(tx)
	if err != nil {
		return labelfile.Placed{}, err
	}
	activities, err := u.activities(tx, u.id)
	if err != nil {
		return labelfile.Placed{}, err
	}
	recordings, failed := exchange.Recordings(tx, u.lib.files, u.id)
	reading := labelfile.Options{Label: options.Label, FrameRate: options.FrameRate, Beside: options.Beside}
	placed, err := labelfile.Place(name, bytes.NewReader(data), reading, labelfile.Diary{
		Person: cmp.Or(options.Person, me.Name), Unnamed: options.Person == "" && me.Name == store.FirstAccountName,
		Date: options.Date, Recordings: recordings, Activities: activities,
	})
	if err != nil {
		err = fault.Invalid.Errorf("%s: %w", name, err)
	}
	return placed, cmp.Or(failed(), err)
}
