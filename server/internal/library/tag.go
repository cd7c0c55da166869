package library

import (
	"context"

	"egolens/server/internal/library/catalog"
	"egolens/server/internal/library/fault"
	"egolens/server/internal/library/store"
)

// MaxTags is the most tags on one moment.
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
		case len(tags) > MaxTags:
			return fault.Invalid.Errorf("a photo takes at most %d tags; remove some", MaxTags)
		}
		if err := tx.Exec(`DELETE FROM tags WHERE moment = ?`, moment); err != nil {
			return err
		}
		for _, tag := range tags {
			if tag, err = cleanName("a tag", tag); err != nil {
				return err
			}
			if err := tx.Exec(`INSERT OR IGNORE INTO tags VALUES (?, ?, ?)`, moment, m.recording.Owner, tag); err != nil {
				return err
			}
		}
		return nil
	})
}

// Tags lists the tags on one's own moments.
func (u User) Tags(ctx context.Context) ([]string, error) {
	return store.View(ctx, u.lib.db, func(tx store.Tx) ([]string, error) {
		return store.Column[string](tx, `SELECT DISTINCT tag FROM tags WHERE owner = ? ORDER BY tag`, u.id)
	})
}

// tagsOf returns the tags of a recording, by moment.
func tagsOf(tx store.Tx, r catalog.Recording) (map[int64][]string, error) {
	var (
		moment int64
		tag    string
		tags   = map[int64][]string{}
	)
	return tags, tx.Each([]any{&moment, &tag}, func() error {
		tags[moment] = append(tags[moment], tag)
		return nil
	}, `SELECT moment, tag FROM moments JOIN tags ON moment = id WHERE recording = ? ORDER BY tag`, r.ID)
}
