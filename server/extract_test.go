package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"egolens/server/internal/media/drawn"
	"egolens/shared/feature"
	"egolens/shared/practice"
	"egolens/shared/testkit"
)

func TestExtractWritesVGG16VectorsAndTheirTimes(t *testing.T) {
	dir := workspace(t)
	clip := drawnClip(t, filepath.Join(dir, "wave.mp4"), 1, 2.5, practice.Waving)
	for _, name := range []string{"000010.jpg", "235940.JPG"} {
		require.NoError(t, drawn.Photo(filepath.Join(dir, "night.1", name), 1, practice.Waving, 0))
	}
	out := filepath.Join(dir, "out")
	files := runJSON[[]extracted](t, "extract", clip, filepath.Join(dir, "night.1"), "--out", out)

	require.ElementsMatch(t, []string{"wave.npy", "wave.times.csv", "night.1.npy", "night.1.times.csv"}, filesIn(t, out))
	require.Contains(t, readText(t, files[0].Vectors)[:128], "(3, 12288)")
	require.Contains(t, readText(t, files[1].Vectors)[:128], "(2, 6144)")
	require.Equal(t, "time\n0.000\n1.000\n2.000\n", readText(t, files[0].Times))
	require.Regexp(t, `^time,path\n23:59:40,.*/235940.JPG\n00:00:10,.*/000010.jpg\n$`, readText(t, files[1].Times))
	// The photo is the video's first frame, through another codec.
	require.Greater(t, feature.Cosine(readMatrix(t, files[0].Vectors)[:6144], readMatrix(t, files[1].Vectors)[:6144]), 0.9)
}

func TestExtractCachesByContentAndSpec(t *testing.T) {
	dir := workspace(t)
	clip := drawnClip(t, filepath.Join(dir, "a.mp4"), 1, 2.5, practice.Waving)
	extract := func(want string, args ...string) []float32 {
		t.Helper()
		_, log, err := egolens(t, append([]string{"extract", clip, "--out", dir, quick}, args...)...)
		require.NoError(t, err, log)
		require.Contains(t, log, "Samples: "+want)
		return readMatrix(t, clip[:len(clip)-len(".mp4")]+".npy")
	}
	const fresh, cached = "3 extracted, 0 from", "0 extracted, 3 from"
	extract(fresh, "--no-cache")
	require.Empty(t, filesIn(t, os.Getenv("EGOLENS_CACHE")))
	first := extract(fresh)

	// With no weights to be had, only the cache can answer.
	require.NoError(t, os.Rename(clip, filepath.Join(dir, "renamed.mp4")))
	clip = filepath.Join(dir, "renamed.mp4")
	require.Equal(t, first, extract(cached, "--weights", t.TempDir()))
	for _, streams := range []string{"--streams=appearance", "--streams=motion"} {
		require.Greater(t, feature.Cosine(extract(cached, streams), extract(fresh, streams, "--no-cache")), 0.9999)
	}
	extract(fresh, "--flow=dis")
	extract("5 extracted", "--rate=2")

	drawnClip(t, clip, 2, 2.5, practice.Waving)
	require.NotEqual(t, first, extract(fresh))
}

func TestExtractReportsABadFileAndWritesTheRest(t *testing.T) {
	dir := workspace(t)
	good := drawnClip(t, filepath.Join(dir, "good.mp4"), 1, 1.5, practice.Waving)
	short, out := filepath.Join(dir, "short.mp4"), filepath.Join(dir, "out")
	whole := readText(t, good)
	require.NoError(t, os.WriteFile(short, []byte(whole[:len(whole)/2]), 0o600))
	require.NoError(t, drawn.Photo(filepath.Join(dir, "day", "2.jpg"), 1, practice.Waving, 0))
	require.NoError(t, os.WriteFile(filepath.Join(dir, "day", "1.jpg"), []byte("not a photo"), 0o600))

	_, log, err := egolens(t, "extract", short, good, filepath.Join(dir, "day"), "--out", out, quick)
	require.ErrorContains(t, err, "2 of the files had to be skipped")
	require.Contains(t, log, "skipped "+short)
	require.Contains(t, log, "1.jpg")
	require.ElementsMatch(t, []string{"good.npy", "good.times.csv", "day.npy", "day.times.csv"}, filesIn(t, out))

	for want, args := range map[string][]string{
		"short.mp4: ":               {short},
		"holds no videos or photos": {out},
		"out of range":              {good, "--rate=0"},
		"has no layer":              {good, "--layer=fc6"},
	} {
		_, _, err := egolens(t, append([]string{"extract", "--out", out, quick}, args...)...)
		require.ErrorContains(t, err, want)
	}
}

