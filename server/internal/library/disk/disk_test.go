package disk

import (
	"encoding/hex"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/require"

	"egolens/server/internal/library/fault"
)

func TestOnlyWholeFilesAreKept(t *testing.T) {
	f := Folder(t.TempDir())
	hash, err := f.Put(t.Context(), "a/whole", strings.NewReader("abc"))
	require.NoError(t, err)
	require.Equal(t, "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad", hex.EncodeToString(hash)) // FIPS 180-2, B.1

	_, err = f.Put(t.Context(), "a/whole", io.MultiReader(strings.NewReader("half"), iotest.ErrReader(syscall.ENOSPC)))
	require.ErrorIs(t, err, fault.Full)
	require.ErrorIs(t, f.Copy(t.Context(), "a/other", f.Path("a/whole"), []byte("another hash")), ErrChanged)

	files, err := os.ReadDir(f.Path("a"))
	require.NoError(t, err)
	require.Len(t, files, 1)
	kept, err := HashFile(t.Context(), f.Path("a/whole"))
	require.NoError(t, err)
	require.Equal(t, hash, kept)
}

func TestNothingOutsideIsRemoved(t *testing.T) {
	folder := t.TempDir()
	original := filepath.Join(folder, "original")
	require.NoError(t, os.WriteFile(original, nil, 0o600))
	f := Folder(filepath.Join(folder, "disk"))
	for _, name := range []string{original, "../original", "..", ""} {
		require.NoError(t, f.Remove(name))
	}
	require.FileExists(t, original)
}

func TestLockHasOneHolder(t *testing.T) {
	f := Folder(t.TempDir())
	unlock, err := f.Lock(t.Context(), "x")
	require.NoError(t, err)
	second, err := f.TryLock("x")
	require.NoError(t, err)
	require.Nil(t, second)
	unlock()
	second, err = f.TryLock("x")
	require.NoError(t, err)
	second()
}
