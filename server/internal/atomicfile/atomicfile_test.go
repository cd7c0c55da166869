package atomicfile

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestAFileTakesItsPlaceWholeOrNotAtAll(t *testing.T) {
	for name, create := range map[string]func(string, fs.FileMode) (*File, error){
		"named":   Create,
		"unnamed": CreateUnnamed,
		"unnamed, on a disk that cannot name it later": func(path string, perm fs.FileMode) (*File, error) {
			f, err := Create(path, perm)
			require.NoError(t, err)
			require.True(t, IsDraft(f.Name()))
			return &File{File: f.File, path: path}, os.Remove(f.Name())
		},
	} {
		for commit, want := range map[bool]string{false: "old", true: "new"} {
			path := filepath.Join(t.TempDir(), "file.txt")
			require.NoError(t, os.WriteFile(path, []byte("old"), 0o600))
			f, err := create(path, 0o600)
			require.NoError(t, err, name)
			_, err = f.WriteString("new")
			require.NoError(t, err, name)
			if commit {
				require.NoError(t, f.Commit(), name)
			}
			require.NoError(t, f.Close(), name)

			got, err := os.ReadFile(path)
			require.NoError(t, err, name)
			require.Equal(t, want, string(got), name)
			left, err := os.ReadDir(filepath.Dir(path))
			require.NoError(t, err, name)
			require.Len(t, left, 1, name)
		}
	}
}
