package cache

import (
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"egolens/shared/feature"
)

const vectorLen = 100

func samples(count int) []feature.Sample {
	random := rand.New(rand.NewPCG(1, uint64(count)))
	all := make([]feature.Sample, count)
	for i := range all {
		all[i].Time = float64(i) / 3
		for range vectorLen {
			all[i].Vector = append(all[i].Vector, random.Float32())
		}
	}
	return all
}

func store(c *Cache, name string, all []feature.Sample) {
	draft := c.Create(NewKey(name))
	defer draft.Close()
	for _, sample := range all {
		draft.Add(sample)
	}
	draft.Commit()
}

func load(c *Cache, name string) []feature.Sample {
	entry := c.Open(NewKey(name), vectorLen)
	if entry == nil {
		return nil
	}
	defer entry.Close()
	var all []feature.Sample
	for sample, err := range entry.Samples() {
		if err != nil {
			return nil
		}
		all = append(all, sample)
	}
	return all
}

func open(t *testing.T, limit int64) (*Cache, *[]error) {
	t.Helper()
	warnings := new([]error)
	return New(filepath.Join(t.TempDir(), "vectors"), limit, func(err error) { *warnings = append(*warnings, err) }), warnings
}

func files(t *testing.T, c *Cache) []string {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(c.dir, "*", "*"))
	require.NoError(t, err)
	return paths
}

func TestEntriesComeBackExactly(t *testing.T) {
	c, warnings := open(t, 1<<30)
	for _, count := range []int{1, 7, 3 * blockLen / (4 * vectorLen)} {
		name := fmt.Sprint(count)
		require.Nil(t, load(c, name))
		store(c, name, samples(count))
		require.Equal(t, samples(count), load(c, name))
	}
	require.Empty(t, *warnings)
}

func TestOnlyTheOwnerCanRead(t *testing.T) {
	c, _ := open(t, 1<<30)
	store(c, "a", samples(1))
	require.Len(t, files(t, c), 1)
	require.NoError(t, filepath.Walk(c.dir, func(path string, info fs.FileInfo, err error) error {
		require.Zero(t, info.Mode().Perm()&0o077, path)
		return err
	}))
}

func TestADamagedEntryIsAbsentAndIsReplaced(t *testing.T) {
	c, _ := open(t, 1<<30)
	store(c, "other", samples(3))
	other, err := os.ReadFile(c.path(NewKey("other")))
	require.NoError(t, err)
	for name, damage := range map[string]func([]byte) []byte{
		"empty":           func([]byte) []byte { return nil },
		"cut short":       func(data []byte) []byte { return data[:len(data)/2] },
		"short by a row":  func(data []byte) []byte { return data[timeLen+4*vectorLen:] },
		"one bit flipped": func(data []byte) []byte { data[500] ^= 1; return data },
		"zeroed":          func(data []byte) []byte { clear(data); return data },
		"another's":       func([]byte) []byte { return other },
	} {
		store(c, name, samples(3))
		data, err := os.ReadFile(c.path(NewKey(name)))
		require.NoError(t, err)
		require.NoError(t, os.WriteFile(c.path(NewKey(name)), damage(data), 0o600))
		require.Nil(t, load(c, name), name)
		store(c, name, samples(3))
		require.Equal(t, samples(3), load(c, name), name)
	}
}

func TestADraftLeavesNothingUnlessCommitted(t *testing.T) {
	c, _ := open(t, 1<<30)
	draft := c.Create(NewKey("a"))
	draft.Add(samples(1)[0])
	require.Nil(t, load(c, "a"))
	draft.Close()
	require.Empty(t, files(t, c))
}

func TestWritersAndReadersShareAFolder(t *testing.T) {
	first, _ := open(t, 1<<30)
	want := samples(20)
	var group sync.WaitGroup
	got := make([][]feature.Sample, 8)
	for i := range got {
		group.Go(func() {
			c := New(first.dir, 1<<30, func(err error) { t.Error(err) })
			defer c.Close()
			for range 10 {
				store(c, "same", want)
				got[i] = load(c, "same")
			}
		})
	}
	group.Wait()
	for _, all := range got {
		require.Equal(t, want, all)
	}
	require.Len(t, files(t, first), 1)
}

func TestTheEntriesUsedLongestAgoGo(t *testing.T) {
	c, _ := open(t, 3*(10*(timeLen+4*vectorLen)+sumLen))
	for i, name := range []string{"a", "b", "c"} {
		store(c, name, samples(10))
		require.NoError(t, os.Chtimes(c.path(NewKey(name)), time.Time{}, time.Unix(int64(1000+i), 0)))
	}
	dead, foreign := filepath.Join(c.dir, ".partial-1"+entrySuffix), filepath.Join(c.dir, "notes.txt")
	for _, path := range []string{dead, foreign} {
		require.NoError(t, os.WriteFile(path, []byte("x"), 0o600))
		require.NoError(t, os.Chtimes(path, time.Time{}, time.Unix(1, 0)))
	}
	require.NotNil(t, load(c, "a"))
	store(c, "d", samples(10))
	c.Close()

	for name, kept := range map[string]bool{"a": true, "b": false, "c": true, "d": true} {
		require.Equal(t, kept, load(c, name) != nil, name)
	}
	require.NoFileExists(t, dead)
	require.FileExists(t, foreign)
}

func TestFailuresWarnOnceAndLeaveNothing(t *testing.T) {
	t.Run("too large", func(t *testing.T) {
		c, warnings := open(t, 2000)
		store(c, "a", samples(10))
		store(c, "b", samples(10))
		require.Empty(t, files(t, c))
		require.Len(t, *warnings, 1)
		require.ErrorContains(t, (*warnings)[0], "--cache-size")
	})
	t.Run("no folder", func(t *testing.T) {
		c, warnings := open(t, 1<<30)
		require.NoError(t, os.WriteFile(c.dir, nil, 0o600))
		store(c, "a", samples(1))
		require.Nil(t, load(c, "a"))
		require.Len(t, *warnings, 1)
	})
	t.Run("full disk", func(t *testing.T) {
		full, err := os.OpenFile("/dev/full", os.O_WRONLY, 0)
		if err != nil {
			t.Skip("needs /dev/full")
		}
		defer full.Close()
		c, warnings := open(t, 1<<30)
		draft := c.Create(NewKey("a"))
		draft.out.Reset(full)
		for _, sample := range samples(50) {
			draft.Add(sample)
		}
		draft.Commit()
		require.Empty(t, files(t, c))
		require.Len(t, *warnings, 1)
		require.ErrorContains(t, (*warnings)[0], "no space left")
	})
}

func TestANilCacheHoldsNothing(t *testing.T) {
	var c *Cache
	store(c, "a", samples(1))
	require.Nil(t, load(c, "a"))
	c.Close()
}
