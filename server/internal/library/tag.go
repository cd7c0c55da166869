package library

import (
	"context"
	"slices"

	"egolens/server/internal/library/fault"
	"egolens/server/internal/library/store"
)

// MaxTags is the most tags on one moment, besides Favourite.
const MaxTags = 50

// SetTags replaces a moment's tags.
func (u User) SetTags(ctx context.Context, moment int64, tags []string) error {
	return u.lib.db.Write(ctx, func(tx store.Tx) error {
		m, err := u.moment(tx, moment)
		switch {
		case err != nil:
			return err
		case !m.access.seesLabels():
			return fault.Forbidden.Errorf("tags are hidden while you code blind; use labels instead")
		case len(tags) > MaxTags+1 || len(tags) > MaxTags && !slices.Contains(tags, Favourite):
			return fault.Invalid.Errorf("a photo takes at most %d tags; remove some", MaxTags)
		}
		if err := store.ClearTags(tx, moment); err != nil {
			return err
		}
		for _, tag := range tags {
			if tag, err = cleanName("a tag", tag); err != nil {
				return err
			}
			if err := m.recording.AddTag(tx, moment, tag); err != nil {
				return err
			}
		}
		return nil
	})
}

// Tags lists the tags on one's own moments.
func (u User) Tags(ctx context.Context) ([]string, error) {
	return view(ctx, u, browse, func(tx store.Tx, s standing) ([]string, error) { return store.Tags(tx, s.ID, s.role == Wearer) })
}
