package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/server/internal/media/drawn"
	"egolens/shared/practice"
)

func TestImportExportAndBackup(t *testing.T) {
	t.Setenv("EGOLENS_NO_WORDS", "1")
	folder := t.TempDir()
	in := func(name string) string { return filepath.Join(folder, name) }
	for i := range 24 {
		name := fmt.Sprintf("card/09%02d%02d.jpg", i/2, i%2*30)
		require.NoError(t, drawn.Photo(in(name), practice.Figure(1+i/6%2), practice.Waving, float64(i)/7))
	}
	require.NoError(t, os.WriteFile(in("card/091500.jpg"), []byte("no photo"), 0o600))
	require.NoError(t, os.WriteFile(in("diary.csv"), []byte("start,end,label\n09:00,09:03,sit\n09:03,09:06,walk\n"), 0o600))
	data := "--data=" + in("data")

	_, _, err := egolens(t, "export", data)
	require.ErrorContains(t, err, "there is no Library in")
	_, _, err = egolens(t, "import", in("card"), data, "--user=Ana")
	require.ErrorContains(t, err, "25 files hold no date; say when they were taken, with --date")
	out, log, err := egolens(t, "import", in("card"), in("diary.csv"), data, "--date=2026-03-01", "--zone=Europe/Madrid")
	require.Equal(t, exitSkipped, statusOf(err))
	require.Contains(t, out, "Added 24 files on 2026-03-01; 1 was skipped and NOT copied.\nAdded 2 labels")
	require.Contains(t, log, "Skipped "+in("card/091500.jpg"))

	var again imported
	out, _, err = egolens(t, "import", in("card"), data, "--date=2026-03-02", "--json")
	require.Equal(t, exitSkipped, statusOf(err))
	require.NoError(t, json.Unmarshal([]byte(out), &again))
	require.Equal(t, [2]int{0, 24}, [2]int{again.Footage.Added, again.Footage.Known})

	episodes := mustRun(t, "export", data, "--format=csv")
	require.Contains(t, episodes, "Ana,2026-03-01,2026-03-01T09:00:00.000+01:00,2026-03-01T09:03:00.000+01:00,3.000,sit,person,Ana,\n")
	require.Contains(t, episodes, "T09:12:00.000+01:00,3.000,walk,model,")

	// The commands read the Library's dataset and its model.
	mustRun(t, "export", data, "--format=dataset", "--out", in("dataset.csv"))
	mustRun(t, "train", in("dataset.csv"), "--backbone=mobilenetv3", "--no-cache", "--out", in("trained.egolens"))
	mustRun(t, "import", in("trained.egolens"), data)
	mustRun(t, "export", data, "--format=model", "--out", in("learnt.egolens"))
	require.Contains(t, mustRun(t, "classify", in("learnt.egolens"), in("card/090930.jpg"), "--no-cache"), "walk")

	mustRun(t, "backup", in("backup"), data)
	mustRun(t, "backup", "--restore", in("backup"), "--data", in("restored"))
	require.Equal(t, mustRun(t, "export", data, "--format=oxford"), mustRun(t, "export", "--data", in("restored"), "--format=oxford"))

	mustRun(t, "account", "add", "Bo", data)
	_, _, err = egolens(t, "export", data)
	require.ErrorContains(t, err, "name one with --user")
	require.NotContains(t, mustRun(t, "export", data, "--user=bo"), "sit")
}

func TestPathsNeedNotBeUTF8(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "caf\xe9") // as an old Windows disk spells it
	if err := os.Mkdir(folder, 0o700); err != nil {
		t.Skip("this file system has no such names:", err)
	}
	card, data := filepath.Join(folder, "card"), filepath.Join(folder, "data")
	require.NoError(t, drawn.Photo(filepath.Join(card, "20260301_090000.jpg"), 1, practice.Waving, 0))
	require.Contains(t, mustRun(t, "import", card, "--data", data), "Added 1 file on 2026-03-01")
	require.DirExists(t, data)
	mustRun(t, "extract", card, "--out", folder, "--backbone=mobilenetv3", "--no-cache")
	require.FileExists(t, card+".npy")
}

func TestImportProposesIfItHasTheWeights(t *testing.T) {
	card := t.TempDir()
	for i := range 4 {
		require.NoError(t, drawn.Photo(filepath.Join(card, fmt.Sprintf("20260301_090%d00.jpg", i)), 1, practice.Waving, float64(i)/7))
	}
	diary := filepath.Join(t.TempDir(), "diary.csv")
	require.NoError(t, os.WriteFile(diary, []byte("start,end,label\n2026-03-01T09:00:00Z,2026-03-01T09:02:00Z,waving\n"), 0o600))

	// A folder of weights with only the network that finds events.
	weights, cached := t.TempDir(), strings.TrimSpace(mustRun(t, "models", "fetch", "efficientnet-b0"))
	require.NoError(t, os.Symlink(cached, filepath.Join(weights, filepath.Base(cached))))
	data := "--data=" + t.TempDir()
	out, log, err := egolens(t, "import", card, diary, data, "--zone=UTC", "--weights", weights)
	require.NoError(t, err)
	require.Contains(t, log, "run: egolens models fetch siglip2\n")
	require.NotContains(t, out, "Proposed")

	mustRun(t, "models", "fetch", "siglip2")
	require.Contains(t, mustRun(t, "import", card, data, "--zone=UTC"), "Proposed activities for 50% of the time worn.\n")
	require.Contains(t, mustRun(t, "export", data), ",waving,model,siglip2 model")
	learnt := filepath.Join(t.TempDir(), "learnt.egolens")
	mustRun(t, "export", data, "--format=model", "--kind=photos", "--out", learnt)
	require.Contains(t, mustRun(t, "classify", learnt, filepath.Join(card, "20260301_090300.jpg"), "--no-cache"), "waving")
}
