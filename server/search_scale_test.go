package main

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"flag"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"net/http"
	"net/http/cookiejar"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"egolens/server/internal/extract"
	"egolens/server/internal/library"
	"egolens/server/internal/library/analysis"
	"egolens/server/internal/library/ingest"
	"egolens/server/internal/library/search"
	"egolens/server/internal/library/store"
	"egolens/server/internal/media/drawn"
	"egolens/server/internal/network/inference"
	"egolens/server/internal/web/account"
	"egolens/shared/diary"
	"egolens/shared/feature"
	"egolens/shared/practice"
	"egolens/shared/vec"
)

var keepIn = flag.String("keep", "", "keep the generated Libraries in this folder, and use them again")

// searchedScenes are what generated days show. No code book has these words, so each search runs the text tower.
var searchedScenes = []string{
	"scrubbing a saucepan", "steering a lorry", "typing on a keyboard", "strolling along a beach", "folding towels",
	"kicking a football", "painting a fence", "stroking a cat", "queueing at a bakery", "reading a map",
}

// BenchmarkSearch times a search by words over HTTP, from the words to the last byte of
// the answer, among 60,000 and 560,000 photos. The server is a process of its own that has
// just imported and indexed a photo, so it holds both towers and two more networks. The
// large Library takes 1.6 GB and some minutes to generate, which -keep saves.
func BenchmarkSearch(b *testing.B) {
	for _, days := range []int{30, 280} {
		b.Run(fmt.Sprint(days*photosADay), func(b *testing.B) {
			data := filepath.Join(cmp.Or(*keepIn, b.TempDir()), fmt.Sprint("search-", days))
			token := prepareSearch(b, data, days)
			server := process(b, "serve", "--no-open", "--listen=127.0.0.1:0", "--data", data)
			call := libraryCaller(b, listen(b, server))
			call("follow-link", token, nil)
			call("claim", map[string]string{"name": "Ana", "password": "correct horse"}, nil)

			var found library.Found
			for busy := true; busy; time.Sleep(time.Second) {
				var imports []ingest.Report
				call("imports", nil, &imports)
				call("search", library.Filter{Words: "warming up"}, &found)
				busy = imports[0].Stage != ingest.Done || found.Unindexed > 0
			}
			var times []time.Duration
			for b.Loop() {
				start := time.Now()
				call("search", library.Filter{Words: searchedScenes[len(times)%len(searchedScenes)], Limit: 60}, &found)
				times = append(times, time.Since(start))
				require.GreaterOrEqual(b, found.Total-found.Weak, days, "each scene comes about five times a day")
			}
			slices.Sort(times)
			b.ReportMetric(times[len(times)/2].Seconds()*1000, "ms-median")
			b.ReportMetric(times[len(times)-1].Seconds()*1000, "ms-worst")
			status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", server.Process.Pid))
			if _, line, onLinux := strings.Cut(string(status), "VmHWM:"); onLinux {
				var kilobytes float64
				_, err := fmt.Sscan(line, &kilobytes)
				require.NoError(b, err)
				b.ReportMetric(kilobytes*1024/1e6, "MB-peak")
			}
		})
	}
}

// libraryCaller returns a function that makes the Library's calls as one visitor.
func libraryCaller(b *testing.B, address string) func(name string, in, out any) {
	jar, err := cookiejar.New(nil)
	require.NoError(b, err)
	client := http.Client{Jar: jar}
	return func(name string, in, out any) {
		body, err := json.Marshal(in)
		require.NoError(b, err)
		response, err := client.Post(address+"api/library/"+name, "application/json", bytes.NewReader(body))
		require.NoError(b, err)
		defer response.Body.Close()
		require.Equal(b, http.StatusOK, response.StatusCode, name)
		require.NoError(b, json.NewDecoder(response.Body).Decode(&out))
	}
}

// prepareSearch generates a Library unless it was kept, leaves it a new photo to import, and returns a sign-in token.
func prepareSearch(b *testing.B, data string, days int) account.Token {
	ctx, kept := b.Context(), library.Exists(data)
	lib, err := library.Open(ctx, data)
	require.NoError(b, err)
	defer lib.Close()
	if !kept {
		ex := extract.Share(extract.NewLocal(inference.Options{}, slog.New(slog.DiscardHandler)))
		defer ex.Close()
		require.NoError(b, ex.Load(ctx, feature.Words)) // the server would not download it
		scenes, err := extract.Phrases(ctx, ex, searchedScenes)
		require.NoError(b, err)
		for day := range days {
			require.NoError(b, lib.DB().Write(ctx, func(tx store.Tx) error { return generateDay(tx, day, scenes) }))
		}
		require.NoError(b, lib.As(1).Index(ctx, ex, store.Indexed)) // this makes the proposals
	}
	photo := filepath.Join(b.TempDir(), "20250101_090000.jpg")
	require.NoError(b, drawn.Photo(photo, 1, practice.Waving, rand.Float64()))
	_, err = lib.BeginImport(ctx, lib.As(1), ingest.Options{Paths: []string{photo}, Zone: "UTC"})
	require.NoError(b, err)
	token, err := account.New(lib, time.Now).Issue(ctx, 1)
	require.NoError(b, err)
	return token
}

const photosADay = 2000

// generateDay stores an indexed day of photos 20 seconds apart, with no files. Each 40 are an
// event whose vectors lean towards one scene's phrase, about as far as real ones that match do.
func generateDay(tx store.Tx, day int, scenes [][]float32) error {
	const step, eventLen, lean = 20 * diary.Second, 40, 0.2
	rng := rand.New(rand.NewPCG(uint64(day), 1))
	noise := make([]float32, 1<<16)
	for i := range noise {
		noise[i] = float32(rng.NormFloat64())
	}
	start := diary.Date("2026-01-01").Add(day).Midnight().UnixMilli() + 7*diary.Hour
	r := store.Recording{Owner: 1, Span: diary.Span{Start: start, End: start + 1}, Folder: fmt.Sprint(day), Kind: store.Photos, Zone: "UTC"}
	_, noAppearance := analysis.Appearance.Register(tx)
	_, noIndex := analysis.Index.Register(tx)
	err := cmp.Or(noAppearance, noIndex, r.Insert(tx))

	var (
		events diary.Track[diary.Visibility]
		scene  []float32
	)
	for i := 0; i < photosADay && err == nil; i++ {
		at := start + int64(i)*step
		if i%eventLen == 0 {
			events, scene = events.Paint(diary.Span{Start: at, End: at + eventLen*step}, diary.Clear), scenes[rng.IntN(len(scenes))]
		}
		vector := slices.Clone(noise[rng.IntN(len(noise)-len(scene)):][:len(scene)])
		vec.Normalise(1-lean*lean, vector)
		vec.AddScaled(vector, lean, scene)
		name := fmt.Sprint(at, ".jpg")
		hash := sha256.Sum256([]byte(name))
		file := store.File{Span: diary.Span{Start: at, End: at}, Hash: hash[:], Name: name, Path: "/archive/" + name}
		err = r.AddFile(tx, &file)
		m := store.Moment{Recording: r.ID, File: file.ID, Time: at, Visibility: diary.Clear}
		err = cmp.Or(err, m.Insert(tx, []byte("thumbnail")))
		err = cmp.Or(err, analysis.Index.Save(tx, m.ID, feature.Sample{Vector: vector}), search.Add(tx, m.ID, vector))
		r.End = at + 1
	}
	err = cmp.Or(err, analysis.Appearance.Finish(tx, r))
	r, unread := store.FindRecording(tx, r.ID)
	return cmp.Or(err, unread, r.SaveEvents(tx, events, nil))
}
