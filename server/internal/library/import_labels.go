package library

import (
	"context"
	"errors"
	"io"

	"egolens/server/internal/library/exchange"
	"egolens/server/internal/library/fault"
	"egolens/server/internal/library/store"
	"egolens/shared/diary"
	"egolens/shared/table"
)

// LabelsImported says what became of a label file's rows.
type LabelsImported struct {
	Edit  int64 `json:"edit"`
	Added int   `json:"added"`
	// Skipped gives the reason for each other row.
	Skipped []string `json:"skipped"`
}

// ImportLabelsOn reads episodes, epochs, an Oxford table, an ELAN file or a
// dataset table onto one's own footage, as one edit. The date is for rows that
// have none, and may be empty.
func (u User) ImportLabelsOn(ctx context.Context, date diary.Date, name string, file io.Reader) (LabelsImported, error) {
	data, err := io.ReadAll(io.LimitReader(file, table.MaxBytes+1))
	if err != nil {
		return LabelsImported{}, err
	}
	labels, err := store.View(ctx, u.lib.db, func(tx store.Tx) (exchange.Labels, error) {
		me, err := u.account(tx)
		if err != nil {
			return exchange.Labels{}, err
		}
		return exchange.Read(tx, exchange.Target{Owner: u.id, Person: me.Name, Date: date}, name, data)
	})
	if _, bad := errors.AsType[*exchange.FileError](err); bad {
		return LabelsImported{}, fault.Invalid.Errorf("%w", err)
	} else if err != nil {
		return LabelsImported{}, err
	}
	if len(labels.Rows) == 0 {
		return LabelsImported{}, fault.Invalid.Errorf("%s gave no label: %s", name, append(labels.Skipped, "it has no rows; check the file")[0])
	}

	edit := Edit{Verb: Label, Force: true}
	for _, row := range labels.Rows {
		if last := len(edit.Marks) - 1; last >= 0 && edit.Marks[last].End == row.Start && edit.Marks[last].Activity == row.Value {
			edit.Marks[last].End = row.End
		} else {
			edit.Marks = append(edit.Marks, Mark{row.Span, row.Value})
		}
	}
	if len(edit.Marks) > MaxMarks {
		return LabelsImported{}, fault.Invalid.Errorf("%s has more than %d labelled ranges; split it", name, MaxMarks)
	}
	id, err := u.Edit(ctx, edit)
	return LabelsImported{id, len(labels.Rows), labels.Skipped}, err
}
