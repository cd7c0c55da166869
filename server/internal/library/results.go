package library

import (
	"context"

	"egolens/server/internal/library/learner"
	"egolens/server/internal/library/store"
	"egolens/shared/diary"
)

// Results is the time budgets of a period.
type Results struct {
	Days  []diary.Budget `json:"days"`
	Weeks []diary.Budget `json:"weeks"`
	// Stale says that some days' proposals do not reflect the latest labels yet.
	Stale bool `json:"stale"`
}

// Results adds up a period.
func (u User) Results(ctx context.Context, period Period) (Results, error) {
	if err := u.refresh(ctx, period, briefly()); err != nil {
		return Results{}, err
	}
	return store.Read(ctx, u.lib.db, func(tx store.Tx) (Results, error) {
		days, err := u.days(tx, period)
		if err != nil {
			return Results{}, err
		}
		results := Results{Days: []diary.Budget{}}
		for _, day := range days {
			events, err := day.events(tx)
			if err != nil {
				return Results{}, err
			}
			if len(events) > 0 {
				results.Days = append(results.Days, diary.DayBudget(day.Date, events))
			}
		}
		results.Weeks = diary.WeekBudgets(results.Days)
		results.Stale, err = learner.Stale(tx, proposedFor(days))
		return results, err
	})
}
