package library

import (
	"sync"

	"egolens/server/internal/library/analysis"
	"egolens/server/internal/library/store"
	"egolens/shared/codebook"
	"egolens/shared/diary"
)

// guestProposals keeps from a guest the proposals that would name a private
// activity, since an owner's model learns from private footage too. The grants
// of one request share one, so that the names are read once.
type guestProposals struct {
	guest User
	owner int64

	once  sync.Once
	names map[string]bool
	err   error
}

// hidePrivate takes those proposals off the events.
func (p *guestProposals) hidePrivate(tx store.Tx, events []diary.Event) error {
	for i, event := range events {
		if !event.Proposed {
			continue
		}
		if p.once.Do(func() { p.names, p.err = p.publicNames(tx) }); p.err != nil {
			return p.err
		}
		if !p.names[event.Activity] {
			events[i].Label = diary.Label{}
		}
	}
	return nil
}

// publicNames returns the activities of the footage that is shared with the guest,
// those of the code book, and the everyday ones if they are proposed.
func (p *guestProposals) publicNames(tx store.Tx) (map[string]bool, error) {
	days, err := p.guest.days(tx, Period{Owner: p.owner})
	if err != nil {
		return nil, err
	}
	names, err := usedActivities(tx, days)
	if err != nil {
		return nil, err
	}
	names[diary.NoActivity] = true
	book, err := store.Activities(tx, p.owner)
	if err != nil {
		return nil, err
	}
	for _, name := range book {
		names[name] = true
	}
	if everyday, err := store.ProposesEveryday(tx, p.owner); err != nil || !everyday {
		return names, err
	}
	vocabulary, err := analysis.ReadVocabulary(tx, p.owner)
	if err != nil {
		return nil, err
	}
	called := vocabulary.EverydayNames(book)
	for _, code := range codebook.Everyday().Codes {
		names[code.Name], names[called[analysis.NameOf(code)]] = true, true
	}
	return names, nil
}
