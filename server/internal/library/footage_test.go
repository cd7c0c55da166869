package library

import (
	"bytes"
	"encoding/csv"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"egolens/server/internal/library/ingest"
	"egolens/shared/diary"
	"egolens/shared/testkit"
)

// TestRealDay measures events and proposals on a day from a chest camera.
func TestRealDay(t *testing.T) {
	f := newFixture(t)
	f.add(ingest.Options{Date: date, InPlace: true}, testkit.Footage(t, "edub-day/photos"))
	day := f.open(ownersDay)
	// index returns the number of the first photo at or after a time.
	index := func(at int64) int {
		i, _ := slices.BinarySearchFunc(day.Moments, at, func(m Moment, at int64) int { return int(m.Time - at) })
		return i
	}
	rows := func(name string) [][]string {
		rows, err := csv.NewReader(bytes.NewReader(read(t, testkit.Footage(t, name)))).ReadAll()
		require.NoError(t, err)
		return rows[1:]
	}
	photoAt := func(layout, clock string) int {
		at, err := time.ParseInLocation(time.DateOnly+" "+layout, string(date)+" "+clock, madrid)
		require.NoError(t, err)
		return index(at.UnixMilli())
	}
	events := slices.DeleteFunc(day.Events, func(e diary.Event) bool { return e.View == diary.Gap })

	t.Run("event boundaries", func(t *testing.T) {
		var want, got []int
		for _, row := range rows("edub-day/events.csv")[1:] {
			want = append(want, photoAt("150405", row[0]))
		}
		for _, event := range events[1:] {
			got = append(got, index(event.Start))
		}
		// Both are in order, so matching the earliest first matches the most.
		matched := 0
		for w, g := 0, 0; w < len(want) && g < len(got); {
			switch {
			case math.Abs(float64(want[w]-got[g])) <= 5:
				matched, w, g = matched+1, w+1, g+1
			case want[w] < got[g]:
				w++
			default:
				g++
			}
		}
		f1 := 2 * float64(matched) / float64(len(want)+len(got))
		t.Logf("F1 %.2f: %d of the %d boundaries, with %d cuts", f1, matched, len(want), len(got))
		require.GreaterOrEqual(t, f1, 0.7)
	})

	truth := make([]string, len(day.Moments))
	for _, row := range rows("edub-day/activities.csv") {
		for i := photoAt(time.TimeOnly, row[2]); i <= photoAt(time.TimeOnly, row[3]); i++ {
			truth[i] = row[1]
		}
	}
	// A person would label an event that is long enough to tell, and nearly all one activity.
	candidates := map[string][]diary.Span{}
	for _, event := range events {
		within := truth[index(event.Start):index(event.End)]
		if len(within) < 5 || event.View != diary.Clear {
			continue
		}
		activity := within[len(within)/2]
		if others := slices.DeleteFunc(slices.Clone(within), func(a string) bool { return a == activity }); activity != "" && 5*len(others) <= len(within) {
			candidates[activity] = append(candidates[activity], event.Span)
		}
	}
	require.Len(t, candidates, 4)

	// measure returns the share of the photos without a person's label that are
	// proposed rightly, and the least certain proposal that has a true activity.
	measure := func() (share float64, doubt diary.Event) {
		var right, all float64
		proposed := f.propose(ownersDay).Events
		for i, moment := range day.Moments {
			event, _ := eventAt(proposed, moment.Time)
			if truth[i] == "" || !event.Proposed && event.Activity != "" {
				continue
			}
			if all++; event.Activity == truth[i] {
				right++
			}
			if event.Proposed && (!doubt.Proposed || event.Confidence < doubt.Confidence) {
				doubt = event
			}
		}
		return right / all, doubt
	}

	t.Run("proposals after one event of each activity, and after corrections", func(t *testing.T) {
		const choices, corrections = 40, 3
		rng := rand.New(rand.NewPCG(1, 2))
		var shares [1 + corrections][]float64
		for range choices {
			f.edit(Label, day.Span, "")
			for _, activity := range slices.Sorted(maps.Keys(candidates)) {
				f.edit(Label, candidates[activity][rng.IntN(len(candidates[activity]))], activity)
			}
			for n := range shares {
				share, doubt := measure()
				shares[n] = append(shares[n], share)
				f.edit(Label, doubt.Span, commonest(truth[index(doubt.Start):index(doubt.End)]))
			}
		}
		for n, shares := range shares {
			slices.Sort(shares)
			short, _ := slices.BinarySearch(shares, 0.8)
			t.Logf("after %d corrections, %.1f%% of the other photos are right in the median of %d choices of events, and %.1f%% in the worst; %d are under 80%%",
				n, 100*shares[choices/2], choices, 100*shares[0], short)
			require.GreaterOrEqual(t, shares[choices/2], 0.8)
		}
	})
}

// commonest returns the activity that most photos have.
func commonest(activities []string) (most string) {
	counts := map[string]int{}
	for _, activity := range activities {
		if counts[activity]++; activity != "" && (most == "" || counts[activity] > counts[most]) {
			most = activity
		}
	}
	return most
}

func TestFilesOfRealDevices(t *testing.T) {
	testkit.Long(t)
	f := newFixture(t)
	report := f.add(ingest.Options{Date: date}, testkit.Footage(t, "media"))
	require.Equal(t, ingest.Done, report.Stage)
	require.Empty(t, report.Problems)
	shown := 0
	for _, date := range report.Dates {
		day := f.open(Day{Date: date})
		require.False(t, day.Analysing)
		for _, recording := range day.Recordings {
			first := slices.IndexFunc(day.Moments, func(m Moment) bool { return m.Recording == recording.ID })
			require.NoError(t, failure(f.Picture(t.Context(), day.Moments[first].ID)), recording.Name)
			for _, video := range recording.Videos {
				file, err := f.Play(t.Context(), video.ID)
				require.NoError(t, err, video.Name)
				require.NoError(t, file.Close())
			}
			shown++
		}
	}
	require.Equal(t, 11, shown)
}
