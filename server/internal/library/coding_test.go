package library

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/server/internal/library/fault"
	"egolens/shared/diary"
)

func TestABlindDayIsCodedTwiceAndSettled(t *testing.T) {
	s, ctx := newStudy(t, StudyRules{}), t.Context()
	s.code(s.wear("P1", 1, "aaaabbbb"), "sssswwww")
	ana, bo := s.coder("Ana"), s.coder("Bo")
	s.deal(0, ana)
	day := s.wear("P2", 0, "aaaabbbb")
	require.Equal(t, Dealt{Days: 1, Blind: 1}, s.deal(0.2, ana, bo))
	require.Equal(t, "0-4 sit?, 4-8 move;walk?", tell(s.propose(day).Events), "another wearer's labels teach")
	require.Equal(t, "0-4 clear, 4-8 clear", tell(bo.propose(day).Events))
	requireFault(t, fault.Forbidden, failure(bo.Search(ctx, Filter{Period: Period{Owner: day.Owner}, Words: "1"}, digits{})))
	require.Zero(t, must(bo.Search(ctx, Filter{Period: Period{Owner: day.Owner}, Source: "proposed"}, nil))(t).Total)
	requireFault(t, fault.Invalid, failure(bo.Edit(ctx, Edit{Day: day, Verb: Label, Marks: []Mark{{photos(0, 1), "sitt"}}})))

	require.Equal(t, []string{"Ana", "Bo"}, s.open(day).BlindCoders)
	ana.code(day, "sssswwww")
	bo.code(day, "sssrrww ")
	require.NoError(t, ana.Finish(ctx, day))
	requireFault(t, fault.NotFound, failure(ana.Timeline(ctx, day)))
	require.Empty(t, s.told(day))
	require.NoError(t, bo.Finish(ctx, day))
	require.Equal(t, "0-3 sit, 5-7 move;walk", s.told(day))
	requireFault(t, fault.Forbidden, bo.Reopen(ctx, Reopening{Day: day}))

	disputes := must(s.Disputes(ctx))(t)
	require.Equal(t, 3, disputes.Total)
	require.Equal(t, diary.Difference{Span: photos(7, 8), First: "move;walk"}, disputes.First[2].Difference)
	for _, d := range disputes.First {
		require.Len(t, d.Moments, 1)
		require.NoError(t, failure(s.Edit(ctx, Edit{Day: day, Verb: Label, Marks: []Mark{{d.Span, d.Second}}, Seen: d.Revision})))
	}
	require.Zero(t, must(s.Disputes(ctx))(t).Total)
	require.Equal(t, "0-3 sit, 3-5 move;run, 5-7 move;walk", s.told(day))

	blind := s.export(Export{WholeStudy: true, Format: "csv", Blind: true})
	require.Equal(t, []int{2, 3, 2}, []int{strings.Count(blind, "person,Ana"), strings.Count(blind, "person,Bo"), strings.Count(blind, ",model,")})

	// Of seven photos that both labelled, five agree, and chance gives (4·3 + 3·2) / 49.
	kappas := func(level int) (named []string, kappas []float64) {
		for _, p := range must(s.Reliability(ctx, level))(t) {
			named, kappas = append(named, p.First+"/"+p.Second), append(kappas, *p.Kappa)
		}
		return named, kappas
	}
	require.NoError(t, s.SetMember(ctx, Member{Name: "Bo"}))
	named, found := kappas(0)
	require.Equal(t, []string{"Ana/Bo", "Ana/", "Bo/"}, named)
	require.InDeltaSlice(t, []float64{17.0 / 31, 1, 17.0 / 31}, found, 1e-9, "the model is scored as it was before it learnt the day")
	_, found = kappas(1)
	require.InDelta(t, 18.0/25, found[0], 1e-9)

	must(s.RenameActivity(ctx, diary.Rename{From: "move;run", To: "move;walk"}))(t)
	_, found = kappas(0)
	require.InDelta(t, 18.0/25, found[0], 1e-9, "a merge reaches blind labels")
	require.NotContains(t, s.export(Export{WholeStudy: true, Format: "csv"}), "run")
}

func TestAReopenedDayCountsOnlyOnceItIsAgreedAgain(t *testing.T) {
	s, ctx := newStudy(t, StudyRules{}), t.Context()
	day, ana, bo := s.wear("P1", 0, "aaaa"), s.coder("Ana"), s.coder("Bo")
	s.deal(1, ana, bo)
	for _, coder := range []fixture{ana, bo} {
		coder.code(day, "ssss")
		require.NoError(t, coder.Finish(ctx, day))
	}
	require.NoError(t, s.Reopen(ctx, Reopening{day, bo.id}))
	require.Empty(t, s.told(day))
	bo.code(day, "  ww")
	require.NoError(t, bo.Finish(ctx, day))
	require.Equal(t, "0-2 sit", s.told(day))
	require.Equal(t, 1, must(s.Progress(ctx))(t)[0].Unsettled)
	requireFault(t, fault.Invalid, s.RemoveActivity(ctx, "move;walk"))
}

