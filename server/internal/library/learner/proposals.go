package learner

import (
	"context"

	"egolens/server/internal/library/analysis"
	"egolens/server/internal/library/propose"
	"egolens/server/internal/library/store"
	"egolens/shared/diary"
)

// renew replaces a recording's proposals with those of a model. It calls load only
// if the model has learnt something and the recording has the vectors that it needs.
func (l *Learner) renew(ctx context.Context, id int64, m store.Model, load func() (propose.Proposer, error)) error {
	var (
		r       store.Recording
		backlog []store.Sampling
	)
	err := l.db.Read(ctx, func(tx store.Tx) (err error) {
		if r, err = store.FindRecording(tx, id); err == nil {
			backlog, err = analysis.Backlog(tx, r, []store.Model{m})
		}
		return err
	})
	if err != nil || r.Proposer == m.ID {
		return err
	}
	var proposals diary.Track[diary.Label]
	if len(m.Summary.Activities) > 0 && len(backlog) == 0 {
		proposer, err := load()
		if err != nil {
			return err
		}
		if proposals, err = proposer.Propose(ctx, r); err != nil {
			return err
		}
	}
	return l.db.Write(ctx, func(tx store.Tx) error { return r.SaveProposals(tx, m, proposals) })
}
