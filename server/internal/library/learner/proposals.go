package learner

import (
	"context"
	"slices"
	"sync"

	"egolens/server/internal/library/analysis"
	"egolens/server/internal/library/propose"
	"egolens/server/internal/library/store"
	"egolens/shared/diary"
)

// renewal renews some recordings' proposals, and loads each model at most once.
// It is safe for concurrent use.
type renewal struct {
	db *store.DB
	// loaded has a func() (propose.Proposer, error) for each model's ID.
	loaded sync.Map
}

func (n *renewal) proposer(ctx context.Context, m store.Model) (propose.Proposer, error) {
	load, _ := n.loaded.LoadOrStore(m.ID, sync.OnceValues(func() (propose.Proposer, error) { return propose.Load(ctx, n.db, m) }))
	return load.(func() (propose.Proposer, error))()
}

// renew replaces a recording's proposals, unless they are those of its models already.
// A model proposes nothing while the recording lacks vectors that its import is to give it,
// except for the model of words, which makes do with those that are in the index.
func (n *renewal) renew(ctx context.Context, id int64, models []store.Model) error {
	r, err := store.Read(ctx, n.db, func(tx store.Tx) (store.Recording, error) { return store.FindRecording(tx, id) })
	proposers := r.Proposers(models)
	if err != nil || r.Proposer == proposers.ID() {
		return err
	}
	open, err := store.Read(ctx, n.db, func(tx store.Tx) (diary.Track[diary.Visibility], error) { return propose.OpenEvents(tx, r) })
	if err != nil {
		return err
	}
	var proposals diary.Track[diary.Label]
	for _, m := range proposers {
		if r.Study != 0 && len(open) == 0 || len(m.Summary.Activities) == 0 && !m.Summary.Everyday {
			continue
		}
		ready, err := store.Read(ctx, n.db, func(tx store.Tx) (bool, error) { return analysis.Ready(tx, r, m.Sampling) })
		if err != nil {
			return err
		}
		if !ready && m.Kind != store.Words {
			continue
		}
		proposer, err := n.proposer(ctx, m)
		if err != nil {
			return err
		}
		more, err := proposer.Propose(ctx, r)
		if err != nil {
			return err
		}
		if m.Owner != r.Book() {
			more = adapted(proposals, more, m.Summary.Activities)
		}
		proposals = diary.Flatten(append(proposals, more...))
	}
	return n.db.Write(ctx, func(tx store.Tx) error { return r.SaveProposals(tx, proposers, proposals) })
}

// adapted returns the proposals of a wearer's own model that are to replace the study's. That model
// knows only the wearer's labelled activities, so it has no say where the study's proposes another.
func adapted(general, own diary.Track[diary.Label], known []string) diary.Track[diary.Label] {
	for _, proposal := range general {
		if !slices.Contains(known, proposal.Value.Activity) {
			own = own.Erase(proposal.Span)
		}
	}
	return own
}
