package library

import (
	"bytes"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/server/internal/library/fault"
	"egolens/server/internal/library/ingest"
	"egolens/server/internal/library/store"
)

// logged returns the study's log, the oldest entry first.
func (s ledStudy) logged() (lines []string) {
	for _, e := range slices.Backward(must(s.StudyLog(s.Context(), LogFilter{}))(s)) {
		lines = append(lines, tidy(e.Who+" "+string(e.Deed)+" "+e.Wearer+" "+string(e.Date)+" "+e.Detail))
	}
	return lines
}

func TestTheWearerLooksFirst(t *testing.T) {
	s, ctx := newStudy(t, StudyRules{WearerFirst: true}), t.Context()
	day := s.wear("P1", 0, "aabb")
	lead, desk := s.within(day.Owner), s.fixture
	desk.User = s.lib.AtDesk(must(lead.HandOver(ctx))(t))
	moments := desk.open(day).Moments

	requireFault(t, fault.NotFound, failure(s.Timeline(ctx, day)))
	requireFault(t, fault.NotFound, failure(s.Thumbnail(ctx, moments[0].ID)))
	require.Empty(t, must(lead.Clips(ctx))(t))
	require.Empty(t, must(s.Progress(ctx))(t))
	require.Empty(t, must(s.Imports(ctx))(t)[0].Dates)
	requireFault(t, fault.Forbidden, lead.Release(ctx, 4))
	s.execSQL(`UPDATE recordings SET changes = changes + 1`)
	require.ErrorContains(t, desk.Release(ctx, 4), "cannot be shown yet")

	require.NoError(t, desk.DeleteSpan(ctx, photos(2, 4), 0))
	require.ErrorContains(t, desk.Release(ctx, 4), "has changed")
	require.NoError(t, desk.Release(ctx, 2))
	require.Len(t, s.open(day).Moments, 2)
	must(s.Thumbnail(ctx, moments[0].ID))(t)
	s.export(Export{WholeStudy: true, Format: "minutes"})

	// The card brings back nothing that the wearer deleted, and what is new on it waits for them.
	requireFault(t, fault.Invalid, failure(s.lib.BeginImport(ctx, lead.User, ingest.Options{Paths: []string{s.data}, Again: true})))
	s.wear("P1", 0, "aabbc")
	require.Len(t, desk.open(day).Moments, 3)
	require.Len(t, s.open(day).Moments, 2)
	require.Equal(t, []string{
		"owner handed over P1", "P1, at the desk deleted P1", "P1, at the desk released P1 2026-03-01",
		"owner viewed P1 2026-03-01", "owner exported P1 2026-03-01 minutes",
	}, s.logged())
}

func TestAWithdrawalLeavesNoByteOfTheWearer(t *testing.T) {
	s, ctx := newStudy(t, StudyRules{}), t.Context()
	gone, stays := s.wear("P1", 0, "ccccdddd"), s.wear("P2", 1, "aaaabbbb")
	s.code(gone, "rrrrwwww")
	s.code(stays, "sssswwww")
	unlabelled := s.wear("P3", 2, "eeee")
	s.propose(gone)
	downloaded := must(s.ModelFile(ctx, must(s.Models(ctx))(t)[0].ID))(t)
	private := s.within(0)
	for _, into := range []fixture{s.fixture, private} {
		require.NoError(t, into.ImportModel(ctx, "study.egolens", bytes.NewReader(downloaded)))
	}

	const theirs = ` JOIN moments ON moments.id = moment JOIN recordings ON recordings.id = recording WHERE owner = ?`
	traces := slices.Concat(querySQL[[]byte](s.fixture, `SELECT data FROM vectors`+theirs, gone.Owner),
		querySQL[[]byte](s.fixture, `SELECT jpeg FROM thumbnails`+theirs, gone.Owner),
		querySQL[[]byte](s.fixture, `SELECT file FROM models WHERE length(file) > 0`))
	for _, path := range querySQL[string](s.fixture, `SELECT path FROM files WHERE owner = ?`, gone.Owner) {
		traces = append(traces, read(t, s.lib.files.Path(path)))
	}
	found := func() (count int) {
		disk := s.onDisk()
		for _, trace := range traces {
			for _, file := range disk {
				// A stored value may be split between pages, so two parts of it are looked for.
				if bytes.Contains(file, trace[len(trace)/2:][:64]) || bytes.Contains(file, trace[len(trace)/2+128:][:64]) {
					count++
					break
				}
			}
		}
		return count
	}
	require.Equal(t, len(traces), found())

	receipt := must(s.within(gone.Owner).Withdraw(ctx))(t)
	require.Equal(t, Receipt{Wearer: "P1", Time: receipt.Time, Who: "owner", Days: 1, Photos: 8, Models: 4, Downloaded: 1}, receipt)
	require.Zero(t, found())
	require.NoDirExists(t, s.lib.files.Path(store.OwnerFolder(gone.Owner)))
	require.NotContains(t, string(read(t, filepath.Join(s.data, folderName, store.RosterName))), "P1")

	s.propose(unlabelled)
	require.Equal(t, []string{"move;walk", "sit"}, must(s.Models(ctx))(t)[0].Activities)
	require.Empty(t, must(private.Models(ctx))(t))
	require.ErrorContains(t, private.ImportModel(ctx, "study.egolens", bytes.NewReader(downloaded)), "withdrawn")
	require.ErrorContains(t, failure(s.AddWearer(ctx, "p1")), "P1 withdrew on")
	require.Equal(t, []Receipt{receipt}, must(s.Receipts(ctx))(t))

	require.NoError(t, s.DeleteStudy(ctx))
	require.Empty(t, s.copies())
	require.Equal(t, []string{"account"}, querySQL[string](s.fixture, `SELECT kind FROM owners`))
}

func TestAWithdrawalThatWasCutShortIsFinished(t *testing.T) {
	s := newStudy(t, StudyRules{})
	s.wear("P1", 0, "aa")
	s.execSQL(`INSERT INTO receipts VALUES (?, 'P1', 0, 'owner', 1, 2, 0, 0, 0, 0)`, s.User.within)
	require.NoError(t, s.lib.finishWithdrawals(t.Context()))
	require.Empty(t, s.copies())
}
