package library

import (
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"egolens/server/internal/library/ingest"
	"egolens/server/internal/library/store"
	"egolens/shared/codebook"
)

// BenchmarkIndex times a day of 2,000 photos in 80 events: its import, the wait from there to
// its first proposals, and the rest of its index. It then times a correction, with half the day labelled.
func BenchmarkIndex(b *testing.B) {
	const events, eventLen = 80, 25
	var day strings.Builder
	for i := range events {
		day.WriteString(strings.Repeat(string(rune('a'+i%scenes)), eventLen))
	}
	folder, codes := card(b, nine.Add(-3*time.Hour), day.String()), codebook.Everyday().Codes

	var f fixture
	b.Run("day", func(run *testing.B) {
		seconds := map[string]float64{}
		timed := func(unit string, do func()) {
			start := time.Now()
			do()
			seconds[unit] += time.Since(start).Seconds()
		}
		for run.Loop() {
			f = newFixture(b) // it outlasts this part
			timed("s-import", func() { f.add(ingest.Options{}, folder) })
			timed("s-more-to-proposals", func() { f.index(store.Named) })
			timed("s-more-to-whole-index", func() { f.index(store.Indexed) })
		}
		for unit, total := range seconds {
			run.ReportMetric(total/float64(run.N), unit)
		}
	})
	if f.lib == nil {
		b.Skip("a correction needs the day; run that part too")
	}

	cut := f.open(ownersDay).Events
	correct := func() { f.edit(Label, cut[rand.IntN(len(cut))].Span, codes[rand.IntN(scenes)].Name) }
	for range events / 2 {
		correct()
	}
	timeEach(b, "correction", 1, func(int) error {
		correct()
		return failure(f.Propose(b.Context(), ownersDay))
	})
	require.False(b, f.open(ownersDay).Stale)
}
