package library

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"egolens/server/internal/library/fault"
	"egolens/server/internal/library/store"
)

// Member is an account's place in a study.
type Member = store.Member

// Members lists the study's members.
func (u User) Members(ctx context.Context) ([]Member, error) {
	return view(ctx, u, runStudy, func(tx store.Tx, s standing) ([]Member, error) { return store.Members(tx, s.Book()) })
}

// SetMember gives the account of the member's Name a place in the study, in place of any
// that it had. An empty role removes it. Its labels and finished days stay either way.
func (u User) SetMember(ctx context.Context, m Member) error {
	return u.change(ctx, runStudy, func(tx store.Tx, s standing) error {
		account, err := findAccount(tx, m.Name)
		if err != nil {
			return err
		}
		m.Study, m.Account = s.Book(), account.ID
		entry := store.LogEntry{Study: m.Study, Deed: store.Changed, Detail: fmt.Sprintf("%s is a %s", account.Name, m.Role)}
		if m.Obscured = m.Obscured && m.Role != Lead; m.Obscured { // a lead could lift it
			entry.Detail += " who sees only blurred pictures"
		}
		switch m.Role {
		case "":
			entry.Detail, err = account.Name+" is no longer a member", m.Delete(tx)
		case Lead, Coder:
			m.Wearer = 0
			err = m.Save(tx)
		case Wearer:
			wearer, unknown := store.FindOwner(tx, m.Wearer)
			if unknown != nil || wearer.Study != m.Study {
				return fault.Invalid.Errorf("say which of the study's wearers %s is", account.Name)
			}
			entry.Wearer, err = wearer.Name, m.Save(tx)
		default:
			return fault.Invalid.Errorf("%q is no role; use lead, coder or wearer", m.Role)
		}
		members, unread := store.Members(tx, m.Study)
		if err = cmp.Or(err, unread); err == nil && !slices.ContainsFunc(members, isLead) {
			return fault.Invalid.Errorf("a study needs a lead; make someone else one first")
		}
		return cmp.Or(err, u.log(tx, entry))
	})
}

func isLead(m Member) bool { return m.Role == Lead }

// checkLeadsRemain refuses the deletion of an account that would leave a study without a lead.
func checkLeadsRemain(tx store.Tx, account int64) error {
	memberships, err := store.Memberships(tx, account)
	for _, m := range memberships {
		members, err := store.Members(tx, m.Study)
		if err != nil || !slices.ContainsFunc(members, func(other Member) bool { return isLead(other) && other.Account != account }) {
			return cmp.Or(err, fault.Invalid.Errorf("the account %s is the only lead of a study; they must first add another lead, or delete the study", m.Name))
		}
	}
	return err
}
