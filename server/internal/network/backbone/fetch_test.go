package backbone

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"egolens/server/internal/network/safetensors"
	"egolens/shared/feature"
)

// mirror publishes the backbone "tiny", with an empty cache before it. Its file
// has the tensor "early" within its first extent, and "late" after it.
type mirror struct {
	*httptest.Server
	file  []byte
	short int    // the size of the first extent
	path  string // in the cache

	mutex  sync.Mutex
	ranges []string
}

func newMirror(t *testing.T, serve func(m *mirror, w http.ResponseWriter, r *http.Request)) *mirror {
	header := `{"early":{"dtype":"F32","shape":[250],"data_offsets":[0,1000]},"late":{"dtype":"F32","shape":[250],"data_offsets":[1000,2000]}}`
	m := &mirror{file: append(binary.LittleEndian.AppendUint64(nil, uint64(len(header))), header...)}
	m.short = len(m.file) + 1000
	for i := range 2000 {
		m.file = append(m.file, byte(i%251))
	}
	builtIn["tiny"] = definition{source: Source{Repository: "maker/tiny", Revision: "abc", extents: []extent{pin(m.file[:m.short]), pin(m.file)}}}

	routes := http.NewServeMux()
	routes.HandleFunc("GET /maker/tiny/resolve/abc/model.safetensors", func(w http.ResponseWriter, r *http.Request) {
		m.mutex.Lock()
		m.ranges = append(m.ranges, r.Header.Get("Range"))
		m.mutex.Unlock()
		serve(m, w, r)
	})
	m.Server = httptest.NewServer(routes)
	t.Cleanup(func() { m.Close(); delete(builtIn, "tiny") })

	cache := t.TempDir()
	t.Setenv("XDG_CACHE_HOME", cache)
	t.Setenv("HF_ENDPOINT", m.URL+"/")
	m.path = filepath.Join(cache, "egolens", "weights", "tiny.safetensors")
	require.NoError(t, os.MkdirAll(filepath.Dir(m.path), 0o700))
	return m
}

func pin(data []byte) extent { return extent{int64(len(data)), fmt.Sprintf("%x", sha256.Sum256(data))} }

func honest(m *mirror, w http.ResponseWriter, r *http.Request) {
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(m.file))
}

// cutAfter answers honestly, but drops the connection after n bytes.
func cutAfter(n int, m *mirror, w http.ResponseWriter, r *http.Request) {
	whole := httptest.NewRecorder()
	honest(m, whole, r)
	w.Header().Set("Content-Length", fmt.Sprint(whole.Body.Len()))
	w.WriteHeader(whole.Code)
	_, _ = w.Write(whole.Body.Next(n))
}

func (m *mirror) asked() []string {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	return slices.Clone(m.ranges)
}

func span(from, end int) string { return fmt.Sprintf("bytes=%d-%d", from, end-1) }

// use returns how many tensors the weights gave for a layer.
func use(ctx context.Context, w Weights, layer feature.Layer) (n int, err error) {
	err = w.Use(ctx, "tiny", layer, func(tensors map[string]safetensors.Tensor) { n = len(tensors) })
	return n, err
}

func requireTensors(t *testing.T, want int, w Weights, layer feature.Layer) {
	t.Helper()
	n, err := use(t.Context(), w, layer)
	require.NoError(t, err)
	require.Equal(t, want, n)
}

func TestOnlyWhatALayerNeedsIsFetchedAndOnlyOnce(t *testing.T) {
	m := newMirror(t, honest)
	var progress [][2]int
	w := Weights{Progress: func(_ string, done, total int64) { progress = append(progress, [2]int{int(done), int(total)}) }}
	require.ErrorIs(t, w.Check("tiny", feature.MMSP), ErrMissing)
	requireTensors(t, 1, w, feature.MMSP)
	require.ErrorIs(t, w.Check("tiny", feature.FC6), ErrMissing)
	requireTensors(t, 2, w, feature.FC6)

	all := len(m.file)
	require.Equal(t, []string{span(0, m.short), span(m.short, all)}, m.asked())
	require.Equal(t, [][2]int{{0, m.short}, {m.short, m.short}, {m.short, all}, {all, all}}, progress)
	require.NoFileExists(t, m.path+".part")

	m.Close()
	requireTensors(t, 1, w, feature.MMSP)
	requireTensors(t, 2, w, feature.FC7)
}

