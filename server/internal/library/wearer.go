package library

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"egolens/server/internal/library/analysis"
	"egolens/server/internal/library/fault"
	"egolens/server/internal/library/store"
	"egolens/shared/diary"
)

// MaxWearers is the most wearers in a study.
const MaxWearers = 2000

// StudyWearer is someone whose footage a study has.
type StudyWearer struct {
	ID   int64  `json:"id"`
	Code string `json:"code"`
	// Held counts the photos and videos that wait for the wearer to release them. A coder is not told.
	Held int `json:"held"`
}

// wearersOf returns a study's wearers by code, with numbers in their order: P9 comes before P10.
func wearersOf(tx store.Tx, study int64) ([]store.Owner, error) {
	wearers, err := store.Wearers(tx, study)
	codes := collate.New(language.Und, collate.Numeric)
	slices.SortStableFunc(wearers, func(a, b store.Owner) int { return codes.CompareString(a.Name, b.Name) })
	return wearers, err
}

// knownWearers returns those of a study's wearers of whom the user may see something.
func (u User) knownWearers(tx store.Tx, study int64) ([]StudyWearer, error) {
	all, err := wearersOf(tx, study)
	known := []StudyWearer{}
	for _, w := range all {
		rights, err := u.rightsTo(tx, w.ID)
		if errors.Is(err, store.ErrNoRow) {
			continue
		}
		wearer := StudyWearer{ID: w.ID, Code: w.Name}
		if err == nil && rights.always.access != "" {
			wearer.Held, err = store.CountHeld(tx, w.ID)
		}
		if err != nil {
			return nil, err
		}
		known = append(known, wearer)
	}
	return known, err
}

// Enrolment says what AddWearer would do with a code.
type Enrolment struct {
	// Code is as the study spells it.
	Code string `json:"code"`
	// Wearer is 0 for a code that is new.
	Wearer int64 `json:"wearer"`
	// Refusal is empty unless the wearer has withdrawn, and then says so.
	Refusal string `json:"refusal"`
}

// PreviewWearers returns an enrolment for each code.
func (u User) PreviewWearers(ctx context.Context, codes []string) ([]Enrolment, error) {
	return view(ctx, u, runStudy, func(tx store.Tx, s standing) ([]Enrolment, error) { return enrolments(tx, s.Book(), codes) })
}

// AddWearer returns the ID of the study's wearer of a code, whom it adds if need be.
func (u User) AddWearer(ctx context.Context, code string) (int64, error) {
	defer u.lib.updateRoster(ctx)
	return write(ctx, u, runStudy, func(tx store.Tx, s standing) (int64, error) {
		found, err := enrolments(tx, s.Book(), []string{code})
		switch {
		case err != nil:
			return 0, err
		case found[0].Refusal != "":
			return 0, fault.Invalid.Errorf("%s", found[0].Refusal)
		case found[0].Wearer != 0:
			return found[0].Wearer, nil
		}
		wearer, err := store.AddWearer(tx, s.Book(), found[0].Code)
		return wearer.ID, err
	})
}

// RenameWearer gives the wearer another code, in the log too.
func (u User) RenameWearer(ctx context.Context, code string) error {
	defer u.lib.updateRoster(ctx)
	return u.lib.db.Write(ctx, func(tx store.Tx) error {
		s, err := u.mayWithFootage(tx, runStudy)
		if err != nil {
			return err
		}
		found, err := enrolments(tx, s.Study, []string{code})
		if err != nil {
			return err
		}
		if found[0].Refusal != "" || found[0].Wearer != 0 && found[0].Wearer != s.ID {
			return fault.Invalid.Errorf("the code %s is taken; choose another", found[0].Code)
		}
		return store.RenameWearer(tx, s.Owner, tidy(code))
	})
}

func enrolments(tx store.Tx, study int64, codes []string) ([]Enrolment, error) {
	wearers, err := store.Wearers(tx, study)
	receipts, unread := store.Receipts(tx, study)
	known := map[string]Enrolment{}
	for _, w := range wearers {
		known[strings.ToLower(w.Name)] = Enrolment{Code: w.Name, Wearer: w.ID}
	}
	for _, r := range receipts {
		known[strings.ToLower(r.Wearer)] = Enrolment{Code: r.Wearer,
			Refusal: r.Wearer + " withdrew on " + time.UnixMilli(r.Time).Format(time.DateOnly) + ", so the study takes no more footage under that code"}
	}
	found, count := []Enrolment{}, len(wearers)
	for _, typed := range codes {
		code, bad := cleanName("a wearer's code", typed)
		e, isKnown := known[strings.ToLower(code)]
		switch {
		case bad != nil:
			return nil, bad
		case isKnown:
		case count >= MaxWearers:
			return nil, fault.Invalid.Errorf("a study takes at most %d wearers; check that each folder is one wearer's", MaxWearers)
		default:
			e.Code, count = code, count+1
			known[strings.ToLower(code)] = e
		}
		found = append(found, e)
	}
	return found, cmp.Or(err, unread)
}

// Release lets the study's team see the footage that is held for the wearer. The wearer
// gives the number of files that they were shown, so that none that has come since is released unseen.
func (u User) Release(ctx context.Context, seen int) error {
	return u.lib.db.Write(ctx, func(tx store.Tx) error {
		s, err := u.mayWithFootage(tx, releaseFootage)
		if err != nil {
			return err
		}
		if held, err := store.CountHeld(tx, s.ID); err != nil || held != seen {
			return cmp.Or(err, fault.Invalid.Errorf("your footage has changed since you looked, so nothing was released; look through it again"))
		}
		recordings, err := store.Recordings(tx, s.ID, diary.Always)
		for _, r := range slices.DeleteFunc(recordings, func(r store.Recording) bool { return !r.Held }) {
			err = cmp.Or(err, u.release(tx, s.Owner, r))
		}
		return err
	})
}

func (u User) release(tx store.Tx, wearer store.Owner, r store.Recording) error {
	needs, err := analysis.NeedsOf(tx, r.Owner)
	if err != nil {
		return err
	}
	if backlog, err := needs.Backlog(tx, r); err != nil || r.CutChanges != r.Changes || len(backlog) > 0 && !r.Previewed {
		return cmp.Or(err, fault.Invalid.Errorf("some of your footage cannot be shown yet, so nothing was released; look again once its import has finished"))
	}
	err = r.Release(tx)
	for _, date := range r.Dates(r.Span) {
		// A recording that was held again may have been coded twice meanwhile.
		day, unread := findTeamDay(tx, wearer, date)
		err = cmp.Or(err, unread, day.countAgreed(tx), u.log(tx, about(wearer, date, store.Released)))
	}
	return err
}

// HandOver notes that a lead gives their browser to the wearer, and returns that wearer's ID for AtDesk.
func (u User) HandOver(ctx context.Context) (int64, error) {
	return store.Write(ctx, u.lib.db, func(tx store.Tx) (int64, error) {
		s, err := u.mayWithFootage(tx, runStudy)
		if err != nil {
			return 0, err
		}
		return s.ID, u.log(tx, about(s.Owner, "", store.HandedOver))
	})
}

// AtDesk returns the Library as a wearer may use it, without an account, at a lead's desk.
func (l *Library) AtDesk(wearer int64) User { return User{lib: l, id: wearer} }