func TestARemovedCodersDaysAreDealtAgain(t *testing.T) {
	s, ctx := newStudy(t, StudyRules{}), t.Context()
	day, ana, bo, cy := s.wear("P1", 0, "aa"), s.coder("Ana"), s.coder("Bo"), s.coder("Cy")
	s.deal(1, ana, bo)
	ana.code(day, "sw")
	require.NoError(t, ana.Finish(ctx, day))
	require.NoError(t, s.SetMember(ctx, Member{Name: "Bo"}))
	require.NoError(t, s.DeleteAccount(ctx, ana.id))
	requireFault(t, fault.NotFound, failure(bo.Timeline(ctx, day)))

	require.Equal(t, Dealt{Days: 1, Blind: 1}, s.deal(0, cy))
	require.Equal(t, Blind, cy.open(day).Access)
	cy.code(day, "sw")
	require.NoError(t, cy.Finish(ctx, day))
	require.Equal(t, "0-1 sit, 1-2 move;walk", s.told(day))
	require.ErrorContains(t, s.SetMember(ctx, Member{Name: "owner", Role: Coder}), "needs a lead")
	require.NoError(t, s.DeleteAccount(ctx, bo.id))
	require.NoError(t, s.DeleteAccount(ctx, cy.id))
	require.ErrorContains(t, s.DeleteAccount(ctx, s.id), "only lead")
}

func TestAStudyIsScoredOnUnseenWearersAndAdaptsToEach(t *testing.T) {
	s := newStudy(t, StudyRules{})
	for _, code := range []string{"P1", "P2", "P3"} {
		s.code(s.wear(code, 0, "aaaabbbb"), "sssswwww")
	}
	model := must(s.Models(t.Context()))(t)[0]
	require.Equal(t, []any{3, 3, 1.0}, []any{model.Wearers, model.Days, *model.Accuracy})

	// This wearer sits where the others walk.
	s.code(s.wear("P4", 1, "aaaabbbb"), "wwwwssss")
	own, others := s.wear("P4", 0, "aaaabbbb"), s.wear("P5", 0, "aaaabbbb")
	require.Equal(t, "0-4 move;walk?, 4-8 sit?", tell(s.propose(own).Events))
	require.Equal(t, "0-4 sit?, 4-8 move;walk?", tell(s.propose(others).Events))

	s.code(others, "sssswwww")
	s.propose(others)
	must(s.Edit(t.Context(), Edit{Day: others, Verb: Label, Marks: []Mark{{Span: photos(4, 8)}}, Force: true}))(t)
	require.Equal(t, "0-4 sit, 4-8 move;walk?", tell(s.propose(others).Events), "a cleared event has a proposal again")
}

func TestALabelTableGoesToTheWearersThatItNames(t *testing.T) {
	s := newStudy(t, StudyRules{ValidWear: 2})
	first, second := s.wear("P1", 0, "aaaa"), s.wear("P2", 0, "aa")
	load := func(rows string) (LabelsImported, error) {
		return s.ImportLabels(t.Context(), LabelOptions{Date: date}, "labels.csv", strings.NewReader("person,start,end,label\n"+rows))
	}
	require.ErrorContains(t, failure(load("P1,09:00,09:01,sit\nP2,09:00,09:01,sitt\n")), "code book lacks sitt")
	require.Empty(t, s.told(first))
	result := must(load("p1,09:00,09:01,Sit\nP2,09:00,09:01,move;run\nP9,09:00,09:01,sit\n"))(t)
	require.Equal(t, []string{`1 of the rows: the study has no wearer "P9"; import their footage first`}, result.Skipped)
	require.Equal(t, []string{"0-2 sit", "0-2 move;run"}, []string{s.told(first), s.told(second)})

	require.Equal(t, "\ufeff"+`person,date,view,label,minutes,labelled_minutes,proposed_minutes,wear_minutes,valid_day
P1,2026-03-01,clear,sit,1.000,1.000,0.000,2.000,TRUE
P1,2026-03-01,clear,,1.000,0.000,0.000,2.000,TRUE
P2,2026-03-01,clear,move,1.000,1.000,0.000,1.000,FALSE
`, s.export(Export{WholeStudy: true, Format: "minutes", Level: 1, LabelledOnly: true}))
	for _, format := range Formats {
		require.Contains(t, s.export(Export{WholeStudy: true, Format: format}), "P2", format)
	}
}

