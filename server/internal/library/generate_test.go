package library

import (
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/stretchr/testify/require"

	"egolens/server/internal/library/analysis"
	"egolens/server/internal/library/store"
	"egolens/shared/diary"
	"egolens/shared/feature"
)

// scenes is the number of places that generated days move between.
const scenes = 20

// generate stores days of photos, 20 seconds apart from seven o'clock, with no
// files and with made-up vectors: each 40 photos are an event in one scene, with
// noise enough that some are mistaken. It returns each event with its scene.
func generate(f fixture, dates []diary.Date, perDay int) (events []Mark) {
	f.Helper()
	const step, eventLen = 20 * diary.Second, 40
	rng := rand.New(rand.NewPCG(uint64(f.id), 2))
	size := analysis.Appearance.Spec.Len()
	noise := make([]float32, 1<<20)
	for i := range noise {
		noise[i] = float32(rng.ExpFloat64())
	}
	some := func() []float32 { return noise[rng.IntN(len(noise)-size):][:size] }

	for _, date := range dates {
		start := date.In(madrid).Start + 7*diary.Hour
		r := store.Recording{
			Owner: f.id, Span: diary.Span{Start: start, End: start + 1}, Folder: fmt.Sprint(f.id, date), Kind: store.Photos, Name: "camera",
			Zone: zone, Shift: store.ShiftIn(madrid, date.Midnight().Add(7*time.Hour)),
		}
		require.NoError(f, f.lib.db.Write(f.Context(), func(tx store.Tx) error {
			require.NoError(f, failure(analysis.Appearance.Register(tx)))
			require.NoError(f, r.Insert(tx))
			var scene, occasion []float32
			vector := make([]float32, size)
			for i := range perDay {
				at := start + int64(i)*step
				if i%eventLen == 0 {
					n := rng.IntN(scenes)
					scene, occasion = noise[n*size:][:size], some()
					events = append(events, Mark{diary.Span{Start: at, End: at + eventLen*step}, fmt.Sprint("scene ", n)})
				}
				for j, own := range some() {
					vector[j] = scene[j] + 2*occasion[j] + 3*own - 4.5
				}
				name := fmt.Sprintf("IMG_%d_%d.jpg", f.id, at)
				hash := sha256.Sum256([]byte(name))
				file := store.File{Span: diary.Span{Start: at, End: at}, Hash: hash[:], Name: name, Path: "/archive/" + name}
				require.NoError(f, r.AddFile(tx, &file))
				moment := store.Moment{Recording: r.ID, File: file.ID, Time: at, Visibility: diary.Clear}
				require.NoError(f, moment.Insert(tx, []byte("thumbnail")))
				require.NoError(f, analysis.Appearance.Save(tx, moment.ID, feature.Sample{Vector: vector}))
				r.End = at + 1
			}
			return analysis.Appearance.Finish(tx, r)
		}))
		require.NoError(f, analysis.Recut(f.Context(), f.lib.db, r.ID))
	}
	return events
}