func TestFaultsLeaveTheOldOutputAndNothingElse(t *testing.T) {
	dir := workspace(t)
	clip := drawnClip(t, filepath.Join(dir, "long.mp4"), 1, 30, practice.Waving)
	out, cache := t.TempDir(), os.Getenv("EGOLENS_CACHE")
	require.NoError(t, os.WriteFile(filepath.Join(out, "long.npy"), []byte("old"), 0o600))
	extract := func() *exec.Cmd { return process(t, "extract", clip, "--out", out, "--rate=10") }
	stop := func(signal os.Signal) error {
		cmd := extract()
		require.NoError(t, cmd.Start())
		require.Eventually(t, func() bool { return len(filesIn(t, cache)) > 0 }, time.Minute, 5*time.Millisecond)
		require.NoError(t, cmd.Process.Signal(signal))
		return cmd.Wait()
	}

	// A limit on the size of files stands for a full disk.
	full := extract()
	full.Path, full.Args = "/bin/sh", append([]string{"sh", "-c", `ulimit -f 120 && exec "$0" "$@"`}, full.Args...)
	require.Error(t, full.Run())
	require.Contains(t, fmt.Sprint(full.Stderr), "long.npy cannot be written: file too large")
	require.ErrorContains(t, stop(os.Interrupt), "exit status 130")
	require.Empty(t, filesIn(t, cache))
	require.ErrorContains(t, stop(os.Kill), "killed")

	require.Equal(t, []string{"long.npy"}, filesIn(t, out))
	require.Equal(t, "old", readText(t, filepath.Join(out, "long.npy")))
}

// peakKilobytes runs a process and returns the most memory that it held. Its
// rusage will not do, since that starts from this process's own peak.
func peakKilobytes(t *testing.T, cmd *exec.Cmd) (peak int64) {
	t.Helper()
	require.NoError(t, cmd.Start())
	for {
		status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", cmd.Process.Pid))
		_, line, running := strings.Cut(string(status), "VmHWM:")
		if !running {
			break
		}
		_, err := fmt.Sscan(line, &peak)
		require.NoError(t, err)
		time.Sleep(5 * time.Millisecond)
	}
	require.NoError(t, cmd.Wait(), cmd.Stderr)
	if peak == 0 {
		t.Skip("needs Linux's /proc")
	}
	return peak
}

func TestMemoryDoesNotGrowWithAVideosLength(t *testing.T) {
	testkit.Long(t)
	dir := workspace(t)
	trained := filepath.Join(dir, "m.egolens")
	recipe := []string{quick, "--streams=appearance", "--rate=10"} // the long video's vectors take 140 MB
	mustRun(t, append([]string{"train", drawnTable(t, dir), "--out", trained}, recipe...)...)
	short := drawnClip(t, filepath.Join(dir, "short.mp4"), 1, 15, threeActivities...)
	long := drawnClip(t, filepath.Join(dir, "long.mp4"), 1, 100, threeActivities...)
	for _, command := range [][]string{append([]string{"extract", "--out", dir}, recipe...), {"classify", trained, "--cache-dir", t.TempDir()}} {
		peak := func(video string) int64 {
			resident := peakKilobytes(t, process(t, append(command, video)...))
			t.Log(command[0], filepath.Base(video), resident)
			return resident
		}
		base := peak(short)
		require.Less(t, peak(long), base*5/4, command[0])
		require.Less(t, peak(long), base*5/4, "%s from the cache", command[0])
	}
}

func TestExtractAgreesWithPyTorch(t *testing.T) {
	testkit.Long(t)
	dir, video := workspace(t), testkit.Footage(t, "gtea/S2_Cheese_C1.mp4")
	theirs := filepath.Join(dir, "pytorch")
	output, err := exec.CommandContext(t.Context(), "../bench/baseline/python", "../bench/baseline/extract.py", video, "--out", theirs).CombinedOutput()
	require.NoError(t, err, string(output))
	file := runJSON[[]extracted](t, "extract", video, "--out", dir)[0]

	got, want := readMatrix(t, file.Vectors), readMatrix(t, filepath.Join(theirs, "S2_Cheese_C1.npy"))
	require.Len(t, got, len(want))
	var mean [2]float64
	for i, n := 0, file.Columns/2; i < 2*file.Rows; i++ {
		mean[i%2] += feature.Cosine(got[i*n:][:n], want[i*n:][:n]) / float64(file.Rows)
	}
	t.Logf("%d rows; mean cosine %.4f for appearance, %.4f for motion", file.Rows, mean[0], mean[1])
	require.GreaterOrEqual(t, min(mean[0], mean[1]), 0.98)
}
