package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/server/internal/media/drawn"
	"egolens/shared/feature"
	"egolens/shared/practice"
)

// quick is the backbone for tests that are about the commands, not the network.
const quick = "--backbone=mobilenetv3"

var threeActivities = []practice.Activity{practice.Waving, practice.Jumping, practice.Squatting}

// workspace returns an empty folder, and gives the test an empty cache of vectors.
func workspace(tb testing.TB) string {
	tb.Helper()
	tb.Setenv("EGOLENS_CACHE", tb.TempDir())
	return tb.TempDir()
}

// drawnTable draws four figures doing three activities, and returns their table.
func drawnTable(tb testing.TB, folder string) string {
	tb.Helper()
	table, err := drawn.Dataset(tb.Context(), folder, 4, threeActivities, 2.2)
	require.NoError(tb, err)
	return table
}

// drawnClip draws a figure doing some activities in turn, for so many seconds each.
func drawnClip(tb testing.TB, path string, figure practice.Figure, seconds float64, activities ...practice.Activity) string {
	tb.Helper()
	require.NoError(tb, drawn.Video(tb.Context(), path, drawn.Clip{Figure: figure, Activities: activities, Seconds: seconds}))
	return path
}

// runJSON runs a command with --json and decodes its output.
func runJSON[T any](tb testing.TB, args ...string) (value T) {
	tb.Helper()
	require.NoError(tb, json.Unmarshal([]byte(mustRun(tb, append(args, "--json")...)), &value))
	return value
}

func readText(tb testing.TB, path string) string {
	tb.Helper()
	data, err := os.ReadFile(path)
	require.NoError(tb, err)
	return string(data)
}

// readMatrix returns the values of a .npy file of float32, row after row.
func readMatrix(tb testing.TB, path string) []float32 {
	tb.Helper()
	values, err := feature.Float32.Parse([]byte(readText(tb, path)[128:]))
	require.NoError(tb, err)
	return values
}

// filesIn lists every file beneath a folder, hidden ones too.
func filesIn(tb testing.TB, folder string) []string {
	tb.Helper()
	var names []string
	require.NoError(tb, filepath.WalkDir(folder, func(path string, entry os.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			names = append(names, path[len(folder)+1:])
		}
		return nil
	}))
	return names
}
