package store

import (
	"cmp"
	"database/sql"
	"encoding/json"

	"egolens/shared/feature"
)

// PhraseVectors returns the vectors of those of an owner's phrases that have one.
func PhraseVectors(tx Tx, owner int64) (map[string][]float32, error) {
	var (
		vectors = map[string][]float32{}
		phrase  string
		data    sql.RawBytes
	)
	err := tx.each([]any{&phrase, &data}, func() (err error) {
		vectors[phrase], err = feature.Float16.Parse(data)
		return err
	}, `SELECT phrase, vector FROM phrases WHERE owner = ? AND vector IS NOT NULL`, owner)
	return vectors, err
}

// NeedPhrases sets the phrases that each of an owner's activities needs, and forgets all others.
func NeedPhrases(tx Tx, owner int64, byActivity map[string][]string) error {
	const needed = `WITH needed (phrase, activity) AS (SELECT phrase.value, activity.key FROM json_each(?2) AS activity, json_each(activity.value) AS phrase
		WHERE phrase.type = 'text') `
	text, _ := json.Marshal(byActivity)
	return cmp.Or(
		// A renamed activity keeps the vectors of its descriptions.
		tx.exec(needed+`INSERT OR IGNORE INTO phrases SELECT ?1, phrase, activity,
			(SELECT vector FROM phrases WHERE owner = ?1 AND phrase = needed.phrase) FROM needed`, owner, string(text)),
		tx.exec(needed+`DELETE FROM phrases WHERE owner = ?1 AND (phrase, activity) NOT IN needed`, owner, string(text)),
	)
}

// forgetPhrases deletes the phrases of the activities that are not in an owner's code book.
// Those that labels still use are read again.
func forgetPhrases(tx Tx, owner int64) error {
	return tx.exec(`DELETE FROM phrases WHERE owner = ?1 AND activity NOT IN (SELECT name FROM activities WHERE owner = ?1)`, owner)
}

// Phrase is a phrase that an owner needs.
type Phrase struct {
	Owner int64
	Text  string
}

// UnreadPhrases returns at most limit phrases that lack a vector. An owner of 0 stands for all.
func UnreadPhrases(tx Tx, owner int64, limit int) ([]Phrase, error) {
	return queryAll(tx, func(p *Phrase) []any { return []any{&p.Owner, &p.Text} },
		`SELECT owner, phrase FROM phrases WHERE vector IS NULL AND ? IN (0, owner) LIMIT ?`, owner, limit)
}

// Save stores the phrase's vector, if it is still needed. With the last one that
// was lacking, the owner's models have something new to learn from.
func (p Phrase) Save(tx Tx, vector []float32) error {
	return cmp.Or(tx.exec(`UPDATE phrases SET vector = ? WHERE owner = ? AND phrase = ?`, feature.Float16.Append(nil, vector), p.Owner, p.Text),
		tx.exec(`UPDATE owners SET revision = revision + 1 WHERE id = ?1
			AND NOT EXISTS (SELECT 1 FROM phrases WHERE owner = ?1 AND vector IS NULL)`, p.Owner))
}
