package store

import "egolens/shared/diary"

// LearntKinds returns the kinds of learnt model that propose for the recording,
// the weakest first. Only the model of video sees motion, so it stays in use
// once a video is indexed.
func (r Recording) LearntKinds() []Kind {
	switch {
	case r.IndexStage == Unindexed:
		return []Kind{r.Kind}
	case r.Kind == Video:
		return []Kind{Words, Video}
	}
	return []Kind{Words}
}

// Proposers are the models that propose for a recording. Each one's proposals
// lie over those of the ones before it.
type Proposers []Model

// Proposers picks them from its owner's Models. An imported model proposes
// alone. In a study the last is the wearer's own, which adapts the study's to them.
func (r Recording) Proposers(models []Model) (proposers Proposers) {
	general := OwnedBy(models, r.Book())
	if m := InUse(general, r.Kind); m.Imported {
		return Proposers{m}
	}
	for _, kind := range r.LearntKinds() {
		proposers = append(proposers, InUse(general, kind))
	}
	if r.Study != 0 {
		proposers = append(proposers, InUse(OwnedBy(models, r.Owner), r.Kind))
	}
	return proposers
}

// ID is the newest model's, so it changes whenever one of them is replaced.
func (p Proposers) ID() (id int64) {
	for _, m := range p {
		id = max(id, m.ID)
	}
	return id
}

// SaveProposals replaces the recording's proposals with those of some models. It
// does nothing if the recording, its index or the models have changed since they were read.
func (r Recording) SaveProposals(tx Tx, by Proposers, proposals diary.Track[diary.Label]) error {
	models, err := Models(tx, r.Owner)
	if err != nil || r.Proposers(models).ID() != by.ID() {
		return err
	}
	now, err := FindRecording(tx, r.ID)
	if err != nil || now.Changes != r.Changes || now.CutChanges != r.CutChanges || now.IndexStage != r.IndexStage {
		return err
	}
	if err := tx.exec(`DELETE FROM proposals WHERE recording = ?`, r.ID); err != nil {
		return err
	}
	for _, p := range proposals {
		if err := tx.exec(`INSERT INTO proposals VALUES (?, ?, ?, ?, ?, ?)`,
			r.ID, p.Start, p.End, p.Value.Activity, p.Value.Confidence, p.Value.By); err != nil {
			return err
		}
	}
	return tx.exec(`UPDATE recordings SET proposer = ? WHERE id = ?`, by.ID(), r.ID)
}

// ProposalsVersion returns a number that changes when any of an owner's
// recordings gets new proposals, or its models have something new to learn.
func ProposalsVersion(tx Tx, owner int64) (int64, error) {
	return queryValue[int64](tx, `SELECT revision + (SELECT ifnull(sum(proposer + index_stage), 0) FROM recordings WHERE owner IN `+under+`)
		FROM owners WHERE id = ?1`, owner)
}

// Proposals returns the parts of the recording's proposals that lie in a span.
func (r Recording) Proposals(tx Tx, span diary.Span) (diary.Track[diary.Label], error) {
	return queryAll(tx, func(p *diary.Piece[diary.Label]) []any {
		p.Value.Proposed = true
		return []any{&p.Start, &p.End, &p.Value.Activity, &p.Value.Confidence, &p.Value.By}
	}, `SELECT max(start, ?2), min(stop, ?3), activity, confidence, model FROM proposals
		WHERE recording = ?1 AND stop > ?2 AND start < ?3 ORDER BY start`, r.ID, span.Start, span.End)
}
