package library

import (
	"cmp"
	"context"
	"slices"

	"egolens/server/internal/library/store"
	"egolens/shared/diary"
)

// Entry is a day in the calendar.
type Entry struct {
	Day
	OwnerName string `json:"ownerName"`
	Access    Access `json:"access"`
	// Wear, Labelled and Proposed are in minutes.
	Wear     float64 `json:"wear"`
	Labelled float64 `json:"labelled"`
	Proposed float64 `json:"proposed"`
	// Cover is a moment to show, or 0.
	Cover int64 `json:"cover"`
	// Held says that some of it waits for its wearer to release it.
	Held bool `json:"held,omitzero"`
}

// Calendar lists every day that the account has or was given, or else the wearer's, in order of date.
func (u User) Calendar(ctx context.Context) ([]Entry, error) {
	entries := []Entry{}
	err := u.lib.db.Read(ctx, func(tx store.Tx) error {
		owners, err := store.SharingOwners(tx, u.id)
		if err != nil {
			return err
		}
		if u.within != 0 {
			owners = nil
		}
		for _, owner := range slices.Insert(owners, 0, 0) {
			days, err := u.days(tx, Period{Owner: owner})
			if err != nil {
				return err
			}
			for _, day := range days {
				entry, err := day.entry(tx)
				if err != nil {
					return err
				}
				if entry.Wear > 0 {
					entries = append(entries, entry)
				}
			}
		}
		return nil
	})
	slices.SortStableFunc(entries, func(a, b Entry) int { return cmp.Compare(a.Date, b.Date) })
	return entries, err
}

func (g grant) entry(tx store.Tx) (Entry, error) {
	events, err := g.events(tx)
	if err != nil {
		return Entry{}, err
	}
	budget := diary.DayBudget(g.Date, events)
	entry := Entry{Day: g.name(), OwnerName: g.owner.Name, Access: g.access, Wear: budget.Wear}
	entry.Held = slices.ContainsFunc(g.Recordings, func(r store.Recording) bool { return r.Held })
	for _, amount := range budget.Activities {
		entry.Labelled += amount.Labelled
		entry.Proposed += amount.Proposed
	}
	var longest diary.Event
	for _, event := range events {
		if event.Visibility == diary.Clear && event.Len() > longest.Len() {
			longest = event
		}
	}
	entry.Cover, err = g.cover(tx, longest)
	return entry, err
}

// cover returns the moment in the middle of an event, or 0 if the user may not see it.
func (g grant) cover(tx store.Tx, event diary.Event) (int64, error) {
	if !g.access.seesFootage() {
		return 0, nil
	}
	return store.MomentAt(tx, event.Recording, event.Start+event.Len()/2)
}
