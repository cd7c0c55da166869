package library

import (
	"cmp"
	"io"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/server/internal/library/fault"
	"egolens/server/internal/library/ingest"
)

// TestEveryMethodChecksAccess calls each method of User on the owner's things,
// as an administrator who is given more and more of one day.
func TestEveryMethodChecksAccess(t *testing.T) {
	f := withDay(t, "aaaabbbb")
	next := Day{1, date.Add(1)}
	f.add(ingest.Options{}, card(t, nine.AddDate(0, 0, 1), "cc"))
	edit := f.edit(Label, photos(0, 4), "sit")
	f.edit(Label, photos(4, 8), "walk")
	ctx, day := t.Context(), f.open(ownersDay)
	moment, recording, private := day.Moments[0].ID, day.Recordings[0].ID, f.open(next).Moments[0].ID
	require.NoError(t, failure(f.Edit(ctx, Edit{Verb: Label, Marks: []Mark{{f.open(next).Span, "secret"}}})))
	models, err := f.Models(ctx)
	require.NoError(t, err)

	admin, err := f.lib.AddAccount(ctx, "Bo", true)
	require.NoError(t, err)
	bo, period := f.lib.As(admin.ID), Period{Owner: 1}
	const never = Own
	calls := map[string]struct {
		needs Access
		call  func() error
	}{
		"Timeline":   {Labels, func() error { return failure(bo.Timeline(ctx, ownersDay)) }},
		"Events":     {Labels, func() error { return failure(bo.Events(ctx, ownersDay)) }},
		"Propose":    {Labels, func() error { return failure(bo.Propose(ctx, ownersDay)) }},
		"Compare":    {Labels, func() error { return failure(bo.Compare(ctx, ownersDay)) }},
		"Activities": {Labels, func() error { return failure(bo.Activities(ctx, 1)) }},
		"Search":     {Labels, func() error { return failure(bo.Search(ctx, Filter{Period: period}, nil)) }},
		"Everyday":   {Labels, func() error { return failure(bo.Everyday(ctx, 1)) }},
		"Results":    {Labels, func() error { return failure(bo.Results(ctx, period)) }},
		"Export": {Pictures, func() error {
			return bo.Export(ctx, io.Discard, Export{Period: period, Format: "dataset", Pictures: true})
		}},
		"Search by words": {Pictures, func() error { return failure(bo.Search(ctx, Filter{Period: period, Words: "1"}, digits{})) }},
		"Thumbnail":       {Pictures, func() error { return failure(bo.Thumbnail(ctx, moment)) }},
		"Picture":         {Pictures, func() error { return failure(bo.Picture(ctx, moment)) }},
		"SetTags":         {Pictures, func() error { return bo.SetTags(ctx, moment, []string{"x"}) }},
		"Edit": {Pictures, func() error {
			return failure(bo.Edit(ctx, Edit{Day: ownersDay, Verb: Label, Marks: []Mark{{day.Union(f.open(next).Span), "all"}}, Force: true}))
		}},
		"Overview":       {Labels, func() error { return failure(bo.Overview(ctx, Period{1, date, date.Add(6)})) }},
		"PreviewExcerpt": {Pictures, func() error { return failure(bo.PreviewExcerpt(ctx, Excerpt{ownersDay, day.Span})) }},
		"SaveExcerpt": {Pictures, func() error {
			video, err := bo.SaveExcerpt(ctx, Excerpt{ownersDay, photos(0, 1)}, func(float64) {})
			return cmp.Or(err, video.Close())
		}},
		"SetFavourite":    {never, func() error { return bo.SetFavourite(ctx, moment, true) }},
		"PreviewClocks":   {never, func() error { return failure(bo.PreviewClocks(ctx, Retiming{Recordings: []int64{recording}})) }},
		"SetClocks":       {never, func() error { return bo.SetClocks(ctx, []Move{{Recording: recording}}) }},
		"Play":            {never, func() error { return failure(bo.Play(ctx, 1)) }},
		"Search alike":    {never, func() error { return failure(bo.Search(ctx, Filter{Like: moment}, nil)) }},
		"Undo":            {never, func() error { return bo.Undo(ctx, edit) }},
		"Redo":            {never, func() error { return bo.Redo(ctx, edit) }},
		"SetClock":        {never, func() error { return bo.SetClock(ctx, recording, Clock{}) }},
		"Recording":       {never, func() error { return failure(bo.Recording(ctx, recording)) }},
		"Share":           {never, func() error { return bo.Share(ctx, date, "owner", Pictures) }},
		"ModelFile":       {never, func() error { return failure(bo.ModelFile(ctx, models[0].ID)) }},
		"RemoveModel":     {never, func() error { return bo.RemoveModel(ctx, models[0].ID) }},
		"PreviewDeletion": {never, func() error { return failure(bo.PreviewDeletion(ctx, Deletion{Moment: moment})) }},
		"DeleteMoment":    {never, func() error { return bo.DeleteMoment(ctx, moment) }},
		"DeleteSpan":      {never, func() error { return bo.DeleteSpan(ctx, day.Span, recording) }},
		"DeleteAccount":   {never, func() error { return f.guest(t.TempDir()).DeleteAccount(ctx, 1) }},
		"BeginImport":     {never, func() error { return failure(bo.BeginImport(ctx, ingest.Options{Paths: []string{f.data}})) }},
		"Upload":          {never, func() error { return bo.Upload(ctx, 1, "a.jpg", 0, strings.NewReader("")) }},
		"ResumeImport":    {never, func() error { return bo.ResumeImport(ctx, 1) }},
		"RunImport":       {never, func() error { return bo.RunImport(ctx, 1, nil) }},
		"DateImport":      {never, func() error { return bo.DateImport(ctx, 1, ".", date) }},
		"DismissImport":   {never, func() error { return bo.DismissImport(ctx, 1) }},
	}
	// These take nothing that could name another account's things, and Within is tried below.
	const ownOnly = " Indexing Descriptions Describe AdoptCodeBook SetEveryday" +
		" Account Rename Calendar Clips Favourites Tags Models Imports ImportModel ImportLabels AddActivities PreviewRename RenameActivity RemoveActivity "
	// These are for studies, and for sensors. The test of every route by roles, in package libraryapi, checks them.
	const byRole = " Within Obscured Index ShareAs Studies AddStudy Rules SetRules DeleteStudy Members SetMember StudyLog PreviewWearers AddWearer RenameWearer" +
		" HandOver Release PreviewWithdrawal Withdraw Receipts Deal TakeBack Queue Finish Reopen Progress Disputes Reliability StudyResults" +
		" ImportSensor Sensors Traces ShiftSensor RemoveSensor "
	for method := range reflect.TypeFor[User]().Methods() {
		_, called := calls[method.Name]
		require.True(t, called || slices.Contains(strings.Fields(ownOnly+byRole), method.Name), "%s is not checked", method.Name)
	}

	for _, access := range []Access{"", Labels, Pictures, ""} {
		require.NoError(t, f.Share(ctx, date, "Bo", access))
		for name, c := range calls {
			if err := c.call(); access == c.needs || access == Pictures && c.needs == Labels {
				require.NoError(t, err, "%s with %q", name, access)
			} else {
				require.Contains(t, []fault.Kind{fault.NotFound, fault.Forbidden}, fault.Of(err), "%s with %q: %v", name, access, err)
			}
		}
		requireFault(t, fault.NotFound, failure(bo.Timeline(ctx, next)))
		requireFault(t, fault.NotFound, failure(bo.Thumbnail(ctx, private)))
		requireFault(t, fault.NotFound, failure(bo.Within(1).Clips(ctx)))
		activities, _ := bo.Activities(ctx, 1)
		require.NotContains(t, activities, "secret")
		calendar, err := bo.Calendar(ctx)
		require.NoError(t, err)
		require.Len(t, calendar, min(1, len(access)))
		if shared, _ := bo.Timeline(ctx, ownersDay); access == Labels {
			require.Empty(t, shared.Moments)
			require.Empty(t, shared.Recordings)
			require.Zero(t, calendar[0].Cover)
		}
	}
	require.Equal(t, "secret", f.open(next).Events[0].Activity, "a guest's edit stays within the shared day")
}

func TestAccounts(t *testing.T) {
	f := newFixture(t)
	only, err := f.lib.FindAccount(t.Context(), "")
	require.NoError(t, err)
	require.Equal(t, Account{ID: 1, Name: "owner", Admin: true}, only)

	bo := f.guest("Bo")
	require.ErrorContains(t, failure(f.lib.FindAccount(t.Context(), "")), "(owner, Bo); name one with --user")
	requireFault(t, fault.Invalid, f.Rename(t.Context(), " BO"))
	requireFault(t, fault.Invalid, f.DeleteAccount(t.Context(), f.id))
	require.NoError(t, f.DeleteAccount(t.Context(), bo.id))
	require.NoError(t, f.DeleteAccount(t.Context(), f.id))
	fresh, err := f.lib.FindAccount(t.Context(), "")
	require.NoError(t, err)
	require.Equal(t, Account{ID: 3, Name: "owner", Admin: true}, fresh)
}
