package library

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"egolens/server/internal/library/fault"
	"egolens/server/internal/library/ingest"
	"egolens/shared/diary"
	"egolens/shared/practice"
)

func TestAGuestGetsOnlyWhatWasShared(t *testing.T) {
	const place = "+40.4168-003.7038/"
	// An MP4 may end in a box of user data, and a JPEG in anything.
	box := append(binary.BigEndian.AppendUint32(nil, uint32(8+len(place))), "free"+place...)
	photo := filepath.Join(card(t, nine, "a"), "20260301_090000.jpg")
	acrossMidnight := film(t, filepath.Join(t.TempDir(), "20260301_235958.mp4"), 4, practice.Waving)
	for _, path := range []string{photo, acrossMidnight} {
		require.NoError(t, os.WriteFile(path, slices.Concat(read(t, path), box), 0o600))
	}
	f, ctx := newFixture(t), t.Context()
	f.add(ingest.Options{InPlace: true}, photo, acrossMidnight)
	day := f.open(ownersDay)
	f.edit(Label, day.Span, "wave")
	video, bo := day.Recordings[1].Videos[0], f.guest("Bo")
	played := func(by fixture) string {
		file, err := by.Play(ctx, video.ID)
		require.NoError(t, err)
		require.NoError(t, file.Close())
		return file.Name()
	}
	requireFault(t, fault.NotFound, failure(bo.Play(ctx, video.ID)))

	for _, step := range []struct {
		share diary.Date
		dark  []bool
	}{{date, []bool{false, false, true, true}}, {date.Add(1), make([]bool, 4)}} {
		require.NoError(t, f.Share(ctx, step.share, "Bo", Pictures))
		require.Equal(t, step.dark, darkAt(t, played(bo), 0.5, 1.9, 2.1, 3.5))
		require.Zero(t, bytes.Count(read(t, played(bo)), []byte(place)))

		export := Export{Period: Period{Owner: f.id}, Format: "dataset", Pictures: true}
		require.Equal(t, 2, strings.Count(f.export(export), place), "the owner gets the originals")
		packed := bo.export(export)
		require.Zero(t, strings.Count(packed, place))
		archive, err := zip.NewReader(strings.NewReader(packed), int64(len(packed)))
		require.NoError(t, err)
		require.Len(t, archive.File, 3)
		copied, err := fs.ReadFile(archive, archive.File[2].Name)
		require.NoError(t, err)
		require.True(t, bytes.Equal(read(t, played(bo)), copied))
	}
	require.True(t, bytes.Equal(read(t, acrossMidnight), read(t, played(f))), "the owner plays the original")

	require.NoError(t, f.DeleteSpan(ctx, diary.Span{Start: video.Start, End: video.Start + diary.Second}, 0))
	require.NoError(t, f.Share(ctx, date.Add(1), "Bo", Labels))
	require.Equal(t, []bool{true, false, true}, darkAt(t, played(bo), 0.5, 1.5, 2.5))
}

// requireSees checks that every route shows a guest these photos of the owner's day, and no others.
func (f fixture) requireSees(owner fixture, want string, photos int) {
	f.Helper()
	ctx, period, day := f.Context(), Period{Owner: owner.id}, f.open(ownersDay)
	require.Equal(f, want, tell(day.Events))
	require.Len(f, day.Moments, photos)
	for _, moment := range owner.open(ownersDay).Moments {
		shared := slices.ContainsFunc(day.Moments, func(m TaggedMoment) bool { return m.ID == moment.ID })
		require.Equal(f, shared, failure(f.Thumbnail(ctx, moment.ID)) == nil)
		require.Equal(f, shared, failure(f.Picture(ctx, moment.ID)) == nil)
	}
	calendar, err := f.Calendar(ctx)
	require.NoError(f, err)
	results, err := f.Results(ctx, period)
	require.NoError(f, err)
	require.Equal(f, []float64{float64(photos) / 2, float64(photos) / 2}, []float64{calendar[0].Wear, results.Days[0].Wear})
	found, err := f.Search(ctx, Filter{Period: period, Activity: "clinic"}, nil)
	require.NoError(f, err)
	activities, err := f.Activities(ctx, owner.id)
	require.NoError(f, err)
	table := f.export(Export{Period: period, Format: "csv", LabelledOnly: true})
	packed := f.export(Export{Period: period, Format: "dataset", Pictures: true})
	archive, err := zip.NewReader(strings.NewReader(packed), int64(len(packed)))
	require.NoError(f, err)
	require.Len(f, archive.File, 1+photos)
	told := strings.Contains(want, "clinic")
	require.Equal(f, []bool{told, told, told}, []bool{found.Total > 0, slices.Contains(activities, "clinic"), strings.Contains(table, "clinic")})
}

