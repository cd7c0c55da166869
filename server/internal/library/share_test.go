package library

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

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
	f.add(ingest.Options{}, photo, acrossMidnight)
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
