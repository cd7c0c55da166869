package library

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"fmt"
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

// choices is how many times events to label are picked at random.
const choices = 40

// This measures events and proposals on a day from a chest camera.
func TestAccuracyOnARealDay(t *testing.T) {
	testkit.Accuracy(t)
	d := importRealDay(t)

	t.Run("event boundaries", func(t *testing.T) {
		var want, got []int
		for _, row := range footageRows(t, "edub-day/events.csv")[1:] {
			want = append(want, d.photoAt("150405", row[0]))
		}
		for _, event := range d.timeline.Events[1:] {
			got = append(got, d.photo(event.Start))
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
		testkit.Floor(t, "day: event boundaries", f1)
	})

	t.Run("proposals after one event of each activity, and after corrections", func(t *testing.T) {
		const corrections = 3
		rng := rand.New(rand.NewPCG(1, 2))
		var outcomes [1 + corrections]outcomes
		for range choices {
			labels := d.labelOneEventOfEach(rng, d.activities)
			for n := range outcomes {
				d.measure(labels, &outcomes[n])
				next := d.firstToCheck()
				d.edit(Label, next.Span, commonest(d.truth[d.photo(next.Start):d.photo(next.End)]))
			}
		}
		for n, o := range outcomes {
			t.Logf("after %d corrections, %v", n, o)
			require.GreaterOrEqual(t, median(o.right), 0.8)
			if name := fmt.Sprintf("day, after %d corrections", n); n == 0 || n == corrections {
				testkit.Floor(t, name+": right", median(o.right))
				testkit.Floor(t, name+": at worst", slices.Min(o.right))
			}
		}
	})

	for _, c := range []struct {
		name     string
		labelled int
		loaded   bool
	}{
		{"one activity labelled", 1, false},
		{"two activities labelled", 2, false},
		{"two activities in a loaded model", 2, true},
	} {
		t.Run(c.name, func(t *testing.T) {
			rng := rand.New(rand.NewPCG(1, 2))
			var o outcomes
			for range choices {
				labels := d.labelOneEventOfEach(rng, some(rng, d.activities, c.labelled))
				remove := func() {}
				if c.loaded {
					remove = d.loadLearntModel()
				}
				d.measure(labels, &o)
				remove()
			}
			o.requireFloors(t, "day, "+c.name)
		})
	}
}

// realDay is the EDUB-Seg day in a Library. Its events leave out the gaps.
type realDay struct {
	fixture
	timeline Timeline
	// truth has each photo's activity, or "".
	truth      []string
	activities []string
	// plain has each activity's events that a person would label: long enough to tell, and nearly all that activity.
	plain map[string][]diary.Span
}

func importRealDay(t *testing.T) realDay {
	f := newFixture(t)
	f.add(ingest.Options{Date: date, InPlace: true}, testkit.Footage(t, "edub-day/photos"))
	return realDayOf(t, f)
}

func realDayOf(t *testing.T, f fixture) realDay {
	d := realDay{fixture: f, plain: map[string][]diary.Span{}}
	d.timeline = d.open(ownersDay)
	d.timeline.Events = slices.DeleteFunc(d.timeline.Events, func(e diary.Event) bool { return e.Visibility == diary.Gap })

	d.truth = make([]string, len(d.timeline.Moments))
	for _, row := range footageRows(t, "edub-day/activities.csv") {
		for i := d.photoAt(time.TimeOnly, row[2]); i <= d.photoAt(time.TimeOnly, row[3]); i++ {
			d.truth[i] = row[1]
		}
	}
	for _, event := range d.timeline.Events {
		within := d.truth[d.photo(event.Start):d.photo(event.End)]
		if len(within) < 5 || event.Visibility != diary.Clear {
			continue
		}
		activity := within[len(within)/2]
		if others := slices.DeleteFunc(slices.Clone(within), func(a string) bool { return a == activity }); activity != "" && 5*len(others) <= len(within) {
			d.plain[activity] = append(d.plain[activity], event.Span)
		}
	}
	d.activities = slices.Sorted(maps.Keys(d.plain))
	require.Len(t, d.activities, 4)
	return d
}

// footageRows returns the rows of a table of the real footage, without its header.
func footageRows(t *testing.T, name string) [][]string {
	rows, err := csv.NewReader(bytes.NewReader(read(t, testkit.Footage(t, name)))).ReadAll()
	require.NoError(t, err)
	return rows[1:]
}

// photo returns the number of the first photo at or after a time.
func (d realDay) photo(at int64) int {
	i, _ := slices.BinarySearchFunc(d.timeline.Moments, at, func(m TaggedMoment, at int64) int { return cmp.Compare(m.Time, at) })
	return i
}

func (d realDay) photoAt(layout, clock string) int {
	at, err := time.ParseInLocation(time.DateOnly+" "+layout, string(date)+" "+clock, madrid)
	require.NoError(d, err)
	return d.photo(at.UnixMilli())
}

func (d realDay) labelOneEventOfEach(rng *rand.Rand, activities []string) (labels []Mark) {
	d.edit(Label, d.timeline.Span, "")
	for _, activity := range activities {
		label := Mark{d.plain[activity][rng.IntN(len(d.plain[activity]))], activity}
		d.edit(Label, label.Span, activity)
		labels = append(labels, label)
	}
	return labels
}

// measure adds the proposals that follow from some labels to the outcomes, counting photos.
func (d realDay) measure(labels []Mark, o *outcomes) {
	var photos []Mark
	for i, moment := range d.timeline.Moments {
		if d.truth[i] != "" {
			photos = append(photos, Mark{diary.Span{Start: moment.Time, End: moment.Time + 1}, d.truth[i]})
		}
	}
	o.add(photos, labels, d.propose(ownersDay).Events)
}

// firstToCheck returns the first event under "To check" that has a true activity.
func (d realDay) firstToCheck() diary.Event {
	found, err := d.Search(d.Context(), Filter{Source: "unchecked", LeastCertainFirst: true}, nil)
	require.NoError(d, err)
	return found.Hits[slices.IndexFunc(found.Hits, func(hit Hit) bool {
		return commonest(d.truth[d.photo(hit.Start):d.photo(hit.End)]) != ""
	})].Event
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
			first := slices.IndexFunc(day.Moments, func(m TaggedMoment) bool { return m.Recording == recording.ID })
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