func TestCutConnectionsResumeByThemselves(t *testing.T) {
	m := newMirror(t, func(m *mirror, w http.ResponseWriter, r *http.Request) { cutAfter(500, m, w, r) })
	requireTensors(t, 1, Weights{}, feature.MMSP)
	require.Equal(t, []string{span(0, m.short), span(500, m.short), span(1000, m.short)}, m.asked())
}

func TestAFailedDownloadSaysWhyAndResumesLater(t *testing.T) {
	m := newMirror(t, func(m *mirror, w http.ResponseWriter, r *http.Request) {
		switch len(m.asked()) {
		case 1:
			cutAfter(300, m, w, r)
		case 2:
			w.WriteHeader(http.StatusServiceUnavailable)
		default:
			honest(m, w, r)
		}
	})
	_, err := use(t.Context(), Weights{}, feature.MMSP)
	require.ErrorContains(t, err, "503 Service Unavailable; try again to resume, set HF_ENDPOINT")
	require.NoFileExists(t, m.path)
	requireTensors(t, 1, Weights{}, feature.MMSP)
	require.Equal(t, span(300, m.short), m.asked()[2])
}

func TestAServerThatIgnoresRangesStillServes(t *testing.T) {
	m := newMirror(t, func(m *mirror, w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(m.file) })
	requireTensors(t, 1, Weights{}, feature.MMSP)
	requireTensors(t, 2, Weights{}, feature.FC6)
	require.Len(t, m.asked(), 2)
}

func TestAGapIsNeitherFetchedNorKept(t *testing.T) {
	for name, serve := range map[string]func(*mirror, http.ResponseWriter, *http.Request){
		"cut connections": func(m *mirror, w http.ResponseWriter, r *http.Request) { cutAfter(600, m, w, r) },
		"no ranges":       func(m *mirror, w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(m.file) },
	} {
		t.Run(name, func(t *testing.T) {
			m := newMirror(t, serve)
			header, source := m.short-1000, SourceOf("tiny")
			source.gap, source.extents = gap{int64(header), int64(m.short)}, []extent{pin(slices.Concat(m.file[:header], m.file[m.short:]))}
			builtIn["tiny"] = definition{source: source}
			whole, err := safetensors.Parse(m.file)
			require.NoError(t, err)
			require.NoError(t, Weights{}.Use(t.Context(), "tiny", feature.MMSP, func(tensors map[string]safetensors.Tensor) {
				require.Equal(t, map[string]safetensors.Tensor{"late": whole["late"]}, tensors)
			}))
			require.Equal(t, []string{span(0, header), span(m.short, len(m.file))}, m.asked()[:2])
		})
	}
}

func TestSeveralFilesAreOneDownload(t *testing.T) {
	m := newMirror(t, honest)
	all, source := int64(len(m.file)), SourceOf("tiny")
	source.extents, source.others = source.extents[:1], []part{{".rest", weightsFile, gap{0, int64(m.short)}, pin(m.file[m.short:])}}
	builtIn["tiny"] = definition{source: source}
	var progress [][2]int64
	w := Weights{Progress: func(_ string, done, total int64) { progress = append(progress, [2]int64{done, total}) }}
	require.NoError(t, w.Fetch(t.Context(), "tiny", feature.MMSP))
	require.Equal(t, [][2]int64{{0, all}, {all - 1000, all}, {all - 1000, all}, {all, all}}, progress)

	require.NoError(t, os.WriteFile(filepath.Join(filepath.Dir(m.path), "tiny.rest"), make([]byte, 1000), 0o600))
	require.ErrorIs(t, w.Check("tiny", feature.MMSP), ErrDamaged)
	require.NoError(t, w.RemoveDamaged("tiny", feature.MMSP))
	done, whole := w.Glance("tiny", feature.MMSP)
	require.Equal(t, all-1000, done)
	require.False(t, whole)
	require.NoError(t, w.Fetch(t.Context(), "tiny", feature.MMSP))
	require.Equal(t, []string{span(m.short, len(m.file))}, m.asked()[2:])
}

