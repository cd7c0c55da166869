package library

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"egolens/server/internal/library/analysis"
	"egolens/server/internal/library/fault"
	"egolens/server/internal/library/ingest"
	"egolens/server/internal/library/search"
	"egolens/server/internal/library/store"
	"egolens/shared/diary"
	"egolens/shared/feature"
	"egolens/shared/practice"
	"egolens/shared/vec"
	"egolens/shared/wire"
)

// digits is an extractor for which a phrase means its last digit. With it a
// test decides exactly which pictures match. The commands' tests use the real towers.
type digits struct{}

func (digits) Extract(_ context.Context, request *wire.Request) (*wire.Result, error) {
	i := strings.LastIndexAny(request.Phrase, "123456789")
	if i < 0 {
		return nil, errors.New("the extractor is down")
	}
	return &wire.Result{Vector: direction(uint64(request.Phrase[i]))}, nil
}

// direction returns a unit vector that is nearly at right angles to that of any other seed.
func direction(seed uint64) []float32 {
	rng, vector := rand.New(rand.NewPCG(seed, 1)), make([]float32, feature.Words.Len())
	for i := range vector {
		vector[i] = float32(rng.NormFloat64())
	}
	vec.Normalise(1, vector)
	return vector
}

// indexAs gives each of a day's moments a vector that matches the digit at its place, a little
// less than the one before it does. A space leaves a moment out.
func (f fixture) indexAs(day Day, meanings string) {
	f.Helper()
	moments := f.open(day).Moments
	require.Len(f, moments, len(meanings))
	require.NoError(f, f.lib.db.Write(f.Context(), func(tx store.Tx) error {
		require.NoError(f, failure(analysis.Index.Register(tx)))
		for i, moment := range moments {
			if meanings[i] == ' ' {
				continue
			}
			vector := direction('0')
			vec.AddScaled(vector, 0.3-float32(moment.ID)/5000, direction(uint64(meanings[i])))
			vec.Normalise(1, vector)
			require.NoError(f, analysis.Index.Save(tx, moment.ID, feature.Sample{Vector: vector}))
			require.NoError(f, search.Add(tx, moment.ID, vector))
		}
		return nil
	}))
}

func (f fixture) search(filter Filter) Found {
	f.Helper()
	found, err := f.Search(f.Context(), filter, digits{})
	require.NoError(f, err)
	return found
}

// good tells the hits that are not weak, with only their spans and people's labels.
func (f fixture) good(filter Filter) string {
	f.Helper()
	hits := slices.DeleteFunc(f.search(filter).Hits, func(hit Hit) bool { return hit.Weak })
	for i := range hits {
		if hits[i].Proposed {
			hits[i].Label = diary.Label{}
		}
	}
	return strings.ReplaceAll(tellHits(hits), " clear", "")
}

