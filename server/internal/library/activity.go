package library

import (
	"cmp"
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

// codeBookOf returns whose code book an owner uses, and whether the user may see it. The
// days are those that the user may see and whose labels may lie outside it, as a study's do not.
func (u User) codeBookOf(tx store.Tx, owner int64) (book int64, days []grant, sees bool, err error) {
	if s, err := u.standingWith(tx, owner); err == nil && s.role != self {
		return s.Book(), nil, true, nil
	}
	rights, err := u.rightsTo(tx, owner)
	if err == nil {
		days, err = u.days(tx, Period{Owner: owner})
	}
	return rights.owner.ID, days, rights.shared == nil || slices.ContainsFunc(days, func(g grant) bool { return g.access.seesFootage() }), err
}

// AddActivities extends one's code book.
func (u User) AddActivities(ctx context.Context, names []string) error {
	return u.change(ctx, changeCodeBook, func(tx store.Tx, s standing) error { return addActivities(tx, s.Book(), names) })
}

func addActivities(tx store.Tx, owner int64, names []string) error {
	tooMany := fault.Invalid.Errorf("a code book takes at most %d activities; add fewer, or remove some", codebook.MaxCodes)
	if len(names) > codebook.MaxCodes {
		return tooMany
	}
	for _, name := range names {
		name, err := cleanActivity(name)
		if err != nil {
			return err
		}
		if err := store.AddActivity(tx, owner, name); err != nil {
			return err
		}
	}
	book, err := store.Activities(tx, owner)
	if len(book) > codebook.MaxCodes {
		return tooMany
	}
	return err
}

// RemoveActivity takes an activity that no label uses out of the code book.
func (u User) RemoveActivity(ctx context.Context, name string) error {
	used, err := view(ctx, u, changeCodeBook, func(tx store.Tx, s standing) (map[string]bool, error) {
		if s.role != self {
			return usedInStudy(tx, s.Book())
		}
		days, err := u.days(tx, Period{})
		if err != nil {
			return nil, err
		}
		return usedActivities(tx, days)
	})
	switch {
	case err != nil:
		return err
	case used[name]:
		return fault.Invalid.Errorf("%q is in use; clear its labels, or rename it to another activity", name)
	}
	return u.change(ctx, changeCodeBook, func(tx store.Tx, s standing) error { return store.RemoveActivity(tx, s.Book(), name) })
}

// usedInStudy returns the activities that anyone has given any of a study's footage, blind or not.
func usedInStudy(tx store.Tx, study int64) (map[string]bool, error) {
	used := map[string]bool{}
	recordings, err := store.Recordings(tx, study, diary.Always)
	for _, r := range recordings {
		coders, err := r.Coders(tx, diary.Always)
		coders = slices.DeleteFunc(coders, func(coder int64) bool { return coder == study })
		if err := cmp.Or(err, addUsed(tx, used, r, diary.Always, append(coders, 0))); err != nil {
			return nil, err
		}
	}
	return used, err
}

func usedActivities(tx store.Tx, days []grant) (map[string]bool, error) {
	used := map[string]bool{}
	for _, day := range days {
		for _, r := range day.Recordings {
			if err := addUsed(tx, used, r, r.On(day.Date), slices.Compact([]int64{0, day.coder})); err != nil {
				return nil, err
			}
		}
	}
	return used, nil
}

func addUsed(tx store.Tx, used map[string]bool, r store.Recording, span diary.Span, coders []int64) error {
	for _, coder := range coders {
		strokes, err := r.Strokes(tx, span, coder)
		if err != nil {
			return err
		}
		for _, label := range diary.Labels(strokes) {
			used[label.Value.Activity] = true
		}
	}
	return nil
}
