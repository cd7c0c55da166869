package library

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"egolens/server/internal/library/fault"
	"egolens/server/internal/library/store"
	"egolens/shared/diary"
)

// StudyRules is a study's name and rules.
type StudyRules = store.Study

// Study is a study as one member knows it.
type Study struct {
	StudyRules
	Role Role `json:"role"`
	// Obscured says that the member sees only blurred pictures.
	Obscured bool `json:"obscured"`
	// Wearers has all of them for a lead, those of their unfinished days for a coder, and a wearer's self.
	Wearers []StudyWearer `json:"wearers"`
}

// Studies lists those that the user is a member of, the oldest first. A wearer at the desk has one.
func (u User) Studies(ctx context.Context) ([]Study, error) {
	return store.Read(ctx, u.lib.db, func(tx store.Tx) ([]Study, error) {
		me, err := store.FindOwner(tx, u.id)
		if err != nil {
			return nil, err
		}
		memberships, err := store.Memberships(tx, u.id)
		if me.Kind == store.WearerOwner {
			memberships = []store.Member{{Study: me.Study, Role: Wearer}}
		}
		studies := make([]Study, len(memberships))
		for i := 0; i < len(studies) && err == nil; i++ {
			m := memberships[i]
			studies[i].Role, studies[i].Obscured = m.Role, m.Obscured
			if studies[i].StudyRules, err = store.FindStudy(tx, m.Study); err == nil {
				studies[i].Wearers, err = u.knownWearers(tx, m.Study)
			}
		}
		return studies, err
	})
}

// AddStudy makes a study that the user leads, and returns its ID.
func (u User) AddStudy(ctx context.Context, rules StudyRules) (int64, error) {
	return store.Write(ctx, u.lib.db, func(tx store.Tx) (_ int64, err error) {
		if _, err := u.account(tx); err != nil {
			return 0, err
		}
		rules.ID = 0
		if rules, err = u.cleanRules(tx, rules); err != nil {
			return 0, err
		}
		if err := rules.Insert(tx); err != nil {
			return 0, err
		}
		return rules.ID, store.Member{Study: rules.ID, Account: u.id, Role: Lead}.Save(tx)
	})
}

// Rules returns the study's name and rules.
func (u User) Rules(ctx context.Context) (StudyRules, error) {
	return view(ctx, u, runStudy, func(tx store.Tx, s standing) (StudyRules, error) { return store.FindStudy(tx, s.Book()) })
}

// SetRules changes the study's name and rules. Footage that is held stays so until its wearer releases it.
func (u User) SetRules(ctx context.Context, rules StudyRules) error {
	defer u.lib.updateRoster(ctx)
	return u.change(ctx, runStudy, func(tx store.Tx, s standing) error {
		before, err := store.FindStudy(tx, s.Book())
		if rules.ID = before.ID; err == nil {
			rules, err = u.cleanRules(tx, rules)
		}
		if err == nil && rules.WearerFirst != before.WearerFirst {
			detail := "wearers no longer look first"
			if rules.WearerFirst {
				detail = "wearers look first"
			}
			err = u.log(tx, store.LogEntry{Study: rules.ID, Deed: store.Changed, Detail: detail})
		}
		if err != nil {
			return err
		}
		return rules.Update(tx)
	})
}

// cleanRules compares the name only with the user's own studies, since the names of others are private.
func (u User) cleanRules(tx store.Tx, rules StudyRules) (_ StudyRules, err error) {
	if rules.Name, err = cleanName("a study's name", rules.Name); err != nil {
		return rules, err
	}
	if err := checkValidWear(rules.ValidWear); err != nil {
		return rules, err
	}
	memberships, err := store.Memberships(tx, u.id)
	for _, m := range memberships {
		if other, err := store.FindStudy(tx, m.Study); err != nil || other.ID != rules.ID && strings.EqualFold(other.Name, rules.Name) {
			return rules, cmp.Or(err, fault.Invalid.Errorf("you are in a study named %q already; choose another name", other.Name))
		}
	}
	return rules, err
}

func checkValidWear(minutes float64) error {
	if most := 24 * diary.Hour / diary.Minute; !(minutes >= 0 && minutes <= float64(most)) {
		return fault.Invalid.Errorf("a valid day needs from 0 to %d minutes of wear, not %g; give another number", most, minutes)
	}
	return nil
}

// DeleteStudy erases all of the study's wearers, and then its code book, models, log and receipts.
func (u User) DeleteStudy(ctx context.Context) error {
	wearers, err := view(ctx, u, runStudy, func(tx store.Tx, s standing) ([]store.Owner, error) { return store.Wearers(tx, s.Book()) })
	for i := 0; i < len(wearers) && err == nil; i++ {
		_, err = u.Within(wearers[i].ID).Withdraw(ctx)
	}
	if err != nil {
		return err
	}
	err = u.change(ctx, runStudy, func(tx store.Tx, s standing) error { return store.DeleteOwner(tx, s.Book()) })
	return cmp.Or(err, u.lib.db.Scrub(ctx))
}

// LeadOf returns the Library as a lead of the named study uses it from the command line, working
// within that study. With an empty account it takes the study's first lead. Its error is of the
// kind fault.NotFound if there is no such study.
func (l *Library) LeadOf(ctx context.Context, study, account string) (User, error) {
	return store.Read(ctx, l.db, func(tx store.Tx) (User, error) {
		studies, err := store.Studies(tx)
		var leads []User
		for _, s := range studies {
			if !strings.EqualFold(s.Name, tidy(study)) {
				continue
			}
			members, err := store.Members(tx, s.ID)
			i := slices.IndexFunc(members, func(m store.Member) bool {
				return m.Role == Lead && (account == "" || strings.EqualFold(m.Name, tidy(account)))
			})
			if err != nil {
				return User{}, err
			} else if i >= 0 {
				leads = append(leads, User{lib: l, id: members[i].Account, within: s.ID, byCommand: true})
			}
		}
		switch {
		case err != nil:
			return User{}, err
		case len(leads) > 1:
			return User{}, fault.Invalid.Errorf("%d studies are named %q; name one's lead with --user", len(leads), study)
		case len(leads) == 0 && account != "":
			study = fmt.Sprintf("%q that %s leads", study, account)
		case len(leads) == 0:
			study = fmt.Sprintf("%q", study)
		default:
			return leads[0], nil
		}
		return User{}, fault.NotFound.Errorf("there is no study named %s; check the spelling", study)
	})
}
