package library

import (
	"context"
	"sync"
	"time"

	"egolens/server/internal/library/fault"
	"egolens/server/internal/library/store"
)

// maxWait is how long a page that shows many days waits for fresh proposals.
const maxWait = time.Second

// Propose learns from the latest labels, proposes for one day, and returns its Events.
func (u User) Propose(ctx context.Context, day Day) (Timeline, error) {
	if err := u.lib.db.Read(ctx, func(tx store.Tx) error { _, err := u.day(tx, day); return err }); err != nil {
		return Timeline{}, err
	}
	if err := u.refresh(ctx, Period{day.Owner, day.Date, day.Date}, always); err != nil {
		return Timeline{}, err
	}
	return u.Events(ctx, day)
}

// refresh renews the proposals of the days that the user may see, for as long as more returns true.
func (u User) refresh(ctx context.Context, period Period, more func() bool) error {
	days, err := u.visibleDays(ctx, period)
	if err != nil {
		return err
	}
	return u.lib.refresh(ctx, proposedFor(days), more)
}

// refreshAll is refresh for all of one's own days, or all of a study's.
func (u User) refreshAll(ctx context.Context, more func() bool) error {
	days, err := view(ctx, u, useModels, func(tx store.Tx, s standing) ([]grant, error) { return u.allDays(tx, s.Owner) })
	if err != nil {
		return err
	}
	return u.lib.refresh(ctx, proposedFor(days), more)
}

func (l *Library) refresh(ctx context.Context, recordings []store.Recording, more func() bool) error {
	err := l.learner.Refresh(ctx, recordings, more)
	if fault.Of(err) == fault.Full { // the proposals that there are can still be read and exported
		return nil
	}
	return err
}

// proposedFor returns the recordings of the days on which the user sees proposals.
func proposedFor(days []grant) (recordings []store.Recording) {
	for _, day := range days {
		if day.access.seesLabels() {
			recordings = append(recordings, day.Recordings...)
		}
	}
	return recordings
}

func always() bool { return true }

func never() bool { return false }

// briefly returns a function that is true until maxWait has passed since its first call.
func briefly() func() bool {
	first := sync.OnceValue(time.Now)
	return func() bool { return time.Since(first()) < maxWait }
}
