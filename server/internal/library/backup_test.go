package library

import (
	"archive/zip"
	"bytes"
	"cmp"
	"flag"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/server/internal/library/backup"
	"egolens/server/internal/library/ingest"
	"egolens/server/internal/library/store"
	"egolens/shared/model"
	"egolens/shared/practice"
)

func TestBackupIsConsistentWhilePhotosAreDeleted(t *testing.T) {
	f := withDay(t, "aaaaaaaabbbbbbbb")
	f.edit(Label, photos(0, 4), "sit")
	moments := f.open(ownersDay).Moments
	var (
		deleting sync.WaitGroup
		errs     = make([]error, 8)
	)
	deleting.Go(func() {
		for i := range errs {
			errs[i] = f.DeleteMoment(t.Context(), moments[15-i].ID)
		}
	})
	saved := filepath.Join(t.TempDir(), "backup")
	copied, err := Backup(t.Context(), f.data, saved)
	deleting.Wait()
	require.NoError(t, err)
	require.Equal(t, make([]error, 8), errs)

	restored := t.TempDir()
	require.NoError(t, failure(Backup(t.Context(), saved, restored)))
	again := openFixture(t, restored)
	require.Len(t, again.open(ownersDay).Moments, copied.Files)
	require.Len(t, again.copies(), copied.Files)
	require.True(t, strings.HasPrefix(again.story(), "0-4 sit, "))
	require.ErrorContains(t, failure(Backup(t.Context(), f.data, restored)), "already holds a Library")
}

func TestBackupSavesWhatItCanAndNamesTheRest(t *testing.T) {
	f := withDay(t, "aaaa")
	f.add(ingest.Options{}, keyed(t, "20260301_100000.mp4"))
	require.NoError(t, f.DeleteSpan(t.Context(), seconds(3600, 3602), 0))
	paths := slices.Sorted(maps.Keys(f.copies()))
	require.NoError(t, os.Truncate(paths[0], 100))
	require.NoError(t, os.Remove(paths[1]))
	require.NoError(t, cmp.Or(os.Remove(paths[2]), os.Mkdir(paths[2], 0o700)))
	require.NoError(t, os.Truncate(paths[4], 100))

	saved, restored := t.TempDir(), t.TempDir()
	report, err := Backup(t.Context(), f.data, saved)
	require.NoError(t, err)
	require.Equal(t, 1, report.Files)
	require.Len(t, report.Damaged, 4)
	for i, want := range []string{"090000.jpg, of owner): it reads differently", "is missing", "cannot be read", "100000.mp4, of owner): it reads differently"} {
		require.Contains(t, report.Damaged[i], want)
	}
	report, err = Backup(t.Context(), saved, restored)
	require.NoError(t, err)
	require.Len(t, report.Damaged, 4)
	again := openFixture(t, restored)
	require.Equal(t, f.story(), again.story())
	require.Len(t, again.copies(), 3)
}

func TestOfBackupsAtOnceToOneFolderOneSucceedsWhole(t *testing.T) {
	f, saved := withDay(t, "aaaaaaaa"), t.TempDir()
	var (
		backups   sync.WaitGroup
		successes atomic.Int32
	)
	for range 8 {
		backups.Go(func() {
			if failure(Backup(t.Context(), f.data, saved)) == nil {
				successes.Add(1)
			}
		})
	}
	backups.Wait()
	require.EqualValues(t, 1, successes.Load())
	require.Len(t, openFixture(t, saved).copies(), 8)
}

func TestFootageImportedAnewKeepsAccountsApart(t *testing.T) {
	old := withDay(t, "aa")
	old.add(ingest.Options{}, keyed(t, "20260301_100000.mts"))
	require.NoError(t, old.DeleteSpan(t.Context(), seconds(3604, 3606), 0))
	played, err := old.Play(t.Context(), 3)
	require.NoError(t, err)
	require.NoError(t, played.Close())
	// Version 0.1.0 kept such a conversion among the footage.
	require.NoError(t, old.lib.files.Copy(t.Context(), "footage/1/videos/3/playable/0a/0.mp4", played.Name(), nil))
	old.guest("Bo").add(ingest.Options{}, card(t, nine, "bbb"))

	f := newFixture(t)
	bo, cy := f.guest("bo"), f.guest("Cy")
	require.Equal(t, 3, f.add(ingest.Options{}, old.lib.files.Path("footage")).Added)
	require.Equal(t, old.open(ownersDay).Budget, f.open(ownersDay).Budget)
	report := bo.add(ingest.Options{}, old.data)
	require.Equal(t, [2]int{3, 0}, [2]int{report.Added, report.Failed})
	require.Len(t, bo.open(Day{Date: date}).Recordings, 1)

	_, err = f.lib.BeginImport(t.Context(), cy.User, ingest.Options{Paths: []string{old.data}})
	require.ErrorContains(t, err, "footage/2 (Bo)")
	require.Equal(t, 3, cy.add(ingest.Options{}, old.lib.files.Path("footage/2")).Added)
}

