package ingest

import (
	"context"
	"path"
	"slices"

	"egolens/server/internal/library/catalog"
	"egolens/server/internal/library/store"
	"egolens/shared/diary"
)

// MaxProblems is the most bad files that a report names.
const MaxProblems = 1000

// Report is the state of an import.
type Report struct {
	ID    int64  `json:"id"`
	Title string `json:"title"`
	Stage Stage  `json:"stage"`
	// Error says why it has stopped short, and is empty while it has not.
	Error string `json:"error"`
	// Progress runs from 0 to Total within the stage.
	Progress int `json:"progress"`
	Total    int `json:"total"`
	// Added, Known, Deleted and Failed count files: new ones, those that the
	// Library has, those deleted from it earlier, and bad ones.
	Added   int `json:"added"`
	Known   int `json:"known"`
	Deleted int `json:"deleted"`
	Failed  int `json:"failed"`
	// Problems has a line for each bad file.
	Problems []string  `json:"problems"`
	Undated  []Undated `json:"undated"`
	// Dates are the days that it has added to.
	Dates []diary.Date `json:"dates"`
}

// Undated is a folder whose files hold no date.
type Undated struct {
	Folder string `json:"folder"`
	Files  int    `json:"files"`
}

// Reports describes an account's imports, the newest first.
func (im *Importer) Reports(ctx context.Context, owner int64) ([]Report, error) {
	return store.View(ctx, im.db, func(tx store.Tx) ([]Report, error) {
		reports, err := store.All(tx, func(r *Report) []any {
			return []any{&r.ID, &r.Title, &r.Stage, &r.Error, &r.Progress, &r.Total, &r.Added, &r.Known, &r.Deleted, &r.Failed}
		}, `SELECT id, title, stage, error, min(progress, total), total, added, known, deleted,
			(SELECT count(*) FROM queue WHERE import = imports.id AND state = 'failed')
			FROM imports WHERE owner = ? AND stage != ? ORDER BY id DESC`, owner, dismissed)
		for i := 0; i < len(reports) && err == nil; i++ {
			err = reports[i].fill(tx)
		}
		return reports, err
	})
}

func (r *Report) fill(tx store.Tx) (err error) {
	r.Problems, err = store.Column[string](tx, `SELECT problem FROM queue WHERE import = ? AND state = 'failed' ORDER BY id LIMIT ?`, r.ID, MaxProblems)
	if err != nil {
		return err
	}
	undated, err := items(tx, r.ID, "undated")
	if err != nil {
		return err
	}
	r.Undated = []Undated{}
	for _, it := range undated {
		i := slices.IndexFunc(r.Undated, func(u Undated) bool { return u.Folder == path.Dir(it.name) })
		if i < 0 {
			i, r.Undated = len(r.Undated), append(r.Undated, Undated{Folder: path.Dir(it.name)})
		}
		r.Undated[i].Files++
	}

	recordings, err := catalog.Imported(tx, r.ID)
	r.Dates = []diary.Date{}
	for _, recording := range recordings {
		r.Dates = append(r.Dates, recording.Dates(recording.Span)...)
	}
	slices.Sort(r.Dates)
	r.Dates = slices.Compact(r.Dates)
	return err
}
