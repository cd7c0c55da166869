package store

import "egolens/shared/diary"

// AddTag puts a tag on one of the recording's moments.
func (r Recording) AddTag(tx Tx, moment int64, tag string) error {
	return tx.exec(`INSERT OR IGNORE INTO tags VALUES (?, ?, ?)`, moment, r.Owner, tag)
}

// RemoveTag takes a tag off a moment.
func RemoveTag(tx Tx, moment int64, tag string) error {
	return tx.exec(`DELETE FROM tags WHERE moment = ? AND tag = ?`, moment, tag)
}

// ClearTags takes all tags off a moment.
func ClearTags(tx Tx, moment int64) error {
	return tx.exec(`DELETE FROM tags WHERE moment = ?`, moment)
}

// Tags returns the tags that an account's moments have, in order.
// Those of held recordings count only if asked for.
func Tags(tx Tx, owner int64, held bool) ([]string, error) {
	return queryColumn[string](tx, `SELECT DISTINCT tag FROM tags JOIN moments ON moments.id = moment JOIN recordings ON recordings.id = recording
		WHERE tags.owner = ? AND (? OR NOT held) ORDER BY tag`, owner, held)
}

// Tags returns the recording's tags, by the IDs of its moments.
func (r Recording) Tags(tx Tx) (map[int64][]string, error) {
	var (
		moment int64
		tag    string
		tags   = map[int64][]string{}
	)
	return tags, tx.each([]any{&moment, &tag}, func() error {
		tags[moment] = append(tags[moment], tag)
		return nil
	}, `SELECT moment, tag FROM moments JOIN tags ON moment = id WHERE recording = ? ORDER BY tag`, r.ID)
}

// TagList returns the tags on the recording's moments within a span as one text, which changes whenever they do.
func (r Recording) TagList(tx Tx, span diary.Span) (string, error) {
	return queryValue[string](tx, `SELECT json_group_array(moment || ' ' || tag) FROM moments JOIN tags ON moment = id
		WHERE recording = ? AND time >= ? AND time < ?`, r.ID, span.Start, span.End)
}

// Tagged returns an account's moments with a tag, by recording and in time order.
func Tagged(tx Tx, owner int64, tag string) (map[int64][]Moment, error) {
	var m Moment
	tagged := map[int64][]Moment{}
	// CROSS JOIN has SQLite start from the tags, which are far fewer.
	return tagged, tx.each(m.fields(), func() error {
		tagged[m.Recording] = append(tagged[m.Recording], m)
		return nil
	}, `SELECT id, recording, file, time, view FROM tags CROSS JOIN moments ON id = moment WHERE owner = ? AND tag = ? ORDER BY time`, owner, tag)
}
