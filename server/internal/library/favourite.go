package library

import (
	"cmp"
	"context"
	"slices"

	"egolens/server/internal/library/store"
	"egolens/shared/diary"
)

// Favourite is the tag of favourite moments. It is found, shared and deleted like any other.
const Favourite = "favourite"

// FavouriteMoment is a moment in the list of favourites.
type FavouriteMoment struct {
	ID   int64      `json:"id"`
	Time int64      `json:"time"`
	Date diary.Date `json:"date"`
	Zone string     `json:"zone"`
	Kind store.Kind `json:"kind"`
}

// SetFavourite makes one's own moment a favourite, or no longer one. Its other tags stay.
func (u User) SetFavourite(ctx context.Context, moment int64, favourite bool) error {
	return u.lib.db.Write(ctx, func(tx store.Tx) error {
		m, err := u.momentFor(tx, moment, browse)
		switch {
		case err != nil:
			return err
		case favourite:
			return m.recording.AddTag(tx, moment, Favourite)
		}
		return store.RemoveTag(tx, moment, Favourite)
	})
}

// Favourites lists one's own favourites: the latest day first, and each day in time order.
func (u User) Favourites(ctx context.Context) ([]FavouriteMoment, error) {
	favourites := []FavouriteMoment{}
	err := u.lib.db.Read(ctx, func(tx store.Tx) error {
		s, err := u.mayWithFootage(tx, browse)
		if err != nil {
			return err
		}
		tagged, err := store.Tagged(tx, s.ID, Favourite)
		for id, moments := range tagged {
			r, err := store.FindRecording(tx, id)
			if err != nil {
				return err
			}
			if !s.sees(r) {
				continue
			}
			for _, m := range moments {
				favourites = append(favourites, FavouriteMoment{m.ID, m.Time, diary.DateAt(m.Time, r.Location()), r.Zone, r.Kind})
			}
		}
		return err
	})
	slices.SortFunc(favourites, func(a, b FavouriteMoment) int {
		return cmp.Or(cmp.Compare(b.Date, a.Date), cmp.Compare(a.Time, b.Time), cmp.Compare(a.ID, b.ID))
	})
	return favourites, err
}
