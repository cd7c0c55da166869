package library

import (
	"errors"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"egolens/server/internal/library/fault"
	"egolens/server/internal/library/ingest"
	"egolens/server/internal/library/store"
	"egolens/shared/diary"
)

func TestEditsAndUndo(t *testing.T) {
	f := withDay(t, "aaaaaaaabbbbbbbb")
	label := f.edit(Label, photos(2, 10), "  food ; tea ")
	require.Equal(t, "0-2 clear, 2-8 food;tea, 8-10 food;tea, 10-16 clear", f.story())
	f.edit(Accept, photos(8, 16), "walk")
	f.edit(Split, photos(12, 12), "")
	require.Equal(t, "0-2 clear, 2-8 food;tea, 8-10 food;tea, 10-12 walk, 12-16 walk", f.story())
	merge := f.edit(Merge, photos(0, 12), "")
	require.Equal(t, "0-12 food;tea, 12-16 walk", f.story())

	require.NoError(t, f.Undo(t.Context(), merge))
	require.NoError(t, f.Undo(t.Context(), label))
	require.Equal(t, "0-8 clear, 8-10 clear, 10-12 walk, 12-16 walk", f.story())
	require.NoError(t, f.Redo(t.Context(), label))

	require.NoError(t, f.AddActivities(t.Context(), []string{"sleep", "food;tea", "foodie"}))
	f.rename("food", "=meal")
	requireFault(t, fault.Invalid, f.RemoveActivity(t.Context(), "=meal;tea"))
	require.NoError(t, f.RemoveActivity(t.Context(), "sleep"))
	activities, err := f.Activities(t.Context(), 0)
	require.NoError(t, err)
	require.Equal(t, []string{"=meal;tea", "foodie", "walk"}, activities)

	for _, bad := range []Edit{
		{Verb: "paint", Marks: []Mark{{photos(0, 1), "x"}}}, {Verb: Label}, {Verb: Label, Marks: []Mark{{photos(1, 0), "x"}}},
		{Verb: Label, Marks: []Mark{{photos(100, 101), "x"}}}, {Verb: Label, Marks: []Mark{{photos(0, 1), ";"}}},
	} {
		requireFault(t, fault.Invalid, failure(f.Edit(t.Context(), bad)))
	}
}

func TestConflictingEditIsShownAndUndoSparesOthers(t *testing.T) {
	f := withDay(t, "aaaaaa")
	bo := f.guest("Bo")
	require.NoError(t, f.Share(t.Context(), date, "bo", Pictures))
	seen := bo.open(ownersDay).Revision
	mine := f.edit(Label, photos(0, 4), "walk")

	late := Edit{Day: ownersDay, Verb: Label, Marks: []Mark{{photos(2, 6), "run"}}, Seen: seen}
	conflict, ok := errors.AsType[*Conflict](failure(bo.Edit(t.Context(), late)))
	require.True(t, ok)
	require.Equal(t, "2-4 walk", tell(conflict.Theirs))
	require.Equal(t, "owner", conflict.Theirs[0].By)
	require.Equal(t, "0-4 walk, 4-6 clear", f.story())

	late.Seen = bo.open(ownersDay).Revision
	require.NoError(t, failure(bo.Edit(t.Context(), late)))
	requireFault(t, fault.NotFound, bo.Undo(t.Context(), mine))
	require.NoError(t, f.Undo(t.Context(), mine))
	require.Equal(t, "0-2 clear, 2-6 run", f.story())
}

func TestAStaleTabConflictsWithItsAccountButNotWithItself(t *testing.T) {
	f := withDay(t, "aaaaaa")
	tab := Edit{Day: ownersDay, Verb: Label, Marks: []Mark{{photos(0, 2), "sit"}}, Seen: f.open(ownersDay).Revision}
	first, err := f.Edit(t.Context(), tab)
	require.NoError(t, err)
	f.edit(Label, photos(2, 4), "walk") // in another tab

	tab.Own, tab.Marks = []int64{first}, []Mark{{photos(0, 6), "run"}}
	conflict, ok := errors.AsType[*Conflict](failure(f.Edit(t.Context(), tab)))
	require.True(t, ok)
	require.Equal(t, "2-4 walk", tell(conflict.Theirs))
	require.Equal(t, "0-2 sit, 2-4 walk, 4-6 clear", f.story())
}

func TestLabelsMoveWithTheirCamerasClock(t *testing.T) {
	f := withDay(t, "aaaa")
	f.edit(Label, photos(0, 2), "walk")
	f.add(ingest.Options{}, card(t, nine.Add(time.Minute), "bbbb"))
	day := f.open(ownersDay)
	require.InDelta(t, 3, day.Budget.Wear, 1e-9, "two cameras at once count once")

	first := day.Recordings[0].ID
	require.NoError(t, f.SetClock(t.Context(), first, Clock{zone, 10 * pace}))
	require.Equal(t, "2-6 clear, 6-10 gap, 10-12 walk, 12-14 clear", f.story())
	require.NoError(t, f.SetClock(t.Context(), first, Clock{"Europe/London", 0}))
	require.Equal(t, "2-6 clear, 6-120 gap, 120-122 walk, 122-124 clear", f.story())
	require.NoError(t, f.SetClock(t.Context(), first, Clock{zone, 24 * diary.Hour}))
	require.Equal(t, "2880-2882 walk, 2882-2884 clear", tell(f.open(Day{Date: date.Add(1)}).Events))
	requireFault(t, fault.Invalid, f.SetClock(t.Context(), first, Clock{"Mars/Olympus", 0}))
}

