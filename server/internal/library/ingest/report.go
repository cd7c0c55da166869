package ingest

import (
	"context"
	"path"
	"slices"

	"egolens/server/internal/library/store"
	"egolens/shared/diary"
)

// MaxProblems is the most bad files that a report names.
const MaxProblems = 1000

// Report is the state of an import.
type Report struct {
	store.ImportStatus
	// Problems has a line for each file that cannot be read.
	Problems []string  `json:"problems"`
	Undated  []Undated `json:"undated"`
	// Dates are the days that it has added to, but for footage that is held for its wearer.
	Dates []diary.Date `json:"dates"`
	// Held says that some of its footage waits for its wearer to release it.
	Held bool `json:"held,omitzero"`
	// Together names the folders that were filmed at the same time as another, and so may be different people's.
	Together []string `json:"together,omitzero"`
}

// Undated is a folder whose files hold no date.
type Undated struct {
	Folder string `json:"folder"`
	Files  int    `json:"files"`
}

// Reports describes an account's imports, the newest first.
func (im *Importer) Reports(ctx context.Context, owner int64) ([]Report, error) {
	return store.Read(ctx, im.db, func(tx store.Tx) ([]Report, error) {
		statuses, err := store.ImportStatuses(tx, owner)
		reports := make([]Report, len(statuses))
		for i := 0; i < len(reports) && err == nil; i++ {
			reports[i].ImportStatus = statuses[i]
			err = reports[i].fill(tx)
		}
		return reports, err
	})
}

func (r *Report) fill(tx store.Tx) (err error) {
	row := store.Import{ID: r.ID}
	// Damaged footage comes first, or a card full of raw files would hide it.
	r.Problems, err = row.Problems(tx, errUnknownKind.Error(), MaxProblems)
	if err != nil {
		return err
	}
	undated, err := row.Queue(tx, store.Undated)
	if err != nil {
		return err
	}
	r.Undated = []Undated{}
	for _, it := range undated {
		i := slices.IndexFunc(r.Undated, func(u Undated) bool { return u.Folder == path.Dir(it.Name) })
		if i < 0 {
			i, r.Undated = len(r.Undated), append(r.Undated, Undated{Folder: path.Dir(it.Name)})
		}
		r.Undated[i].Files++
	}

	recordings, err := store.ImportedBy(tx, r.ID)
	r.Dates = []diary.Date{}
	for _, recording := range recordings {
		if r.Held = r.Held || recording.Held; !recording.Held {
			r.Dates = append(r.Dates, recording.Dates(recording.Span)...)
		}
	}
	slices.Sort(r.Dates)
	r.Dates = slices.Compact(r.Dates)
	if err == nil && r.Wearer == 0 {
		r.Together, err = row.Together(tx)
	}
	return err
}
