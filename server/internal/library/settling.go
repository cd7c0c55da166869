package library

import (
	"cmp"
	"context"

	"egolens/server/internal/library/analysis"
	"egolens/server/internal/library/store"
	"egolens/shared/diary"
)

const (
	// disputesAtOnce is the most disputes in one answer.
	disputesAtOnce = 50
	// disputeMoments is the most pictures that show a dispute.
	disputeMoments = 6
)

// Dispute is a difference between a day's two coders. Any Edit that labels or clears its time settles it.
type Dispute struct {
	Day
	diary.Difference
	Zone string `json:"zone"`
	// Coders names the first and the second.
	Coders []string `json:"coders"`
	// Moments is a spread of those in it.
	Moments []int64 `json:"moments"`
	// Revision is the wearer's latest edit, for Edit.Seen.
	Revision int64 `json:"revision"`
}

// Disputes is the first of a study's unsettled differences, and the number of them all.
type Disputes struct {
	First []Dispute `json:"first"`
	Total int       `json:"total"`
}

// Disputes returns the differences that a lead has yet to settle, in order of wearer and time.
func (u User) Disputes(ctx context.Context) (Disputes, error) {
	return view(ctx, u, runStudy, func(tx store.Tx, s standing) (Disputes, error) {
		disputes := Disputes{First: []Dispute{}}
		days, err := u.teamDays(tx, s.Book())
		for _, day := range days {
			open, err := day.unsettled(tx)
			for _, difference := range open[:min(len(open), disputesAtOnce-len(disputes.First))] {
				dispute, unread := day.dispute(tx, difference)
				disputes.First, err = append(disputes.First, dispute), cmp.Or(err, unread)
			}
			if disputes.Total += len(open); err != nil {
				return Disputes{}, err
			}
		}
		return disputes, err
	})
}

func (d teamDay) dispute(tx store.Tx, difference diary.Difference) (Dispute, error) {
	dispute := Dispute{Day: d.name(), Difference: difference, Zone: d.Location().String(), Coders: []string{d.dealt[0].Name, d.dealt[1].Name}}
	shown, err := d.Shown(tx)
	moments := []int64{}
	for _, piece := range shown.Within(difference.Span) {
		first, unfound := store.MomentAt(tx, piece.Value, piece.Start)
		piece.Start++
		later, unread := store.Recording{ID: piece.Value}.Moments(tx, piece.Span)
		moments, err = append(moments, first), cmp.Or(err, unfound, unread)
		for _, moment := range later {
			moments = append(moments, moment.ID)
		}
	}
	dispute.Moments = analysis.Spread(moments, disputeMoments)
	if err == nil {
		dispute.Revision, err = store.LastEdit(tx, d.owner.ID)
	}
	return dispute, err
}