func TestFootageThatComesToASharedDayStaysPrivate(t *testing.T) {
	later := nine.Add(10 * time.Minute)
	for name, arrive := range map[string]func(fixture) func(){
		"by an import": func(f fixture) func() {
			return func() { f.add(ingest.Options{}, card(f, later, "bb")) }
		},
		"by a clock": func(f fixture) func() {
			f.add(ingest.Options{}, card(f, later.AddDate(0, 0, 1), "bb"))
			id := f.open(Day{Date: date.Add(1)}).Recordings[0].ID
			return func() { require.NoError(f, f.SetClock(f.Context(), id, Clock{zone, -24 * diary.Hour})) }
		},
		"by leaving and coming back": func(f fixture) func() {
			f.add(ingest.Options{}, card(f, later, "bb"))
			id := f.open(ownersDay).Recordings[1].ID
			return func() {
				require.NoError(f, f.SetClock(f.Context(), id, Clock{zone, 24 * diary.Hour}))
				require.NoError(f, f.SetClock(f.Context(), id, Clock{zone, 0}))
			}
		},
		"by being imported after its deletion": func(f fixture) func() {
			folder := card(f, later, "bb")
			f.add(ingest.Options{}, folder)
			return func() {
				require.NoError(f, f.DeleteSpan(f.Context(), photos(20, 22), 0))
				f.add(ingest.Options{Again: true}, folder)
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			f := withDay(t, "aa")
			bo, arrive := f.guest("Bo"), arrive(f)
			f.edit(Label, photos(0, 2), "walk")
			require.NoError(t, f.Share(t.Context(), date, "Bo", Labels))
			arrive()
			f.edit(Label, photos(20, 22), "clinic")
			require.NoError(t, f.Share(t.Context(), date, "Bo", Pictures), "a change of access adds no footage")
			bo.requireSees(f, "0-2 walk", 2)
			requireFault(t, fault.Invalid, failure(bo.Edit(t.Context(), Edit{Day: ownersDay, Verb: Label, Marks: []Mark{{photos(20, 22), "x"}}})))
			unshared := f.open(ownersDay).Shares[0].Unshared
			require.Len(t, unshared, 1)
			require.Equal(t, 2, unshared[0].Photos)

			require.NoError(t, f.Share(t.Context(), date, "Bo", Pictures))
			bo.requireSees(f, "0-2 walk, 2-20 gap, 20-22 clinic", 4)
			require.Empty(t, f.open(ownersDay).Shares[0].Unshared)
		})
	}
}

func TestPhotosThatJoinASharedRecordingStayPrivate(t *testing.T) {
	f, ctx := newFixture(t), t.Context()
	bo := f.guest("Bo")
	id, err := f.BeginImport(ctx, ingest.Options{Zone: zone})
	require.NoError(t, err)
	upload := func(scenes string) {
		paths, err := filepath.Glob(card(t, nine, scenes) + "/*")
		require.NoError(t, err)
		for _, path := range paths {
			require.NoError(t, f.Upload(ctx, id, filepath.Base(path), int64(len(read(t, path))), bytes.NewReader(read(t, path))))
		}
		require.NoError(t, f.ResumeImport(ctx, id))
		require.NoError(t, f.RunImport(ctx, id, extractor()))
	}
	upload("aa aa")
	require.NoError(t, f.Share(ctx, date, "Bo", Pictures))
	upload("  a  a")
	require.Len(t, f.open(ownersDay).Recordings, 1)
	f.edit(Label, photos(0, 6), "walk")
	f.edit(Label, photos(2, 3), "clinic")
	bo.requireSees(f, "0-2 walk, 3-5 walk", 4)
	require.Len(t, bo.open(ownersDay).Recordings, 1)
	require.Equal(t, 2, f.open(ownersDay).Shares[0].Unshared[0].Photos)
}

func TestVideoThatComesToASharedDayStaysPrivate(t *testing.T) {
	f, ctx := newFixture(t), t.Context()
	path := film(t, filepath.Join(t.TempDir(), "20260301_235958.mp4"), 4, practice.Waving)
	f.add(ingest.Options{InPlace: true}, path)
	bo, recording := f.guest("Bo"), f.open(ownersDay).Recordings[0]
	require.NoError(t, f.DeleteSpan(ctx, diary.Span{Start: recording.Start, End: recording.Start + diary.Second}, 0))
	require.NoError(t, f.Share(ctx, date, "Bo", Pictures))

	// The first second comes back, and the last two come from the next day.
	f.add(ingest.Options{InPlace: true, Again: true}, path)
	require.NoError(t, f.SetClock(ctx, recording.ID, Clock{zone, -diary.Hour}))
	require.Len(t, f.open(ownersDay).Moments, 4)
	require.Len(t, bo.open(ownersDay).Moments, 1)
	played, err := bo.Play(ctx, recording.Videos[0].ID)
	require.NoError(t, err)
	require.NoError(t, played.Close())
	require.Equal(t, []bool{true, false, true, true}, darkAt(t, played.Name(), 0.5, 1.5, 2.5, 3.5))
	start := recording.Start - diary.Hour
	require.Equal(t, []diary.Span{{Start: start, End: start + 1000}, {Start: start + 2000, End: start + 4000}}, f.open(ownersDay).Shares[0].Unshared[0].Spans)
}

