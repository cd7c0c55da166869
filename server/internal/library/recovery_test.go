package library

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/server/internal/library/ingest"
)

func TestRecoveryGivesNobodyAnothersFootage(t *testing.T) {
	old := withDay(t, "aa")
	require.NoError(t, old.Rename(t.Context(), "Ana"))
	old.guest("Bo")
	footage := old.lib.files.Path("footage")

	f := newFixture(t)
	ana, bo, renamed := f.guest("ana"), f.guest("Bo"), f.guest("Anabel")
	_, err := f.lib.BeginImport(t.Context(), bo.User, ingest.Options{Paths: []string{footage}, Zone: zone})
	require.ErrorContains(t, err, filepath.Join(footage, "1")+" (Ana)")
	require.Empty(t, f.copies())

	ana.add(ingest.Options{}, footage)
	require.Len(t, ana.open(Day{Date: date}).Moments, 2)
	renamed.add(ingest.Options{}, filepath.Join(footage, "1"))
	require.Len(t, renamed.open(Day{Date: date}).Moments, 2)
}
