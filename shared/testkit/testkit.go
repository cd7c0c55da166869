// Package testkit holds what the tests of several packages need.
package testkit

import (
	"os"
	"path/filepath"
	"testing"
)

// Footage returns the path of a file in the folder of real footage that
// EGOLENS_FOOTAGE names. That footage has terms of its own and is no part of
// the project, so the test is skipped without it.
func Footage(tb testing.TB, name string) string {
	tb.Helper()
	folder := os.Getenv("EGOLENS_FOOTAGE")
	if folder == "" {
		tb.Skipf("needs the real footage %s; set EGOLENS_FOOTAGE to its folder", name)
	}
	return filepath.Join(folder, filepath.FromSlash(name))
}

// Long skips a test that belongs to `make test-long`.
func Long(tb testing.TB) {
	tb.Helper()
	if os.Getenv("EGOLENS_LONG") == "" {
		tb.Skip("a long test; run make test-long")
	}
}