func TestWordsFindStretches(t *testing.T) {
	f := withDay(t, "aaaaaaaabbbbbbbbaaaaaaaa")
	f.indexAs(ownersDay, "111111002222222200111100")
	require.Equal(t, "0-6, 18-22", f.good(Filter{Words: "1"}))
	require.Equal(t, "18-22, 0-6", f.good(Filter{Words: "1", NewestFirst: true}))
	require.Equal(t, "18-22", f.good(Filter{Words: "1", Offset: 1, Limit: 1}))

	best := f.search(Filter{Words: "2"}).Hits[0]
	require.Equal(t, f.open(ownersDay).Moments[8].ID, best.Moment)
	require.Equal(t, photos(8, 9).Start, best.Time)
	require.Equal(t, "20260301_090400.jpg", filepath.Base(best.File.Path))
	require.FileExists(t, best.File.Path)

	nothing := f.search(Filter{Words: "3"})
	require.NotEmpty(t, nothing.Hits, "the closest are shown")
	require.Equal(t, nothing.Total, nothing.Weak)

	f.edit(Label, photos(4, 8), "rest;sit")
	require.Equal(t, "0-4, 4-6 rest;sit, 18-22", f.good(Filter{Words: "1"}), "a hit never hides a person's label")
	require.Equal(t, "4-6 rest;sit", f.good(Filter{Words: "1", Activity: "rest", Source: "labelled"}))
	require.Equal(t, "2-4, 4-6 rest;sit, 18-20", f.good(Filter{Words: "1", After: "09:01", Before: "09:10"}))
	require.Equal(t, "0-2, 20-22", f.good(Filter{Words: "1", After: "09:10", Before: "09:01"}), "these hours hold midnight")
	require.Empty(t, f.search(Filter{Words: "1", Period: Period{From: date.Add(1)}}).Hits)
	for _, photo := range []int{10, 19} {
		require.NoError(t, f.SetTags(t.Context(), f.open(ownersDay).Moments[photo].ID, []string{"dog"}))
	}
	require.Equal(t, "19-20", f.good(Filter{Words: "1", Tag: "dog"}))

	require.NoError(t, f.SetClock(t.Context(), best.Recording, Clock{Zone: zone, Correction: 10 * pace}))
	require.Equal(t, "18-26", f.good(Filter{Words: "2"}), "the index moves with the clock")
}

func TestSearchSaysWhichDaysAreNotIndexed(t *testing.T) {
	f := withDay(t, "aa")
	f.index(store.Indexed)
	f.add(ingest.Options{}, card(t, nine.AddDate(0, 0, 1), "bb"))
	found := f.search(Filter{Words: "1"})
	require.Equal(t, [2]int{2, 1}, [2]int{found.Days, found.Unindexed})
	require.Equal(t, date, found.Hits[0].Date, "the other day is searched all the same")
	require.Zero(t, f.search(Filter{Words: "1", Period: Period{To: date}}).Unindexed)
}

func TestFiltersAloneNeedNoExtractor(t *testing.T) {
	f := withDay(t, "aaaaaaaabbbbbbbbaaaaaaaa")
	f.edit(Label, photos(0, 12), "sit")
	f.edit(Label, photos(20, 24), "sit")
	found, err := f.Search(t.Context(), Filter{Activity: "sit", Source: "labelled", After: "09:01", Episodes: true, NewestFirst: true}, nil)
	require.NoError(t, err)
	require.Equal(t, "20-24 sit, 2-12 sit", tellHits(found.Hits))
	require.Zero(t, found.Unindexed)

	// This episode goes on into another recording, which holds its middle.
	f.add(ingest.Options{}, card(t, nine.Add(12*time.Minute), "cccccccc"))
	f.edit(Label, photos(24, 32), "sit")
	last := f.search(Filter{Activity: "sit", Source: "labelled", Episodes: true, NewestFirst: true}).Hits[:1]
	require.Equal(t, "20-32 sit", tellHits(last))
	require.Equal(t, "20260301_091300.jpg", filepath.Base(last[0].File.Path))
}

func TestSearchRefusesWhatItCannotRead(t *testing.T) {
	f := newFixture(t)
	for cause, filter := range map[string]Filter{
		"empty":             {Words: " \t"},
		"characters":        {Words: strings.Repeat("wash 1 up ", 1000)},
		"not a time of day": {After: "25:00"},
		"not a date":        {Period: Period{From: "yesterday"}},
		"has both":          {Words: "1", Like: 1},
	} {
		err := failure(f.Search(t.Context(), filter, digits{}))
		requireFault(t, fault.Invalid, err)
		require.ErrorContains(t, err, cause)
		require.Less(t, len(err.Error()), 200)
	}
	requireFault(t, fault.Unavailable, failure(f.Search(t.Context(), Filter{Words: "no digit"}, digits{})))
}

