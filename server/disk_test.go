package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/server/internal/media/drawn"
	"egolens/shared/practice"
)

// ownMounts marks a run of the tests that has a mount namespace of its own.
const ownMounts = "EGOLENS_TEST_OWN_MOUNTS"

// smallDisk returns an empty file system of 4 MiB. Mounting one takes a process
// of its own, so outside that it runs the test there, and returns "".
func smallDisk(t *testing.T) string {
	t.Helper()
	disk := t.TempDir()
	mount := []string{"mount", "-t", "tmpfs", "-o", "size=4m", "none", disk}
	if os.Getenv(ownMounts) != "" {
		require.NoError(t, exec.CommandContext(t.Context(), mount[0], mount[1:]...).Run())
		t.Cleanup(func() { require.NoError(t, syscall.Unmount(disk, 0)) })
		return disk
	}
	if err := exec.CommandContext(t.Context(), "unshare", append([]string{"-rm"}, mount...)...).Run(); err != nil {
		t.Skip("needs Linux's user namespaces:", err)
	}
	self, err := os.Executable()
	require.NoError(t, err)
	inner := exec.CommandContext(t.Context(), "unshare", "-rm", self, "-test.run=^"+t.Name()+"$")
	inner.Env = append(os.Environ(), ownMounts+"=1")
	out, err := inner.CombinedOutput()
	require.NoError(t, err, string(out))
	return ""
}

func TestAFullDiskLosesNothingAndLeavesNothing(t *testing.T) {
	disk := smallDisk(t)
	if disk == "" {
		return
	}
	dir := t.TempDir()
	in, on := func(name string) string { return filepath.Join(dir, name) }, func(name string) string { return filepath.Join(disk, name) }
	for i, activity := range []practice.Activity{practice.Waving, practice.Waving, practice.Squatting, practice.Squatting} {
		require.NoError(t, drawn.Photo(in(fmt.Sprintf("card/%d/20260301_090%d00.jpg", i/2, i)), practice.Figure(i), activity, 0))
	}
	for _, label := range []string{"sit", "walk"} {
		require.NoError(t, os.WriteFile(in(label+".csv"), []byte("start,end,label\n09:00,09:02,"+label), 0o600))
	}
	mustRun(t, "import", in("card"), in("sit.csv"), "--data", in("data"))
	mustRun(t, "backup", on("data"), "--data", in("data"))
	require.NoError(t, os.WriteFile(on("old"), []byte("old"), 0o600))
	before := filesIn(t, disk)

	// fill leaves some bytes free.
	fill := func(free int64) {
		require.ErrorIs(t, os.WriteFile(on("filler"), bytes.Repeat([]byte{1}, 4<<20), 0o600), syscall.ENOSPC)
		info, err := os.Stat(on("filler"))
		require.NoError(t, err)
		require.NoError(t, os.Truncate(on("filler"), info.Size()-free))
	}
	for _, c := range []struct {
		free int64
		want string
		args []string
	}{
		{4 << 10, ".npy cannot be written: no space left", []string{"extract", in("card/0"), in("card/1"), "--out", disk, "--backbone=mobilenetv3", "--cache-dir", on("cache")}},
		{4 << 10, "old cannot be written: no space left", []string{"train", in("card"), "--out", on("old"), "--backbone=mobilenetv3", "--no-cache"}},
		{4 << 10, "old cannot be written: no space left", []string{"export", "--data", in("data"), "--format=dataset", "--pictures", "--out", on("old")}},
		{4 << 10, "the disk of " + on("copy") + " is full", []string{"backup", on("copy"), "--data", in("data")}},
		{0, "the Library's disk is full", []string{"import", in("walk.csv"), "--data", on("data")}},
		{36 << 10, "the Library's disk is full, so this was not saved", []string{"import", in("walk.csv"), "--data", on("data")}},
	} {
		fill(c.free)
		_, _, err := egolens(t, c.args...)
		require.ErrorContains(t, err, c.want, c.args)
	}

	// An output needs no more room than its own size.
	mustRun(t, "export", "--data", in("data"), "--format=dataset", "--pictures", "--out", in("dataset.zip"))
	fill(int64(len(readText(t, in("dataset.zip")))) + 8<<10)
	mustRun(t, "export", "--data", in("data"), "--format=dataset", "--pictures", "--out", on("dataset.zip"))
	require.NoError(t, os.Remove(on("dataset.zip")))

	require.NoError(t, os.Remove(on("filler")))
	require.Equal(t, mustRun(t, "export", "--data", in("data")), mustRun(t, "export", "--data", on("data")))
	require.Equal(t, "old", readText(t, on("old")))
	require.NoError(t, os.RemoveAll(on("data/library/locks")))
	require.Equal(t, before, filesIn(t, disk))
}
