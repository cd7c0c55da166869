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
	// Each file is counted in one of these, or is still to come: new ones, those
	// that the Library has, those deleted from it earlier, previews and the like,
	// those that cannot be read, and those of an upload that never arrived.
	Added      int `json:"added"`
	Known      int `json:"known"`
	Deleted    int `json:"deleted"`
	ByProducts int `json:"byProducts"`
	Failed     int `json:"failed"`
	Missing    int `json:"missing"`
	// Mended counts the known files whose damaged copies were replaced, and Lapses
	// the new time-lapses that count only their playing time, for want of a speed.
	Mended int `json:"mended"`
	Lapses int `json:"lapses"`
	// Problems has a line for each file that cannot be read.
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
			return []any{&r.ID, &r.Title, &r.Stage, &r.Error, &r.Progress, &r.Total, &r.Added, &r.Known, &r.Deleted,
				&r.ByProducts, &r.Mended, &r.Lapses, &r.Failed, &r.Missing}
		}, `SELECT id, title, stage, error, min(progress, total), total, added, known, deleted, byproducts, mended, lapses,
			(SELECT count(*) FROM queue WHERE import = imports.id AND state = 'failed'),
			iif(stage = ?3, 0, max(0, ifnull(options ->> 'files', 0) - added - known - deleted - byproducts -
				(SELECT count(*) FROM queue WHERE import = imports.id)))
			FROM imports WHERE owner = ?1 AND stage != ?2 ORDER BY id DESC`, owner, dismissed, Receiving)
		for i := 0; i < len(reports) && err == nil; i++ {
			err = reports[i].fill(tx)
		}
		return reports, err
	})
}

func (r *Report) fill(tx store.Tx) (err error) {
	// Damaged footage comes first, or a card full of raw files would hide it.
	r.Problems, err = store.Column[string](tx, `SELECT problem FROM queue WHERE import = ? AND state = 'failed' ORDER BY instr(problem, ?) > 0, id LIMIT ?`,
		r.ID, errUnknownKind.Error(), MaxProblems)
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
