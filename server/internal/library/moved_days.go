package library

import (
	"fmt"
	"slices"

	"egolens/server/internal/library/fault"
	"egolens/server/internal/library/store"
	"egolens/shared/diary"
)

// keepingCoders runs move, which sets some of an owner's clocks, and has a day's coders follow it to
// another date. It refuses to split or join days that have been dealt, since neither half would then have the right coders.
func keepingCoders(tx store.Tx, owner int64, move func() error) error {
	dealt, err := store.Assignments(tx, owner)
	if err != nil {
		return err
	}
	if len(dealt) == 0 {
		return move()
	}
	before, err := footageByDate(tx, owner)
	if err == nil {
		err = move()
	}
	if err != nil {
		return err
	}
	after, err := footageByDate(tx, owner)
	if err != nil {
		return err
	}
	dateOf, moves := map[string]diary.Date{}, map[diary.Date]diary.Date{}
	for date, footage := range after {
		dateOf[footage] = date
	}
	for _, a := range slices.DeleteFunc(dealt, func(a Assignment) bool { return before[a.Date] == "" }) {
		if moves[a.Date] = dateOf[before[a.Date]]; moves[a.Date] == "" {
			return fault.Invalid.Errorf("no clock was set, because %s has been dealt and would gain or lose footage at midnight; "+
				"move the whole day, or take it back from its coders first", a.Date)
		}
	}
	return store.MoveAssignments(tx, owner, moves)
}

// footageByDate returns for each date a text that is the same for the same footage, whatever its clocks are set to.
func footageByDate(tx store.Tx, owner int64) (map[diary.Date]string, error) {
	days, err := store.Days(tx, owner, "", "")
	footage := map[diary.Date]string{}
	for _, day := range days {
		parts := map[int64]diary.Span{}
		for _, r := range day.Recordings {
			span := r.On(day.Date)
			parts[r.ID] = diary.Span{Start: span.Start - r.Shift, End: span.End - r.Shift}
		}
		footage[day.Date] = fmt.Sprint(parts)
	}
	return footage, err
}