func TestALostDatabaseCostsNoFootage(t *testing.T) {
	data := t.TempDir()
	require.NoError(t, failure(Backup(t.Context(), withDay(t, "aa").data, data)))
	database := filepath.Join(data, folderName, store.FileName)
	for _, lose := range []func() error{
		func() error { return os.Truncate(database, 5000) },
		func() error { return os.Truncate(database, 0) },
		func() error { return os.Remove(database) },
	} {
		require.NoError(t, lose())
		require.ErrorContains(t, failure(Open(t.Context(), data)), "missing or damaged; move the Library aside")
	}
}

func TestAnOlderDatabaseCostsNoFootage(t *testing.T) {
	f, older, newer := withDay(t, "aa"), t.TempDir(), t.TempDir()
	require.NoError(t, failure(Backup(t.Context(), f.data, older)))
	f.add(ingest.Options{}, card(t, nine.AddDate(0, 0, 1), "bbb"))
	require.NoError(t, failure(Backup(t.Context(), f.data, newer)))
	require.NoError(t, os.Rename(filepath.Join(older, folderName, store.FileName), filepath.Join(newer, folderName, store.FileName)))

	mixed := openFixture(t, newer)
	mixed.add(ingest.Options{}, card(t, nine.AddDate(0, 0, 2), "c"))
	require.Len(t, mixed.copies(), 2+3+1)
}

func TestNewerLibraryIsRefused(t *testing.T) {
	f := newFixture(t)
	f.execSQL(`INSERT INTO goose_db_version (version_id, is_applied) VALUES (999, 1)`)
	require.ErrorContains(t, failure(Open(t.Context(), f.data)), "a newer egolens wrote it (format 999")
}

var writeSample = flag.String("sample", "", "write a sample Library of the present format to this ZIP file")

// TestSamplesOfEveryFormatOpen opens what each release stored. For a new format,
// add its sample: go test -run Samples -sample testdata/library-2.zip
func TestSamplesOfEveryFormatOpen(t *testing.T) {
	if *writeSample != "" {
		makeSample(t, *writeSample)
	}
	samples, err := filepath.Glob("testdata/library-*.zip")
	require.NoError(t, err)
	require.NotEmpty(t, samples)
	for _, sample := range samples {
		data := unpack(t, sample)
		stored := read(t, filepath.Join(data, folderName, store.FileName))
		restored := t.TempDir()
		require.NoError(t, failure(Backup(t.Context(), data, restored)))
		require.Equal(t, stored, read(t, filepath.Join(data, folderName, store.FileName)), "a backup is not migrated by being restored")
		require.Len(t, openFixture(t, restored).copies(), 6)

		f := openFixture(t, data)
		day := f.open(ownersDay)
		require.Equal(t, "0-2 food;tea, 2-4 walk, 4-5 food;tea?, 5-120 gap, 120-120 clear", tell(day.Events))
		require.Equal(t, []string{"dog"}, day.Moments[0].Tags)
		require.Equal(t, []Share{{2, "Bo", Blind, false, []Portion{}}}, day.Shares)
		require.Len(t, fixture{t, f.lib.As(2), data}.open(ownersDay).Moments, len(day.Moments))
		comparisons, err := f.Compare(t.Context(), ownersDay)
		require.NoError(t, err)
		require.InDelta(t, 1, comparisons[0].Agreed, 1e-9)
		require.NoError(t, failure(f.Search(t.Context(), Filter{Like: day.Moments[0].ID}, nil)))
		file, err := f.ModelFile(t.Context(), 1)
		require.NoError(t, err)
		require.NoError(t, failure(model.Decode(t.Context(), bytes.NewReader(file), nil)))
		copied, err := Backup(t.Context(), f.data, t.TempDir()) // this checks every file
		require.NoError(t, err)
		require.Equal(t, backup.Report{Accounts: 2, Files: 6, Damaged: []string{}}, copied)
	}
}

// unpack returns a data folder that holds a sample Library.
func unpack(t *testing.T, sample string) string {
	t.Helper()
	archive, err := zip.OpenReader(sample)
	require.NoError(t, err)
	data := t.TempDir()
	require.NoError(t, os.CopyFS(data, archive))
	require.NoError(t, archive.Close())
	return data
}

func makeSample(t *testing.T, path string) {
	f := withDay(t, "aabbaa")
	f.add(ingest.Options{}, film(t, filepath.Join(t.TempDir(), "20260301_100000.mp4"), 0.4, practice.Waving))
	require.NoError(t, f.DeleteSpan(t.Context(), photos(5, 6), 0))
	f.edit(Label, photos(0, 2), "food;tea")
	f.edit(Label, photos(2, 4), "walk")
	require.NoError(t, f.SetTags(t.Context(), f.open(ownersDay).Moments[0].ID, []string{"dog"}))
	bo := f.guest("Bo")
	require.NoError(t, f.Share(t.Context(), date, "Bo", Blind))
	bo.edit(Label, photos(0, 4), "walk")
	f.propose(ownersDay)

	saved := t.TempDir()
	require.NoError(t, failure(Backup(t.Context(), f.data, saved)))
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	require.NoError(t, archive.AddFS(os.DirFS(saved)))
	require.NoError(t, archive.Close())
	require.NoError(t, os.WriteFile(path, file.Bytes(), 0o600))
}
