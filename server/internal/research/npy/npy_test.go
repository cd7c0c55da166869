package npy_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/server/internal/research/npy"
)

// The expected bytes are those of numpy.save for np.float32([[1, 2], [-1, 0.5], [0, 3]]).
func TestWriterMatchesNumPy(t *testing.T) {
	file, err := os.Create(filepath.Join(t.TempDir(), "a.npy"))
	require.NoError(t, err)
	defer file.Close()
	w := npy.NewWriter(file, 2)
	for _, row := range [][]float32{{1, 2}, {-1, 0.5}, {0, 3}} {
		require.NoError(t, w.Write(row))
	}
	require.ErrorContains(t, w.Write([]float32{1}), "2 columns")
	require.NoError(t, w.Close())

	got, err := os.ReadFile(file.Name())
	require.NoError(t, err)
	want := "\x93NUMPY\x01\x00v\x00{'descr': '<f4', 'fortran_order': False, 'shape': (3, 2), }" + strings.Repeat(" ", 58) + "\n" +
		"\x00\x00\x80?\x00\x00\x00@\x00\x00\x80\xbf\x00\x00\x00?\x00\x00\x00\x00\x00\x00@@"
	require.Equal(t, want, string(got))
}