func TestADownloadThatWouldFillTheDiskIsNotBegun(t *testing.T) {
	m := newMirror(t, honest)
	source := SourceOf("tiny")
	source.extents = []extent{{size: 1 << 60}}
	builtIn["tiny"] = definition{source: source}
	require.Regexp(t, `needs \d+ MB free, and has \d+: no space left on device; free some space`, Weights{}.Fetch(t.Context(), "tiny", feature.MMSP))
	require.Empty(t, m.asked())
}

func TestASilentServerIsGivenUp(t *testing.T) {
	newMirror(t, func(_ *mirror, _ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	defer func(before time.Duration) { stallTimeout = before }(stallTimeout)
	stallTimeout = 20 * time.Millisecond
	_, err := use(t.Context(), Weights{}, feature.MMSP)
	require.ErrorContains(t, err, "nothing came")
}

func TestCancellingEndsADownload(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	m := newMirror(t, func(_ *mirror, _ http.ResponseWriter, r *http.Request) { cancel(); <-r.Context().Done() })
	_, err := use(ctx, Weights{}, feature.MMSP)
	require.ErrorIs(t, err, context.Canceled)
	require.NoFileExists(t, m.path)
}

func TestWrongBytesAreNeverKept(t *testing.T) {
	m := newMirror(t, honest)
	m.file[500]++
	_, err := use(t.Context(), Weights{}, feature.MMSP)
	require.ErrorIs(t, err, ErrDamaged)
	require.NoFileExists(t, m.path)
	require.NoFileExists(t, m.path+".part")
}

func TestADamagedCacheIsRepaired(t *testing.T) {
	for _, suffix := range []string{"", ".part"} {
		for _, size := range []int{0, 700, 5000} {
			t.Run(fmt.Sprint(size, suffix), func(t *testing.T) {
				m := newMirror(t, honest)
				require.NoError(t, os.WriteFile(m.path+suffix, make([]byte, size), 0o600))
				requireTensors(t, 2, Weights{}, feature.FC6)
			})
		}
	}
}

func TestAFullDiskIsReported(t *testing.T) {
	m := newMirror(t, honest)
	full, err := os.OpenFile("/dev/full", os.O_WRONLY, 0)
	if err != nil {
		t.Skip("needs /dev/full")
	}
	defer full.Close()
	d := download{url: SourceOf("tiny").url(weightsFile), file: full, size: int64(m.short), progress: func(int64) {}}
	require.ErrorContains(t, d.complete(t.Context()), "no space left")
}

// Each caller opens the lock's file for itself, so they contend as processes do.
func TestConcurrentUsersShareOneDownload(t *testing.T) {
	m := newMirror(t, honest)
	var group errgroup.Group
	for range 6 {
		group.Go(func() error { _, err := use(t.Context(), Weights{}, feature.MMSP); return err })
	}
	require.NoError(t, group.Wait())
	require.Len(t, m.asked(), 1)
}

func TestANamedFolderIsFilledOnlyByFetch(t *testing.T) {
	m := newMirror(t, honest)
	w := Weights{Dir: filepath.Join(t.TempDir(), "new")}
	_, err := use(t.Context(), w, feature.FC6)
	require.ErrorContains(t, err, "egolens models fetch tiny --dense --weights")
	require.Empty(t, m.asked())

	require.NoError(t, w.Fetch(t.Context(), "tiny", feature.MMSP))
	require.NoError(t, w.Fetch(t.Context(), "tiny", feature.FC6))
	requireTensors(t, 2, w, feature.FC6)
	require.NoFileExists(t, m.path)
}

func TestAUsersOwnFileIsNeverReplaced(t *testing.T) {
	m := newMirror(t, honest)
	w := Weights{Dir: t.TempDir()}
	path := filepath.Join(w.Dir, "tiny.safetensors")
	for _, own := range [][]byte{[]byte("mine"), slices.Concat(m.file[:m.short], make([]byte, 1000))} {
		require.NoError(t, os.WriteFile(path, own, 0o600))
		require.ErrorContains(t, w.Fetch(t.Context(), "tiny", feature.FC6), "delete or rename it")
		kept, err := os.ReadFile(path)
		require.NoError(t, err)
		require.Equal(t, own, kept)
	}
}