func TestAClockCanLeaveTheYear26ButNotEnterIt(t *testing.T) {
	f := withDay(t, "aa")
	id, back := f.open(ownersDay).Recordings[0].ID, nine.UTC().AddDate(-2000, 0, 0).UnixMilli()-nine.UnixMilli()
	requireFault(t, fault.Invalid, f.SetClock(t.Context(), id, Clock{zone, back}))
	require.Equal(t, "0-2 clear", f.story())

	// This is where a year of two digits put a recording in version 0.1.0.
	require.NoError(t, f.lib.db.Write(t.Context(), func(tx store.Tx) error {
		r, err := store.FindRecording(tx, id)
		return errors.Join(err, r.Move(tx, madrid, back, r.StartWith(madrid, back)))
	}))
	f.execSQL(`UPDATE recordings SET correction = 0, shift = shift - ?`, back)
	require.NotEmpty(t, f.open(Day{Date: "0026-03-01"}).Moments)
	require.NoError(t, f.SetClock(t.Context(), id, Clock{zone, -back}))
	moved, err := f.Recording(t.Context(), id)
	require.NoError(t, err)
	require.Equal(t, nine.UnixMilli(), moved.Start)
}

func TestBlindCoder(t *testing.T) {
	f := withDay(t, "aaaaaaaabbbbbbbb")
	f.edit(Label, photos(0, 4), "sit")
	f.edit(Label, photos(8, 16), "walk")
	f.edit(Split, photos(12, 12), "")
	require.NoError(t, f.SetTags(t.Context(), f.open(ownersDay).Moments[0].ID, []string{"hint"}))
	f.propose(ownersDay)

	bo := f.guest("Bo")
	require.NoError(t, f.Share(t.Context(), date, "Bo", Blind))
	require.Equal(t, "0-8 clear, 8-16 clear", tell(bo.propose(ownersDay).Events))
	require.Empty(t, bo.open(ownersDay).Moments[0].Tags)
	require.NotContains(t, bo.export(Export{Period: Period{Owner: 1}, Format: "csv"}), "walk")
	bo.edit(Label, photos(0, 10), "sit")
	bo.edit(Label, photos(10, 16), "walk")
	requireFault(t, fault.Forbidden, failure(bo.Compare(t.Context(), ownersDay)))
	require.Equal(t, "0-4 sit, 4-8 sit?, 8-12 walk, 12-16 walk", f.story())
	require.False(t, f.open(ownersDay).Stale, "no model learns from blind labels")

	// Of the 12 photos that both labelled they agree on 10, and by chance would on 6.
	comparisons, err := f.Compare(t.Context(), ownersDay)
	require.NoError(t, err)
	require.Len(t, comparisons, 1)
	require.InDelta(t, 4.0/6, *comparisons[0].Kappa, 1e-9)
	require.Equal(t, []diary.Difference{{Span: photos(4, 8), Second: "sit"}, {Span: photos(8, 10), First: "walk", Second: "sit"}}, comparisons[0].Differences)
}

func TestBlindWorkOutlivesTheShareAndTheAccount(t *testing.T) {
	f, ctx := withDay(t, "aaaa"), t.Context()
	f.edit(Label, photos(0, 4), "sit")
	bo, cy := f.guest("Bo"), f.guest("Cy")
	require.NoError(t, f.Share(ctx, date, "Bo", Blind))
	require.NoError(t, f.Share(ctx, date, "Cy", Labels))
	requireWork := func(by fixture, coder string, agreed float64) {
		t.Helper()
		require.Equal(t, []string{coder}, by.open(ownersDay).Coders)
		comparisons, err := by.Compare(ctx, ownersDay)
		require.NoError(t, err)
		require.Len(t, comparisons, 1)
		require.Equal(t, []any{coder, agreed > 0, agreed}, []any{comparisons[0].Coder, comparisons[0].Started, comparisons[0].Agreed})
	}
	requireWork(f, "Bo", 0)

	bo.edit(Label, photos(0, 3), "sit")
	require.NoError(t, f.Share(ctx, date, "Bo", Labels))
	requireWork(f, "Bo", 1.5)
	requireWork(bo, "Bo", 1.5)
	require.Empty(t, cy.open(ownersDay).Coders, "one guest does not see another's blind work")
	require.NoError(t, f.Share(ctx, date, "Bo", ""))
	requireWork(f, "Bo", 1.5)
	require.NoError(t, f.DeleteAccount(ctx, bo.id))
	requireWork(f, "a deleted account", 1.5)
	require.Equal(t, "0-4 sit", f.story())
}
