package library

import (
	"context"
	"slices"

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
	return store.Read(ctx, u.lib.db, func(tx store.Tx) ([]Comparison, error) {
		g, err := u.day(tx, day)
		if err != nil {
			return nil, err
		}
		if !g.access.seesLabels() {
			return nil, fault.Forbidden.Errorf("you are coding this day blind; others' labels stay hidden until they are shared with you")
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
	if !g.access.seesLabels() || g.owner.Study != 0 { // a study has its own Agreement
		return nil, nil
	}
	shares, err := store.SharesOn(tx, g.owner.ID, g.Date)
	if err != nil {
		return nil, err
	}
	var ids []int64
	for _, share := range shares {
		if Access(share.Access) == Blind {
			ids = append(ids, share.Guest)
		}
	}
	for _, r := range g.Recordings {
		worked, err := r.Coders(tx, r.On(g.Date))
		if err != nil {
			return nil, err
		}
		ids = append(ids, worked...)
	}
	if g.access != Own {
		ids = slices.DeleteFunc(ids, func(id int64) bool { return id != g.user })
	}
	return store.Authors(tx, ids)
}