func TestWordsFindVideoAndUntimedPhotos(t *testing.T) {
	f := newFixture(t)
	video := film(t, filepath.Join(t.TempDir(), "20260301_090000.mp4"), 2, practice.Waving, practice.Squatting)
	f.add(ingest.Options{Date: date}, video, cardNamed(t, nine, "aaa", "still-4-5.jpg"))
	f.indexAs(ownersDay, "111"+"0 2 ")

	hit := f.search(Filter{Words: "2"}).Hits[0]
	require.Equal(t, video, hit.File.Path)
	require.InDelta(t, 2, hit.File.Seconds.Start, 0.01)
	require.InDelta(t, 4, hit.File.Seconds.End, 0.1)

	stills := f.search(Filter{Words: "1"})
	require.Equal(t, 3, stills.Total-stills.Weak, "photos that hold no time may be unrelated")
	require.True(t, stills.Hits[0].Untimed)
	require.Empty(t, f.good(Filter{Words: "1", Before: "06:00"}), "they were not taken at midnight")
}

func TestTwoCamerasGiveOneHit(t *testing.T) {
	f := withDay(t, "aaaa")
	f.add(ingest.Options{}, card(t, nine.Add(10*time.Second), "bbbb"))
	f.indexAs(ownersDay, "11111111")
	require.Equal(t, "0-4", f.good(Filter{Words: "1"}))
}

func TestWordsReachOnlyWhatIsShared(t *testing.T) {
	f := withDay(t, "aaaa            bbbb")
	bo, next := f.guest("Bo"), Day{Date: date.Add(1)}
	f.edit(Label, photos(0, 4), "sit")
	theirs := func(words string) Filter { return Filter{Period: Period{Owner: f.id}, Words: words} }
	requireFault(t, fault.NotFound, failure(bo.Search(t.Context(), theirs("1"), digits{})))
	require.NoError(t, f.Share(t.Context(), date, "Bo", Labels))
	f.indexAs(ownersDay, "11112222")
	requireFault(t, fault.Forbidden, failure(bo.Search(t.Context(), theirs("1"), digits{})))

	require.NoError(t, f.Share(t.Context(), date, "Bo", Pictures))
	require.Equal(t, "0-4 sit", bo.good(theirs("1")))
	require.Nil(t, bo.search(theirs("1")).Hits[0].File, "the owner's folders are private")
	require.Empty(t, bo.search(Filter{Words: "1"}).Hits)
	require.NoError(t, f.Share(t.Context(), date, "Bo", Blind))
	requireFault(t, fault.Forbidden, failure(bo.Search(t.Context(), theirs("1"), digits{})))
	require.NoError(t, f.Share(t.Context(), date, "Bo", Pictures))

	// Footage that comes later is private, also on the shared day. It changes no hit, score or count.
	answers := func() []Found { return []Found{bo.search(theirs("1")), bo.search(theirs("3"))} }
	before := answers()
	f.add(ingest.Options{}, card(t, nine.Add(time.Hour), "cc"), card(t, nine.AddDate(0, 0, 1), "cc"))
	f.indexAs(ownersDay, "1111222231")
	f.indexAs(next, "31")
	require.Equal(t, "120-121, 2880-2881", f.good(Filter{Words: "3"}))
	require.Equal(t, before, answers())
}

func TestDeletionReachesTheIndex(t *testing.T) {
	f := withDay(t, "aaaaaaaa")
	f.indexAs(ownersDay, "11112333")
	moment := f.open(ownersDay).Moments[4].ID
	sketch := querySQL[[]byte](f, fmt.Sprint("SELECT data FROM word_sketches WHERE moment = ", moment))[0]
	require.Equal(t, "4-5", f.good(Filter{Words: "2"}))

	require.NoError(t, f.DeleteMoment(t.Context(), moment))
	require.Empty(t, f.good(Filter{Words: "2"}))
	require.Equal(t, "0-4", f.good(Filter{Words: "1"}))
	for path, data := range f.onDisk() {
		require.Negative(t, bytes.Index(data, sketch), "%s holds the sketch", path)
	}
	require.NoError(t, f.DeleteAccount(t.Context(), f.id))
	require.Equal(t, []int{0}, querySQL[int](f, "SELECT count(*) FROM word_sketches"))
}
