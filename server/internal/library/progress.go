package library

import (
	"context"

	"egolens/server/internal/library/store"
	"egolens/shared/diary"
)

// DayProgress is how far the coding of a wearer's day has come.
type DayProgress struct {
	Day
	// Wear, Labelled and Unlabelled are in minutes. Unlabelled is the clear time that no person's label covers.
	Wear       float64      `json:"wear"`
	Labelled   float64      `json:"labelled"`
	Unlabelled float64      `json:"unlabelled"`
	Coders     []Assignment `json:"coders"`
	// Unsettled counts the differences that a lead has yet to settle.
	Unsettled int `json:"unsettled"`
}

// Progress lists the study's released days, in order of wearer and date.
func (u User) Progress(ctx context.Context) ([]DayProgress, error) {
	return view(ctx, u, runStudy, func(tx store.Tx, s standing) ([]DayProgress, error) {
		days, err := u.teamDays(tx, s.Book())
		progress := make([]DayProgress, len(days))
		for i := 0; i < len(days) && err == nil; i++ {
			progress[i], err = days[i].progress(tx)
		}
		return progress, err
	})
}

func (d teamDay) progress(tx store.Tx) (DayProgress, error) {
	events, err := d.events(tx)
	if err != nil {
		return DayProgress{}, err
	}
	budget := diary.DayBudget(d.Date, events)
	p := DayProgress{Day: d.name(), Wear: budget.Wear, Unlabelled: budget.Unlabelled, Coders: append([]Assignment{}, d.dealt...)}
	for _, amount := range budget.Activities {
		p.Labelled, p.Unlabelled = p.Labelled+amount.Labelled, p.Unlabelled+amount.Proposed
	}
	unsettled, err := d.unsettled(tx)
	p.Unsettled = len(unsettled)
	return p, err
}
