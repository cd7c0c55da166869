package store

import "cmp"

// Receipt says what a wearer's withdrawal erased.
type Receipt struct {
	Wearer string `json:"wearer"`
	Time   int64  `json:"time"`
	Who    string `json:"who"`
	Days   int    `json:"days"`
	Photos int    `json:"photos"`
	Videos int    `json:"videos"`
	// InPlace counts the files that were only referred to, and so are still in their archive.
	InPlace int `json:"inPlace"`
	Models  int `json:"models"`
	// Downloaded counts the models that learnt from the wearer and were downloaded. Their files are out of reach.
	Downloaded int `json:"downloaded"`
}

func (r *Receipt) fields() []any {
	return []any{&r.Wearer, &r.Time, &r.Who, &r.Days, &r.Photos, &r.Videos, &r.InPlace, &r.Models, &r.Downloaded}
}

// Receipts returns a study's receipts, the oldest first.
func Receipts(tx Tx, study int64) ([]Receipt, error) {
	return queryAll(tx, (*Receipt).fields,
		`SELECT wearer, time, who, days, photos, videos, in_place, models, downloaded FROM receipts WHERE study = ? ORDER BY time`, study)
}

// Insert adds the receipt to a study.
func (r Receipt) Insert(tx Tx, study int64) error {
	return tx.exec(`INSERT INTO receipts VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`, append([]any{study}, r.fields()...)...)
}

// taughtByWearer picks the models that may have learnt from the wearer ?1: theirs, their
// study's, whether learnt or loaded, and any that was downloaded from it and loaded elsewhere.
const taughtByWearer = `owner = ?1 OR owner = (SELECT study FROM owners WHERE id = ?1)
	OR fingerprint IN (SELECT fingerprint FROM downloaded_models WHERE wearer = ?1)`

// Tally returns a receipt with the counts of all that a wearer has.
func Tally(tx Tx, wearer Owner) (Receipt, error) {
	days, err := Days(tx, wearer.ID, "", "")
	if err != nil {
		return Receipt{}, err
	}
	r, err := queryOne(tx, func(r *Receipt) []any { return []any{&r.Photos, &r.Videos, &r.InPlace, &r.Models, &r.Downloaded} },
		`SELECT count(*) FILTER (WHERE duration = 0), count(*) FILTER (WHERE duration > 0), count(*) FILTER (WHERE path LIKE '/%'),
		(SELECT count(*) FROM models WHERE length(file) > 0 AND (`+taughtByWearer+`)), (SELECT count(*) FROM downloaded_models WHERE wearer = ?1)
		FROM files WHERE owner = ?1`, wearer.ID)
	r.Wearer, r.Days = wearer.Name, len(days)
	return r, err
}

// DeleteModelsOf deletes every model that may have learnt from a wearer, with its proposals.
func DeleteModelsOf(tx Tx, wearer Owner) error {
	ids, err := queryColumn[int64](tx, `SELECT id FROM models WHERE imported AND (`+taughtByWearer+`)`, wearer.ID)
	for _, id := range ids {
		err = cmp.Or(err, Model{ID: id}.Delete(tx))
	}
	return cmp.Or(err, DeleteLearntModels(tx, wearer.Study))
}

// NoteDownload remembers the wearers that a study's model may have learnt from.
func NoteDownload(tx Tx, study int64, fingerprint []byte) error {
	return tx.exec(`INSERT OR IGNORE INTO downloaded_models SELECT DISTINCT ?2, owner FROM edits WHERE owner IN `+under+` AND owner != ?1 AND coder IS NULL`,
		study, fingerprint)
}

// TaughtByWithdrawn reports whether a model was downloaded from a study, and a wearer that it learnt from has gone since.
func TaughtByWithdrawn(tx Tx, fingerprint []byte) (bool, error) {
	return queryValue[bool](tx, `SELECT EXISTS (SELECT 1 FROM downloaded_models WHERE fingerprint = ? AND wearer NOT IN (SELECT id FROM owners))`, fingerprint)
}

// HoldAll hides all of a wearer's footage from the study's team and models.
func HoldAll(tx Tx, wearer int64) error {
	return tx.exec(`UPDATE recordings SET held = 1 WHERE owner = ?`, wearer)
}

// Withdrawn returns the wearers who have a receipt, and are not yet wholly erased.
func Withdrawn(tx Tx) ([]int64, error) {
	return queryColumn[int64](tx, `SELECT id FROM owners JOIN receipts USING (study) WHERE wearer = title`)
}
