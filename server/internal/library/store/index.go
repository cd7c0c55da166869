package store

// IndexStage says how much of a recording is in the index.
type IndexStage int

// The stages, in their order.
const (
	Unindexed IndexStage = iota
	Named                // a few pictures of each event, which is enough to propose from
	Indexed              // every picture that the index takes
)

// reachedStage is a recording's stage, unless its moments or events have changed since it got there.
const reachedStage = `iif(index_changes = changes, index_stage, 0)`

// NextToIndex returns a recording that is short of a stage, and the next stage
// for it, or ErrNoRow. An owner of 0 stands for all. It takes only
// recordings whose events have been cut by the vectors of a sampling. A video
// that has only its preview is named once, and then waits for the rest.
//
// All recordings are named before any is indexed whole. Those with labels go
// first, since the others' proposals are learnt from them, and then the newest.
func NextToIndex(tx Tx, owner int64, goal IndexStage, cutBy Sampling) (r Recording, next IndexStage, err error) {
	row, err := queryOne(tx, func(row *[2]int64) []any { return []any{&row[0], &row[1]} },
		`SELECT id, `+reachedStage+` AS reached FROM recordings WHERE (?3 IN (0, owner) OR owner IN (SELECT id FROM owners WHERE study = ?3)) AND reached < ?4 AND cut = changes
		AND (previewed > 0 AND index_stage = 0 OR EXISTS (SELECT 1 FROM sampled WHERE recording = recordings.id AND sampling = `+samplingID+`))
		ORDER BY reached, EXISTS (SELECT 1 FROM strokes WHERE recording = recordings.id) DESC, id DESC LIMIT 1`, cutBy.key(owner, goal)...)
	if err == nil {
		r, err = FindRecording(tx, row[0])
	}
	return r, IndexStage(row[1] + 1), err
}

// CountIndexed brings Recording.Indexed up to date with the vectors of the index's sampling.
func (r Recording) CountIndexed(tx Tx, index Sampling) error {
	return tx.exec(`UPDATE recordings SET indexed = (SELECT count(*) FROM moments
		JOIN vectors ON moment = moments.id AND sampling = `+samplingID+` WHERE recording = ?3) WHERE id = ?3`, index.key(r.ID)...)
}

// ReachStage notes that the recording has reached a stage, so that its proposals,
// and the models that learn from its labels, are out of date. It does nothing if
// the recording has changed since it was read.
func (r Recording) ReachStage(tx Tx, stage IndexStage) error {
	if current, err := r.unchanged(tx); !current {
		return err
	}
	if err := tx.exec(`UPDATE recordings SET index_stage = ?, index_changes = changes, proposer = 0 WHERE id = ?`, stage, r.ID); err != nil {
		return err
	}
	return tx.exec(`UPDATE owners SET revision = revision + 1 WHERE id = ? AND EXISTS (SELECT 1 FROM strokes WHERE recording = ?)`, r.Owner, r.ID)
}

// IndexProgress says how much of an owner's footage is in the index.
type IndexProgress struct {
	// Done and Total count pictures. Total is an estimate until the two are equal.
	Done  int `json:"done"`
	Total int `json:"total"`
	// Unnamed counts the recordings that have not reached the stage Named.
	Unnamed int `json:"unnamed"`
}

// IndexProgressOf returns an owner's progress, given that the index takes one
// of each videoStride moments of video. A previewed video may lack most of its moments, so its length counts too.
func IndexProgressOf(tx Tx, owner int64, videoStride int64) (IndexProgress, error) {
	return queryOne(tx, func(p *IndexProgress) []any { return []any{&p.Done, &p.Total, &p.Unnamed} },
		`SELECT ifnull(sum(indexed), 0), ifnull(sum(iif(`+reachedStage+` = ?2, indexed, max(indexed + 1,
			(SELECT count(*) FROM moments WHERE recording = recordings.id AND view = 'clear') / iif(kind = 'video', ?3, 1),
			iif(previewed > 0, (SELECT ifnull(sum(duration), 0) FROM files WHERE recording = recordings.id AND speed = 1) / 1000 / ?3, 0)))), 0),
		count(*) FILTER (WHERE index_stage = 0) FROM recordings WHERE owner IN `+under, owner, Indexed, videoStride)
}