func TestAGuestCannotUndoOnFootageThatHasMovedAway(t *testing.T) {
	f, ctx := withDay(t, "aa"), t.Context()
	f.add(ingest.Options{}, card(t, nine.Add(time.Hour), "bb"))
	bo := f.guest("Bo")
	require.NoError(t, f.Share(ctx, date, "Bo", Pictures))
	moved, stayed := bo.edit(Label, photos(0, 2), "walk"), bo.edit(Label, photos(120, 122), "sit")
	require.NoError(t, f.SetClock(ctx, f.open(ownersDay).Recordings[0].ID, Clock{zone, 24 * diary.Hour}))
	requireFault(t, fault.NotFound, bo.Undo(ctx, moved))
	require.NoError(t, bo.Undo(ctx, stayed))
	require.Equal(t, "walk", f.open(Day{Date: date.Add(1)}).Events[0].Activity)
}

func TestAGuestCannotCoverALabelOnPrivateFootage(t *testing.T) {
	f, ctx := withDay(t, "aaaa"), t.Context()
	bo := f.guest("Bo")
	require.NoError(t, f.Share(ctx, date, "Bo", Pictures))
	f.add(ingest.Options{}, card(t, nine.Add(time.Hour), "bb"))
	f.edit(Label, photos(120, 122), "clinic")
	require.NoError(t, f.SetClock(ctx, f.open(ownersDay).Recordings[1].ID, Clock{zone, -diary.Hour}))

	bo.edit(Label, photos(0, 4), "walk")
	require.Equal(t, "0-2 clinic, 2-4 walk", f.story())
	require.Equal(t, "0-4 walk", bo.story())
	bo.edit(Label, photos(0, 4), "")
	require.Equal(t, "0-2 clinic, 2-4 clear", f.story())

	require.NoError(t, f.Share(ctx, date, "Bo", Pictures))
	bo.edit(Label, photos(0, 4), "walk")
	require.Equal(t, "0-2 walk, 2-4 walk", f.story())
}

func TestABlindCoderGetsTheCodeBookAndNoPrivateActivity(t *testing.T) {
	f, ctx := withDay(t, "aa"), t.Context()
	bo := f.guest("Bo")
	require.NoError(t, f.AddActivities(ctx, []string{"sit"}))
	require.NoError(t, f.Share(ctx, date, "Bo", Blind))
	f.add(ingest.Options{}, card(t, nine.Add(time.Hour), "bb"))
	f.edit(Label, photos(0, 2), "walk")
	f.edit(Label, photos(120, 122), "clinic")
	activities, err := bo.Activities(ctx, f.id)
	require.NoError(t, err)
	require.Equal(t, []string{"sit", "walk"}, activities)
}

func TestAProposalTellsAGuestNoPrivateActivity(t *testing.T) {
	f, ctx := withDay(t, "aaaabbbb"), t.Context()
	bo, period := f.guest("Bo"), Period{Owner: f.id, From: date, To: date}
	tomorrow, morning := Day{f.id, date.Add(1)}, nine.Add(24*time.Hour)
	f.add(ingest.Options{}, card(t, morning, "aaaabbbb"))
	start := morning.UnixMilli()
	_, err := f.Edit(ctx, Edit{Day: tomorrow, Verb: Label, Marks: []Mark{
		{diary.Span{Start: start, End: start + 4*pace}, "walk"}, {diary.Span{Start: start + 4*pace, End: start + 8*pace}, "clinic"},
	}})
	require.NoError(t, err)
	require.Equal(t, "0-4 walk?, 4-8 clinic?", tell(f.propose(ownersDay).Events))
	require.NoError(t, f.AddActivities(ctx, []string{"walk"}))

	for _, access := range []Access{Labels, Pictures} {
		require.NoError(t, f.Share(ctx, date, "Bo", access))
		day := bo.propose(ownersDay)
		require.Equal(t, "0-4 walk?, 4-8 clear", tell(day.Events))
		calendar, err := bo.Calendar(ctx)
		require.NoError(t, err)
		results, err := bo.Results(ctx, period)
		require.NoError(t, err)
		require.NotContains(t, fmt.Sprint(day, calendar, results, bo.export(Export{Period: period, Format: "csv"})), "clinic")
	}
	found, err := bo.Search(ctx, Filter{Period: period, Activity: "clinic"}, nil)
	require.NoError(t, err)
	require.Zero(t, found.Total)

	require.NoError(t, f.Share(ctx, tomorrow.Date, "Bo", Labels))
	require.Equal(t, "0-4 walk?, 4-8 clinic?", bo.story())
}
