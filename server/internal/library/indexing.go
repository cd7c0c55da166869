package library

import (
	"context"
	"time"

	"egolens/server/internal/extract"
	"egolens/server/internal/library/index"
	"egolens/server/internal/library/store"
	"egolens/shared/diary"
	"egolens/shared/feature"
)

// How soon Work notices that there is more to index, and how long it waits after a failure.
const (
	indexEvery = 500 * time.Millisecond
	indexRetry = time.Minute
)

// Indexing says how far an account's index has come.
type Indexing struct {
	store.IndexProgress
	// Unread says that some activities' own words wait for the text tower. Until
	// it has read them, those activities are learnt from their examples alone.
	Unread bool `json:"unread"`
	// Proposals changes whenever the account has new proposals, or is about to.
	Proposals int64 `json:"proposals"`
}

// Indexing reports on one's own index.
func (u User) Indexing(ctx context.Context) (Indexing, error) {
	return view(ctx, u, useModels, func(tx store.Tx, s standing) (state Indexing, err error) {
		if state.IndexProgress, err = index.Progress(tx, s.Book()); err != nil {
			return state, err
		}
		unread, err := store.UnreadPhrases(tx, s.Book(), 1)
		if err != nil {
			return state, err
		}
		state.Unread = len(unread) > 0
		state.Proposals, err = store.ProposalsVersion(tx, s.Book())
		return state, err
	})
}

// Index brings one's footage to a stage without waiting for Work, and
// proposes for it. The activities' own words are read only if the extractor has
// the text tower already.
func (u User) Index(ctx context.Context, ex extract.Watched, goal store.IndexStage) error {
	s, err := u.check(ctx, useModels)
	if err != nil {
		return err
	}
	if err := u.lib.index.Pictures(ctx, ex, s.Book(), goal); err != nil {
		return err
	}
	// Learning finds out which phrases are needed.
	if err := u.refreshAll(ctx, never); err != nil {
		return err
	}
	if status, _ := ex.Status(); status.Has(feature.TextTower) {
		if err := u.lib.index.Phrases(ctx, ex, s.Book()); err != nil {
			return err
		}
	}
	return u.refreshAll(ctx, always)
}

// proposeFor renews the proposals of a recording that has more in the index. Where
// it has labels, the next recording may change the model again, so that is left to Work's sweep.
func (l *Library) proposeFor(ctx context.Context, r store.Recording) error {
	var labelled bool
	err := l.db.Read(ctx, func(tx store.Tx) (err error) {
		if r, err = store.FindRecording(tx, r.ID); err != nil {
			return err
		}
		strokes, err := r.Strokes(tx, diary.Always, 0)
		labelled = len(strokes) > 0
		return err
	})
	if err != nil || labelled {
		return err
	}
	return l.learner.Refresh(ctx, []store.Recording{r}, always)
}

// withTower returns a job for Work that waits for a tower's weights, and rests after a failure.
func withTower(ctx context.Context, ex extract.Watched, tower feature.Tower, do func() error) func() error {
	var failed time.Time
	return func() error {
		if time.Since(failed) < indexRetry {
			return nil
		}
		err := extract.Await(ctx, ex, tower)
		if err == nil {
			err = do()
		}
		if err != nil {
			failed = time.Now()
		}
		return err
	}
}
