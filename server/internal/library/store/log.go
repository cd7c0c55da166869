package store

import "egolens/shared/diary"

// Deed is what an entry in a study's log says was done.
type Deed string

// The deeds.
const (
	Viewed     Deed = "viewed"
	Exported   Deed = "exported"
	Deleted    Deed = "deleted"
	Released   Deed = "released"
	HandedOver Deed = "handed over" // the desk, to a wearer
	Withdrew   Deed = "withdrew"
	Changed    Deed = "changed" // the team or the rules
)

// LogEntry is a line of a study's log.
type LogEntry struct {
	ID    int64  `json:"id"`
	Study int64  `json:"-"`
	Time  int64  `json:"time"`
	Who   string `json:"who"`
	Deed  Deed   `json:"deed"`
	// Wearer is a code. It, Date and Detail may each be empty.
	Wearer string     `json:"wearer"`
	Date   diary.Date `json:"date"`
	Detail string     `json:"detail"`
}

// LoggedSince reports whether the log has had an entry like this one since a time.
func (e LogEntry) LoggedSince(tx Tx, time int64) (bool, error) {
	return queryValue[bool](tx, `SELECT EXISTS (SELECT 1 FROM study_log
		WHERE study = ? AND wearer = ? AND date = ? AND who = ? AND time >= ? AND deed = ? AND detail = ?)`,
		e.Study, e.Wearer, e.Date, e.Who, time, e.Deed, e.Detail)
}

// Insert adds the entry to its study's log.
func (e LogEntry) Insert(tx Tx) error {
	return tx.exec(`INSERT INTO study_log VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)`, e.Study, e.Time, e.Who, e.Deed, e.Wearer, e.Date, e.Detail)
}

// LogFilter picks entries of a log. A field that is empty picks all.
type LogFilter struct {
	Wearer string `json:"wearer"`
	Deed   Deed   `json:"deed,omitzero"`
	// Before is an entry's ID.
	Before int64 `json:"before"`
}

// Log returns at most limit entries of a study's log, the latest first.
func Log(tx Tx, study int64, f LogFilter, limit int) ([]LogEntry, error) {
	return queryAll(tx, func(e *LogEntry) []any { return []any{&e.ID, &e.Time, &e.Who, &e.Deed, &e.Wearer, &e.Date, &e.Detail} },
		`SELECT id, time, who, deed, wearer, date, detail FROM study_log
		WHERE study = ? AND ? IN ('', wearer) AND ? IN ('', deed) AND (?4 = 0 OR id < ?4) ORDER BY id DESC LIMIT ?`,
		study, f.Wearer, f.Deed, f.Before, limit)
}
