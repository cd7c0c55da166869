package library

import (
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"egolens/server/internal/extract"
	"egolens/server/internal/library/ingest"
	"egolens/server/internal/library/store"
	"egolens/shared/diary"
	"egolens/shared/feature"
	"egolens/shared/testkit"
)

// fitting has the everyday activities that fit each of the EDUB-Seg day's. They were fixed before any proposal was seen.
var fitting = map[string][]string{
	"walking outdoors": {"travel;walking outdoors"},
	"driving":          {"travel;driving"},
	"at a table": {
		"food and drink;eating", "food and drink;drinking", "food and drink;eating with others", "food and drink;drinking with others",
		"work and study;using a computer", "work and study;writing", "work and study;in a meeting",
		"social;talking", "leisure;reading", "leisure;playing a game",
	},
}

// This measures proposals from words on the EDUB-Seg day.
func TestAccuracyOfWordsOnARealDay(t *testing.T) {
	testkit.Accuracy(t)
	d := importRealDay(t)
	d.measureWords("first pictures", store.Named)
	d.measureWords("all pictures", store.Indexed)
	d.measureTeaching("day with words", withoutTowers())
	d.measureTeaching("day without the text tower", withoutTowers(feature.TextTower))
}

// measureWords measures the proposals that need no label, at a stage of the index.
func (d realDay) measureWords(name string, stage store.IndexStage) {
	require.NoError(d, d.SetEveryday(d.Context(), true))
	d.index(stage)
	testkit.Floor(d, "day, "+name+", everyday activities: fitting", d.share(func(truth, proposal string) (counts, right bool) {
		return fitting[truth] != nil, slices.Contains(fitting[truth], proposal)
	}))

	require.NoError(d, d.AddActivities(d.Context(), d.activities))
	require.NoError(d, d.SetEveryday(d.Context(), false))
	d.index(stage)
	testkit.Floor(d, "day, "+name+", four names: right", d.share(func(truth, proposal string) (counts, right bool) {
		return truth != "", proposal == truth
	}))
	for _, activity := range d.activities {
		require.NoError(d, d.RemoveActivity(d.Context(), activity))
	}
}

// share returns the share of the photos that count whose proposal is right.
func (d realDay) share(judge func(truth, proposal string) (counts, right bool)) float64 {
	var all, good float64
	events := d.propose(ownersDay).Events
	for i, moment := range d.timeline.Moments {
		event, found := eventAt(events, moment.Time)
		require.True(d, found)
		if counts, right := judge(d.truth[i], event.Activity); counts {
			if all++; right {
				good++
			}
		}
	}
	return good / all
}

// measureTeaching labels one event of some activities, and measures the proposals for the other events.
func (d realDay) measureTeaching(title string, ex extract.Watched) {
	d.execSQL(`DELETE FROM phrases`)
	for _, c := range []struct {
		name     string
		labelled int
	}{{"four activities", 4}, {"two activities", 2}, {"one activity", 1}} {
		rng := rand.New(rand.NewPCG(1, 2))
		var o outcomes
		for range choices {
			taught := d.activities
			if c.labelled < len(taught) {
				taught = some(rng, taught, c.labelled)
			}
			labels := d.labelOneEventOfEach(rng, taught)
			require.NoError(d, d.lib.As(d.id).Index(d.Context(), ex, store.Indexed)) // it reads the names, if it can
			d.measure(labels, &o)
		}
		if name := title + ", " + c.name + " labelled"; c.labelled < len(d.activities) {
			o.requireFloors(d, name)
		} else {
			testkit.Floor(d, name+": right", median(o.right))
			testkit.Floor(d, name+": at worst", slices.Min(o.right))
		}
	}
}

// Each day here is the EDUB-Seg day's photos of one activity, one after another.
func TestAccuracyOfWordsOnDaysOfOneActivity(t *testing.T) {
	testkit.Accuracy(t)
	photos, err := filepath.Glob(filepath.Join(testkit.Footage(t, "edub-day/photos"), "*.jpg"))
	require.NoError(t, err)
	for _, activity := range slices.Sorted(maps.Keys(fitting)) {
		folder, at := t.TempDir(), nine
		for _, row := range footageRows(t, "edub-day/activities.csv") {
			for _, photo := range photos {
				taken, err := time.Parse("150405.jpg", filepath.Base(photo))
				require.NoError(t, err)
				if clock := taken.Format(time.TimeOnly); row[1] == activity && row[2] <= clock && clock <= row[3] {
					require.NoError(t, os.WriteFile(filepath.Join(folder, at.Format("20060102_150405.jpg")), read(t, photo), 0o600))
					at = at.Add(30 * time.Second)
				}
			}
		}
		f := newFixture(t)
		f.add(ingest.Options{}, folder)
		f.index(store.Indexed)
		day := f.open(ownersDay)
		t.Log(tell(day.Events))
		var fits int64
		for _, episode := range diary.Episodes(day.Events) {
			if slices.Contains(fitting[activity], episode.Activity) {
				fits += episode.Len()
			}
		}
		testkit.Floor(t, "a day of only "+activity+": fitting", diary.Span{End: fits}.Minutes()/day.Budget.Wear)
	}
}

// A newcomer's first correction may have a loose name. It must leave
// the other everyday proposals alone.
func TestAccuracyOfAFirstCorrectionOnARealDay(t *testing.T) {
	testkit.Accuracy(t)
	d := importRealDay(t)
	d.index(store.Indexed)
	var right, kept []float64
	for _, name := range []string{"waiting for the bus", "on a terrace", "my break", "at a table", "food and drink;eating"} {
		for _, event := range d.plain["at a table"] {
			d.labelInTurn([][]Mark{{{event, name}}}, func([]Mark) {
				d.index(store.Indexed) // it reads the name
				right = append(right, d.share(func(truth, proposal string) (counts, right bool) {
					return truth == "at a table", proposal == name || slices.Contains(fitting[truth], proposal)
				}))
				kept = append(kept, d.share(func(truth, proposal string) (counts, right bool) {
					return truth != "at a table" && fitting[truth] != nil, slices.Contains(fitting[truth], proposal)
				}))
			})
		}
	}
	testkit.Floor(t, "day, a first correction: its own activity fitting", median(right))
	testkit.Floor(t, "day, a first correction: the others fitting, at worst", slices.Min(kept))

	var o outcomes
	rng := rand.New(rand.NewPCG(1, 2))
	for range 15 {
		labels := d.labelOneEventOfEach(rng, d.activities)
		d.index(store.Indexed)
		d.measure(labels, &o)
	}
	testkit.Floor(t, "day beside everyday activities, four activities labelled: right", median(o.right))
}
