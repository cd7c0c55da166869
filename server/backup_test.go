package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/server/internal/media/drawn"
	"egolens/shared/practice"
)

func TestADamagedBackupOnAReadOnlyDiskRestores(t *testing.T) {
	disk := smallDisk(t)
	if disk == "" {
		return
	}
	card, data, restored := t.TempDir(), t.TempDir(), t.TempDir()
	for i, name := range []string{"20260301_090000.jpg", "20260301_090030.jpg"} {
		require.NoError(t, drawn.Photo(filepath.Join(card, name), practice.Figure(i), practice.Waving, 0))
	}
	mustRun(t, "import", card, "--data", data)
	mustRun(t, "backup", disk, "--data", data)
	copies, err := filepath.Glob(disk + "/library/footage/*/*/*/*.jpg")
	require.NoError(t, err)
	require.NoError(t, os.Truncate(copies[0], 10))
	require.NoError(t, exec.CommandContext(t.Context(), "mount", "-o", "remount,bind,ro", disk).Run())

	out, _, err := egolens(t, "backup", disk, "--restore", "--data", restored)
	require.Equal(t, exitSkipped, statusOf(err))
	require.Contains(t, out, "1 account and 1 file.\nDamaged: "+copies[0])
	require.Equal(t, mustRun(t, "export", "--data", data), mustRun(t, "export", "--data", restored))
}
