package library

import (
	"archive/zip"
	"bytes"
	"flag"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/server/internal/library/ingest"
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
	backup := filepath.Join(t.TempDir(), "backup")
	copied, err := f.lib.Backup(t.Context(), backup)
	deleting.Wait()
	require.NoError(t, err)
	require.Equal(t, make([]error, 8), errs)

	restored := t.TempDir()
	require.NoError(t, failure(openFixture(t, backup).lib.Backup(t.Context(), restored)))
	again := openFixture(t, restored)
	require.Len(t, again.open(ownersDay).Moments, copied.Files)
	require.Len(t, again.copies(), copied.Files)
	require.True(t, strings.HasPrefix(again.story(), "0-4 sit, "))
	require.ErrorContains(t, failure(f.lib.Backup(t.Context(), restored)), "already holds a Library")
}

func TestBackupRefusesADamagedFile(t *testing.T) {
	f := withDay(t, "a")
	for path, data := range f.copies() {
		require.NoError(t, os.WriteFile(path, append(data, 0), 0o600))
	}
	backup := t.TempDir()
	require.ErrorContains(t, failure(f.lib.Backup(t.Context(), backup)), "reads differently")
	left, err := os.ReadDir(backup)
	require.NoError(t, err)
	require.Empty(t, left)
}

func TestALostDatabaseCostsNoFootage(t *testing.T) {
	data := t.TempDir()
	require.NoError(t, failure(withDay(t, "aa").lib.Backup(t.Context(), data)))
	database := filepath.Join(data, folderName, databaseName)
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
	require.NoError(t, failure(f.lib.Backup(t.Context(), older)))
	f.add(ingest.Options{}, card(t, nine.AddDate(0, 0, 1), "bbb"))
	require.NoError(t, failure(f.lib.Backup(t.Context(), newer)))
	require.NoError(t, os.Rename(filepath.Join(older, folderName, databaseName), filepath.Join(newer, folderName, databaseName)))

	mixed := openFixture(t, newer)
	mixed.add(ingest.Options{}, card(t, nine.AddDate(0, 0, 2), "c"))
	require.Len(t, mixed.copies(), 2+3+1)
}

func TestNewerLibraryIsRefused(t *testing.T) {
	f := newFixture(t)
	require.NoError(t, f.lib.db.Exec(t.Context(), `INSERT INTO goose_db_version (version_id, is_applied) VALUES (999, 1)`))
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
		archive, err := zip.OpenReader(sample)
		require.NoError(t, err)
		data := t.TempDir()
		require.NoError(t, os.CopyFS(data, archive))
		require.NoError(t, archive.Close())

		f := openFixture(t, data)
		day := f.open(ownersDay)
		require.Equal(t, "0-2 food;tea, 2-4 walk, 4-5 food;tea?, 5-120 gap, 120-120 clear", tell(day.Events))
		require.Equal(t, []string{"dog"}, day.Moments[0].Tags)
		require.Equal(t, []Share{{2, "Bo", Blind, []Portion{}}}, day.Shares)
		require.Len(t, fixture{t, f.lib.As(2), data}.open(ownersDay).Moments, len(day.Moments))
		comparisons, err := f.Compare(t.Context(), ownersDay)
		require.NoError(t, err)
		require.InDelta(t, 1, comparisons[0].Agreed, 1e-9)
		require.NoError(t, failure(f.Similar(t.Context(), day.Moments[0].ID, 0)))
		file, err := f.ModelFile(t.Context(), 1)
		require.NoError(t, err)
		require.NoError(t, failure(model.Decode(t.Context(), bytes.NewReader(file), nil)))
		copied, err := f.lib.Backup(t.Context(), t.TempDir()) // this checks every file
		require.NoError(t, err)
		require.Equal(t, Copied{Accounts: 2, Files: 6}, copied)
	}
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

	backup := t.TempDir()
	require.NoError(t, failure(f.lib.Backup(t.Context(), backup)))
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	require.NoError(t, archive.AddFS(os.DirFS(backup)))
	require.NoError(t, archive.Close())
	require.NoError(t, os.WriteFile(path, file.Bytes(), 0o600))
}