func TestCodersFollowADayWhoseClockIsSet(t *testing.T) {
	s, ctx := newStudy(t, StudyRules{}), t.Context()
	day, ana, bo := s.wear("P1", 0, "aaaa"), s.coder("Ana"), s.coder("Bo")
	s.deal(1, ana, bo)
	ana.code(day, "ssww")
	bo.code(day, "ssrr")
	require.NoError(t, ana.Finish(ctx, day))
	require.NoError(t, bo.Finish(ctx, day))
	recording := s.open(day).Recordings[0].ID

	require.ErrorContains(t, s.SetClock(ctx, recording, Clock{zone, 15*diary.Hour - diary.Minute}), "has been dealt")
	require.NoError(t, s.SetClock(ctx, recording, Clock{zone, 24 * diary.Hour}))
	moved := must(s.Progress(ctx))(t)[0]
	require.Equal(t, []any{date.Add(1), 2, 1, 1.0}, []any{moved.Date, len(moved.Coders), moved.Unsettled, moved.Labelled})
	require.NoError(t, s.Reopen(ctx, Reopening{moved.Day, ana.id}))
	require.Empty(t, s.told(moved.Day))
}

func TestACoderCanReopenADayOnlyAtOnce(t *testing.T) {
	s, ctx := newStudy(t, StudyRules{}), t.Context()
	day, ana := s.wear("P1", 0, "aa"), s.coder("Ana")
	s.deal(0, ana)
	require.NoError(t, ana.Finish(ctx, day))
	s.execSQL(`UPDATE assignments SET finished = finished - ?`, 2*secondThoughts.Milliseconds())
	requireFault(t, fault.Forbidden, ana.Reopen(ctx, Reopening{Day: day}))
}

func TestADealKeepsBlindAndSightedWorkApart(t *testing.T) {
	s, ctx := newStudy(t, StudyRules{}), t.Context()
	begun, ana, bo := s.wear("P1", 0, "aa"), s.coder("Ana"), s.coder("Bo")
	s.deal(1, ana, bo)
	ana.code(begun, "s")
	require.NoError(t, s.TakeBack(ctx, ana.id))
	require.NoError(t, s.TakeBack(ctx, bo.id))
	for days := range 3 {
		s.code(s.wear("P2", days, "aa"), "s")
	}
	s.wear("P2", 3, "aa")
	s.deal(0.25, ana, bo)
	var coders []int
	for _, day := range must(s.Progress(ctx))(t) {
		coders = append(coders, len(day.Coders))
	}
	require.Equal(t, []int{2, 1, 1, 1, 2}, coders)
}

func TestUndoLeavesNoLabelOutsideTheCodeBook(t *testing.T) {
	s, ctx := newStudy(t, StudyRules{}), t.Context()
	day := s.wear("P1", 0, "aa")
	s.code(day, "s")
	renamed := must(s.RenameActivity(ctx, diary.Rename{From: "sit", To: "rest"}))(t)
	labelled := must(s.Edit(ctx, Edit{Day: day, Verb: Label, Marks: []Mark{{photos(1, 2), "rest"}}}))(t)
	require.ErrorContains(t, s.Undo(ctx, renamed), `labels of "rest"`)
	require.NoError(t, s.Undo(ctx, labelled))
	require.NoError(t, s.Undo(ctx, renamed))
	require.ErrorContains(t, s.Redo(ctx, labelled), `labels of "rest"`)
	require.Equal(t, "0-1 sit", s.told(day))
}

func TestLabelsFromBeforeADealGiveWayToBlindCoders(t *testing.T) {
	s, ctx := newStudy(t, StudyRules{}), t.Context()
	day, ana, bo := s.wear("P1", 0, "aaaa"), s.coder("Ana"), s.coder("Bo")
	s.code(day, "rrrr")
	s.deal(1, ana, bo)
	s.code(day, "w")
	ana.code(day, "sss")
	bo.code(day, "ssw")
	require.NoError(t, ana.Finish(ctx, day))
	require.NoError(t, bo.Finish(ctx, day))
	require.Equal(t, "0-1 move;walk, 1-2 sit, 2-4 move;run", s.told(day))
	require.Equal(t, photos(2, 3), must(s.Disputes(ctx))(t).First[0].Span)

	require.NoError(t, s.within(day.Owner).RenameWearer(ctx, "P01"))
	require.Contains(t, s.logged(), "owner viewed P01 2026-03-01")
}
