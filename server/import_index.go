package main

import (
	"context"
	"fmt"
	"slices"

	"egolens/server/internal/extract"
	"egolens/server/internal/library"
	"egolens/server/internal/library/store"
	"egolens/shared/diary"
	"egolens/shared/feature"
)

// proposed is how much of some days has a proposal, in minutes.
type proposed struct {
	Minutes float64 `json:"minutes"`
	Wear    float64 `json:"wear"`
}

// nameEvents has activities proposed for a user's footage, and reports whether it did. Without
// the picture tower, which it does not download, it says how to get that.
func nameEvents(ctx context.Context, c console, user library.User, ex extract.Watched) (bool, error) {
	if status, _ := ex.Status(); !status.Has(feature.PictureTower) {
		fmt.Fprintf(c.log, "To have activities proposed before you label any, run: egolens models fetch %s\n", feature.PictureTower)
		return false, nil
	}
	if err := finishIndexing(ctx, c, user, ex, store.Named); err != nil {
		return false, fmt.Errorf("%w\nThe import is complete, but some of it has no proposals yet; egolens serve goes on with them", err)
	}
	if state, err := user.Indexing(ctx); err == nil && state.Unread {
		fmt.Fprintf(c.log, "To have your own activities recognised by their names too, run: egolens models fetch %s\n", feature.TextTower)
	}
	return true, nil
}

// proposedOn adds up the proposals on some of one's own dates, or on all.
func proposedOn(ctx context.Context, user library.User, dates []diary.Date) (*proposed, error) {
	days, err := user.Calendar(ctx)
	var sum proposed
	for _, day := range days {
		if day.Access == library.Own && (len(dates) == 0 || slices.Contains(dates, day.Date)) {
			sum.Minutes, sum.Wear = sum.Minutes+day.Proposed, sum.Wear+day.Wear
		}
	}
	return &sum, err
}

// finishIndexing brings a user's footage to a stage of the index, and shows its progress.
func finishIndexing(ctx context.Context, c console, user library.User, ex extract.Watched, goal store.IndexStage) error {
	left := func() int64 {
		state, _ := user.Indexing(ctx) // the work itself reports what cannot be read
		if goal == store.Named {
			return int64(state.Unnamed)
		}
		return int64(state.Total - state.Done)
	}
	total := left()
	switch {
	case total == 0:
	case goal == store.Named:
		fmt.Fprintf(c.log, "Recognising the activities of %s.\n", counted(int(total), "recording", "recordings"))
	default:
		fmt.Fprintf(c.log, "Indexing about %s.\n", counted(int(total), "picture", "pictures"))
	}
	defer c.track("", func() int64 { return total }, func() int64 { return max(0, total-left()) })()
	return user.Index(ctx, ex, goal)
}
