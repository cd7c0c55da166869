package library

import (
	"context"
	"maps"
	"slices"

	"egolens/server/internal/library/fault"
	"egolens/server/internal/library/store"
	"egolens/shared/diary"
)

// NameChange is what a rename does to one activity.
type NameChange struct {
	diary.Rename
	// Merges says that the new name is in use, so that two activities become one.
	Merges bool `json:"merges"`
	// Minutes is the time that people have labelled with the old name.
	Minutes float64 `json:"minutes"`
}

// PreviewRename lists what RenameActivity would change, in order of name, or
// returns the error that it would.
func (u User) PreviewRename(ctx context.Context, rename diary.Rename) ([]NameChange, error) {
	rename, err := cleanRename(rename)
	if err != nil {
		return nil, err
	}
	return view(ctx, u, changeCodeBook, func(tx store.Tx, s standing) ([]NameChange, error) { return u.nameChanges(tx, s.Owner, rename) })
}

// RenameActivity renames one of one's activities in the code book and in
// every label, blind coders' too. It returns the number of the edit, for Undo.
func (u User) RenameActivity(ctx context.Context, rename diary.Rename) (int64, error) {
	rename, err := cleanRename(rename)
	if err != nil {
		return 0, err
	}
	// The preview checks the new names. It reads every day, so it stays outside the write.
	if _, err := u.PreviewRename(ctx, rename); err != nil {
		return 0, err
	}
	return write(ctx, u, changeCodeBook, func(tx store.Tx, s standing) (int64, error) { return store.Rename(tx, s.Book(), u.id, rename) })
}

// cleanRename leaves From unchecked, so that a name which is past the limits can be shortened.
func cleanRename(rename diary.Rename) (_ diary.Rename, err error) {
	if rename.From == diary.NoActivity {
		return rename, fault.Invalid.Errorf("%q keeps its name, since the Library learns from it where actions begin and end; give its events another label instead", diary.NoActivity)
	}
	if rename.To, err = cleanActivity(rename.To); err == nil && rename.To == rename.From {
		err = fault.Invalid.Errorf("that is its name already; type another")
	}
	return rename, err
}

func (u User) nameChanges(tx store.Tx, owner store.Owner, rename diary.Rename) ([]NameChange, error) {
	minutes, err := u.labelledMinutes(tx, owner)
	if err != nil {
		return nil, err
	}
	var changes []NameChange
	for _, name := range slices.Sorted(maps.Keys(minutes)) {
		renamed := rename.Apply(name)
		if renamed == name {
			continue
		}
		if _, err := cleanActivity(renamed); err != nil {
			return nil, fault.Invalid.Errorf("%q would be renamed too, but then %w", name, err)
		}
		_, inUse := minutes[renamed]
		changes = append(changes, NameChange{diary.Rename{From: name, To: renamed}, inUse && rename.Apply(renamed) == renamed, minutes[name]})
	}
	if len(changes) == 0 {
		return nil, fault.NotFound.Errorf("you have no activity %q, or no longer; reload the page", rename.From)
	}
	return changes, nil
}

// labelledMinutes returns all of an owner's activities, each with the time that people have labelled with it.
func (u User) labelledMinutes(tx store.Tx, owner store.Owner) (map[string]float64, error) {
	days, err := u.allDays(tx, owner)
	if err != nil {
		return nil, err
	}
	names, err := u.activities(tx, owner.ID)
	if err != nil {
		return nil, err
	}
	minutes := map[string]float64{}
	for _, name := range names {
		minutes[name] = 0
	}
	for _, day := range days {
		events, err := day.events(tx)
		if err != nil {
			return nil, err
		}
		for _, amount := range diary.DayBudget(day.Date, events).Activities {
			minutes[amount.Activity] += amount.Labelled
		}
	}
	return minutes, nil
}
