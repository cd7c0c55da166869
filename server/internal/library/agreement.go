package library

import (
	"context"

	"egolens/server/internal/library/fault"
	"egolens/server/internal/library/store"
	"egolens/shared/diary"
)

// Comparison sets a day's labels, as First, against one blind coder's, as Second.
type Comparison struct {
	// ID tells apart the coders whose accounts have been deleted.
	ID    int64  `json:"id"`
	Coder string `json:"coder"`
	// Started says that the coder has labelled some of the day.
	Started bool `json:"started"`
	diary.Agreement
}

// Compare returns a comparison for each blind coder of a day. A guest gets only their own.
func (u User) Compare(ctx context.Context, day Day) ([]Comparison, error) {
	return store.View(ctx, u.lib.db, func(tx store.Tx) ([]Comparison, error) {
		g, err := u.day(tx, day)
		if err != nil {
			return nil, err
		}
		if !g.access.seesLabels() {
			return nil, fault.Forbidden.Errorf("you are coding this day blind; when you have finished, ask %s to share its labels", g.owner.Name)
		}
		first, err := g.events(tx)
		if err != nil {
			return nil, err
		}
		coders, err := g.coders(tx)
		if err != nil {
			return nil, err
		}
		comparisons := []Comparison{}
		for _, coder := range coders {
			second, err := g.Events(tx, coder.ID)
			if err != nil {
				return nil, err
			}
			comparisons = append(comparisons, Comparison{coder.ID, coder.Name, len(diary.Episodes(second)) > 0, diary.Compare(first, second)})
		}
		return comparisons, nil
	})
}

func (t *Timeline) addCoders(tx store.Tx, g grant) error {
	coders, err := g.coders(tx)
	for _, coder := range coders {
		t.Coders = append(t.Coders, coder.Name)
	}
	return err
}

// coders returns those who are asked to code the day blind or have done so,
// whatever has become of their share or account, if the user may see their work.
func (g grant) coders(tx store.Tx) ([]Account, error) {
	if !g.access.seesLabels() {
		return nil, nil
	}
	ids, err := store.Column[int64](tx, `SELECT guest FROM shares WHERE owner = ? AND date = ? AND access = ?`, g.owner.ID, g.Date, Blind)
	if err != nil {
		return nil, err
	}
	for _, r := range g.Recordings {
		span := r.On(g.Date)
		worked, err := store.Column[int64](tx, `SELECT DISTINCT coder FROM strokes JOIN edits ON edits.id = edit
			WHERE recording = ? AND stop > ? AND start < ? AND coder IS NOT NULL AND NOT undone`, r.ID, span.Start, span.End)
		if err != nil {
			return nil, err
		}
		ids = append(ids, worked...)
	}
	return store.All(tx, func(a *Account) []any { return []any{&a.ID, &a.Name} },
		`SELECT DISTINCT value, coalesce(name, 'a deleted account') FROM json_each(?) LEFT JOIN accounts ON accounts.id = value
		WHERE ? IN (?, value) ORDER BY name NULLS LAST, value`, store.List(ids), g.user, g.owner.ID)
}
