package library

import (
	"context"
	"maps"
	"slices"

	"egolens/server/internal/library/fault"
	"egolens/server/internal/library/store"
	"egolens/shared/codebook"
	"egolens/shared/diary"
)

// Activities lists an owner's code book in its order, then any other activity
// on the days that the account may see. Levels are joined by ";". A blind coder
// gets the names that the day's labels use, and nothing of where they are.
func (u User) Activities(ctx context.Context, owner int64) ([]string, error) {
	return store.Read(ctx, u.lib.db, func(tx store.Tx) ([]string, error) { return u.activities(tx, owner) })
}

func (u User) activities(tx store.Tx, owner int64) ([]string, error) {
	account, days, sees, err := u.codeBookOf(tx, owner)
	if err != nil {
		return nil, err
	}
	book := []string{}
	if sees {
		if book, err = store.Activities(tx, account); err != nil {
			return nil, err
		}
	}
	used, err := usedActivities(tx, days)
	for _, name := range book {
		delete(used, name)
	}
	return append(book, slices.Sorted(maps.Keys(used))...), err
}

// codeBookOf returns an owner's account, its days that the user may see, and whether the user may see its code book.
func (u User) codeBookOf(tx store.Tx, owner int64) (account int64, days []grant, sees bool, err error) {
	found, _, err := u.rightsTo(tx, owner)
	if err == nil {
		days, err = u.days(tx, Period{Owner: owner})
	}
	return found.ID, days, found.ID == u.id || slices.ContainsFunc(days, func(g grant) bool { return g.access.seesFootage() }), err
}

// AddActivities extends one's code book.
func (u User) AddActivities(ctx context.Context, names []string) error {
	return u.lib.db.Write(ctx, func(tx store.Tx) error { return u.addActivities(tx, names) })
}

func (u User) addActivities(tx store.Tx, names []string) error {
	tooMany := fault.Invalid.Errorf("a code book takes at most %d activities; add fewer, or remove some", codebook.MaxCodes)
	if len(names) > codebook.MaxCodes {
		return tooMany
	}
	for _, name := range names {
		name, err := cleanActivity(name)
		if err != nil {
			return err
		}
		if err := store.AddActivity(tx, u.id, name); err != nil {
			return err
		}
	}
	book, err := store.Activities(tx, u.id)
	if len(book) > codebook.MaxCodes {
		return tooMany
	}
	return err
}

// RemoveActivity takes an activity that no label uses out of the code book.
func (u User) RemoveActivity(ctx context.Context, name string) error {
	days, err := u.visibleDays(ctx, Period{})
	if err != nil {
		return err
	}
	used, err := store.Read(ctx, u.lib.db, func(tx store.Tx) (map[string]bool, error) { return usedActivities(tx, days) })
	switch {
	case err != nil:
		return err
	case used[name]:
		return fault.Invalid.Errorf("%q is in use; clear its labels, or rename it to another activity", name)
	}
	return u.lib.db.Write(ctx, func(tx store.Tx) error { return store.RemoveActivity(tx, u.id, name) })
}

func usedActivities(tx store.Tx, days []grant) (map[string]bool, error) {
	used := map[string]bool{}
	for _, day := range days {
		for _, r := range day.Recordings {
			for _, coder := range slices.Compact([]int64{0, day.coder}) {
				strokes, err := r.Strokes(tx, r.On(day.Date), coder)
				if err != nil {
					return nil, err
				}
				for _, label := range diary.Labels(strokes) {
					used[label.Value.Activity] = true
				}
			}
		}
	}
	return used, nil
}
