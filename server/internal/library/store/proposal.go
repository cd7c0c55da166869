package store

import "egolens/shared/diary"

// SaveProposals replaces the recording's proposals with a model's. It does
// nothing if either has changed since it was read.
func (r Recording) SaveProposals(tx Tx, m Model, proposals diary.Track[diary.Label]) error {
	models, err := Models(tx, r.Owner)
	if err != nil || InUse(models, r.Kind).ID != m.ID {
		return err
	}
	if current, err := r.unchanged(tx); !current {
		return err
	}
	if err := tx.exec(`DELETE FROM proposals WHERE recording = ?`, r.ID); err != nil {
		return err
	}
	for _, p := range proposals {
		if err := tx.exec(`INSERT INTO proposals VALUES (?, ?, ?, ?, ?, ?)`,
			r.ID, p.Start, p.End, p.Value.Activity, p.Value.Confidence, m.Title()); err != nil {
			return err
		}
	}
	return tx.exec(`UPDATE recordings SET proposer = ? WHERE id = ?`, m.ID, r.ID)
}

// Proposals returns the parts of the recording's proposals that lie in a span.
func (r Recording) Proposals(tx Tx, span diary.Span) (diary.Track[diary.Label], error) {
	return queryAll(tx, func(p *diary.Piece[diary.Label]) []any {
		p.Value.Proposed = true
		return []any{&p.Start, &p.End, &p.Value.Activity, &p.Value.Confidence, &p.Value.By}
	}, `SELECT max(start, ?2), min(stop, ?3), activity, confidence, model FROM proposals
		WHERE recording = ?1 AND stop > ?2 AND start < ?3 ORDER BY start`, r.ID, span.Start, span.End)
}
