package library

import (
	"context"

	"egolens/server/internal/library/fault"
	"egolens/server/internal/library/learner"
	"egolens/server/internal/library/store"
	"egolens/shared/codebook"
	"egolens/shared/diary"
)

// StudyResults is the time budgets of a study's released days.
type StudyResults struct {
	// Wearers leaves out those who have no such day.
	Wearers []WearerResults `json:"wearers"`
	// Stale is as in Results.
	Stale bool `json:"stale"`
}

// WearerResults is one wearer's time budgets.
type WearerResults struct {
	ID   int64        `json:"id"`
	Code string       `json:"code"`
	Days []DayResults `json:"days"`
	// Mean is that of the valid days, which it counts.
	Mean diary.Budget `json:"mean"`
}

// DayResults is a day's budget, and whether it has the wear that the study asks of a valid day.
type DayResults struct {
	diary.Budget
	Valid bool `json:"valid"`
}

// StudyResults adds up the study, with activities cut to a level of the code book, or whole with 0.
func (u User) StudyResults(ctx context.Context, level int) (StudyResults, error) {
	_, err := u.check(ctx, runStudy)
	if err == nil {
		err = checkLevel(level)
	}
	if err == nil {
		err = u.refreshAll(ctx, briefly())
	}
	if err != nil {
		return StudyResults{}, err
	}
	return view(ctx, u, runStudy, func(tx store.Tx, s standing) (StudyResults, error) {
		rules, err := store.FindStudy(tx, s.Book())
		if err != nil {
			return StudyResults{}, err
		}
		days, err := u.studyDays(tx, rules.ID, "", "")
		results := StudyResults{Wearers: []WearerResults{}}
		for i := 0; i < len(days) && err == nil; i++ {
			var events []diary.Event
			events, err = days[i].events(tx)
			budget := diary.DayBudget(days[i].Date, diary.AtLevel(events, level))
			results.add(days[i].owner, DayResults{budget, budget.IsValid(rules.ValidWear)})
		}
		for i := range results.Wearers {
			results.Wearers[i].average()
		}
		if err == nil {
			results.Stale, err = learner.Stale(tx, proposedFor(days))
		}
		return results, err
	})
}

func (r *StudyResults) add(wearer store.Owner, day DayResults) {
	if day.Wear == 0 {
		return
	}
	if len(r.Wearers) == 0 || r.Wearers[len(r.Wearers)-1].ID != wearer.ID {
		r.Wearers = append(r.Wearers, WearerResults{ID: wearer.ID, Code: wearer.Name})
	}
	last := &r.Wearers[len(r.Wearers)-1]
	last.Days = append(last.Days, day)
}

func (w *WearerResults) average() {
	var valid []diary.Budget
	for _, day := range w.Days {
		if day.Valid {
			valid = append(valid, day.Budget)
		}
	}
	w.Mean = diary.MeanBudget(valid)
}

func checkLevel(level int) error {
	if level < 0 || level > codebook.MaxLevels {
		return fault.Invalid.Errorf("a code book has levels 1 to %d, not %d; give 0 for whole names", codebook.MaxLevels, level)
	}
	return nil
}
