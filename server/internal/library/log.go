package library

import (
	"cmp"
	"context"
	"slices"
	"time"

	"egolens/server/internal/library/store"
	"egolens/shared/diary"
)

const (
	// LogPage is the most entries in one answer of StudyLog.
	LogPage = 200
	// sameVisit is how long, in milliseconds, the same look at a day or the same export stays one entry.
	sameVisit = 30 * diary.Minute
)

// LogEntry is a line of a study's log.
type LogEntry = store.LogEntry

// LogFilter picks entries of a log.
type LogFilter = store.LogFilter

// StudyLog returns a page of the study's log, the latest entry first.
func (u User) StudyLog(ctx context.Context, filter LogFilter) ([]LogEntry, error) {
	return view(ctx, u, runStudy, func(tx store.Tx, s standing) ([]LogEntry, error) { return store.Log(tx, s.Book(), filter, LogPage) })
}

// about returns an entry about an owner's day. Outside a study it has none, and is never logged.
func about(owner store.Owner, date diary.Date, deed store.Deed) LogEntry {
	return LogEntry{Study: owner.Study, Wearer: owner.Name, Date: date, Deed: deed}
}

// viewing returns the entry for a look at a day. Wearers look at their own days unlogged.
func viewing(owner store.Owner, date diary.Date, access Access) LogEntry {
	if access == Wearing {
		return LogEntry{}
	}
	return about(owner, date, store.Viewed)
}

// name returns what a log calls the user.
func (u User) name(tx store.Tx) (string, error) {
	me, err := store.FindOwner(tx, u.id)
	switch {
	case u.byCommand:
		me.Name += ", by command"
	case me.Kind == store.WearerOwner:
		me.Name += ", at the desk"
	}
	return me.Name, err
}

// signed returns an entry as the user's, and reports whether it is still to be logged.
func (u User) signed(tx store.Tx, e LogEntry) (_ LogEntry, due bool, err error) {
	if e.Study == 0 {
		return e, false, nil
	}
	e.Time = time.Now().UnixMilli()
	if e.Who, err = u.name(tx); err != nil || !slices.Contains([]store.Deed{store.Viewed, store.Exported, store.Released}, e.Deed) {
		return e, err == nil, err
	}
	logged, err := e.LoggedSince(tx, e.Time-sameVisit)
	return e, !logged && err == nil, err
}

// log adds an entry to its study's log, within the change that it tells of.
func (u User) log(tx store.Tx, e LogEntry) error {
	e, due, err := u.signed(tx, e)
	if !due {
		return err
	}
	return e.Insert(tx)
}

// logAccess logs what the user is about to be given. It writes only if
// something is new, since a day's page asks for hundreds of pictures.
func (u User) logAccess(ctx context.Context, entries ...LogEntry) error {
	entries = slices.DeleteFunc(entries, func(e LogEntry) bool { return e.Study == 0 })
	if len(entries) == 0 {
		return nil
	}
	var due bool
	err := u.lib.db.Read(ctx, func(tx store.Tx) (err error) {
		for i := 0; i < len(entries) && !due && err == nil; i++ {
			_, due, err = u.signed(tx, entries[i])
		}
		return err
	})
	if !due {
		return err
	}
	return u.lib.db.Write(ctx, func(tx store.Tx) (err error) {
		for _, e := range entries {
			err = cmp.Or(err, u.log(tx, e))
		}
		return err
	})
}
