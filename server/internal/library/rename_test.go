package library

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/server/internal/library/fault"
	"egolens/shared/diary"
)

func (f fixture) rename(from, to string) int64 {
	f.Helper()
	edit, err := f.RenameActivity(f.Context(), diary.Rename{From: from, To: to})
	require.NoError(f, err)
	return edit
}

func (f fixture) codeBook() string {
	f.Helper()
	names, err := f.Activities(f.Context(), 0)
	require.NoError(f, err)
	return strings.Join(names, " ")
}

func TestMergingActivitiesIsPreviewedAndUndone(t *testing.T) {
	f, ctx := withDay(t, "aaaaaaaa"), t.Context()
	require.NoError(t, f.AddActivities(ctx, []string{"food", "walk", "food;eating", "food;cooking"}))
	marks := []Mark{{photos(0, 4), "food"}, {photos(4, 6), "food;eating"}, {photos(6, 8), "food;cooking"}}
	require.NoError(t, failure(f.Edit(ctx, Edit{Verb: Label, Marks: marks})))

	preview, err := f.PreviewRename(ctx, diary.Rename{From: "food", To: " food ; eating"})
	require.NoError(t, err)
	require.Equal(t, []NameChange{{diary.Rename{From: "food", To: "food;eating"}, true, 2}}, preview)
	require.Equal(t, "0-4 food, 4-6 food;eating, 6-8 food;cooking", f.story())

	merge := f.rename("food", "food;eating")
	require.Equal(t, "0-6 food;eating, 6-8 food;cooking", f.story())
	require.Equal(t, "walk food;eating food;cooking", f.codeBook())
	move := f.rename("food", "home;meal")
	require.Equal(t, "0-6 home;meal;eating, 6-8 home;meal;cooking", f.story())
	require.Equal(t, "walk home;meal;eating home;meal;cooking", f.codeBook())

	// A deletion cuts a renamed label in two, and both parts get their old name back.
	require.NoError(t, f.DeleteSpan(ctx, photos(1, 2), 0))
	require.NoError(t, f.Undo(ctx, move))
	require.NoError(t, f.Undo(ctx, merge))
	require.Equal(t, "0-1 food, 2-4 food, 4-6 food;eating, 6-8 food;cooking", f.story())
	require.Equal(t, "food walk food;eating food;cooking", f.codeBook())

	require.NoError(t, f.Redo(ctx, merge))
	f.edit(Label, photos(0, 1), "food")
	require.Equal(t, "0-1 food, 2-6 food;eating, 6-8 food;cooking", f.story(), "a later label keeps the name that it was given")
	require.Equal(t, "walk food;eating food;cooking food", f.codeBook())
}

func TestARenameReachesProposalsAndBlindCodersButNoOtherAccount(t *testing.T) {
	f, ctx := withDay(t, "aaaaaaaabbbbbbbb"), t.Context()
	f.edit(Label, photos(0, 4), "sit")
	f.edit(Label, photos(8, 16), "walk")
	f.propose(ownersDay)
	bo := f.guest("Bo")
	require.NoError(t, f.Share(ctx, date, "Bo", Blind))
	bo.edit(Label, photos(0, 8), "sit")
	require.NoError(t, bo.AddActivities(ctx, []string{"sit"}))

	rename := f.rename("sit", "rest")
	require.Equal(t, "0-4 rest, 4-8 rest?, 8-16 walk", f.story())
	require.Equal(t, "0-8 rest, 8-16 clear", bo.story())
	require.Equal(t, "sit", bo.codeBook())
	bo.rename("sit", "slump")
	require.Equal(t, "0-8 rest, 8-16 clear", bo.story())

	requireFault(t, fault.NotFound, bo.Undo(ctx, rename))
	require.NoError(t, f.Undo(ctx, rename))
	require.Equal(t, "0-4 sit, 4-8 sit?, 8-16 walk", tell(f.propose(ownersDay).Events))
}

func TestAnUndoneMergeRestoresANameWhosePlaceWasTaken(t *testing.T) {
	f := newFixture(t)
	require.NoError(t, f.AddActivities(t.Context(), []string{"walk", "stroll"}))
	merge := f.rename("stroll", "walk")
	require.NoError(t, f.AddActivities(t.Context(), []string{"run"}))
	require.NoError(t, f.Undo(t.Context(), merge))
	require.Equal(t, "walk run stroll", f.codeBook())
}

func TestActivitiesKeepTheirLimits(t *testing.T) {
	f, ctx := newFixture(t), t.Context()
	long, deep := "a;"+strings.Repeat("x", 198), "b;2;3;4;5;6;7;8"
	require.NoError(t, f.AddActivities(ctx, []string{long, deep}))
	require.ErrorContains(t, f.AddActivities(ctx, []string{deep + ";9"}), "more than 8 levels")
	for rename, want := range map[diary.Rename]string{
		{From: "a", To: "aa"}:  "more than 200 characters",
		{From: "b", To: "b0;"}: "",
		{From: "b", To: "c;b"}: "more than 8 levels",
		{From: "b", To: " b"}:  "its name already",
		{From: "b", To: ";"}:   "is empty",
		{From: "c", To: "d"}:   "no activity",
		{From: "", To: "d"}:    "no activity",
	} {
		if err := failure(f.PreviewRename(ctx, rename)); want == "" {
			require.NoError(t, err)
		} else {
			require.ErrorContains(t, err, want)
			require.ErrorContains(t, failure(f.RenameActivity(ctx, rename)), want)
		}
	}
	require.Equal(t, long+" "+deep, f.codeBook())

	many := make([]string, 4999)
	for i := range many {
		many[i] = string(rune(0x4e00 + i))
	}
	require.ErrorContains(t, f.AddActivities(ctx, many), "at most 5000 activities")
	require.NoError(t, f.AddActivities(ctx, many[1:]))
}

func TestNoActivityKeepsItsNameButCanBeMergedInto(t *testing.T) {
	f := withDay(t, "aaaaaaaabbbbbbbb")
	f.edit(Label, photos(0, 8), diary.NoActivity)
	f.edit(Label, photos(8, 16), "idle")
	_, err := f.RenameActivity(t.Context(), diary.Rename{From: diary.NoActivity, To: "idle"})
	requireFault(t, fault.Invalid, err)
	f.rename("idle", diary.NoActivity)
	require.Equal(t, "0-8 no activity, 8-16 no activity", f.story())
}
