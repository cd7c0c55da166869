package library

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"egolens/server/internal/library/ingest"
	"egolens/server/internal/library/store"
	"egolens/shared/diary"
	"egolens/shared/feature"
	"egolens/shared/testkit"
)

// These tests give the figures of docs/results.md for proposals on other footage than the EDUB-Seg day.

func TestAccuracyOnRealClipsOfOtherThings(t *testing.T) {
	testkit.Accuracy(t)
	f := newFixture(t)
	var clips []Mark
	for _, name := range []string{
		"gtea/S2_Cheese_C1.mp4", "media/first-person-jar.mp4", "media/gopro-walk.mp4", "media/mediarecorder-no-duration.webm",
		"media/mjpeg.avi", "media/non-square-pixels.mp4", "media/portrait.mp4", "media/variable-rate.mp4", "weizmann/wave-one-hand/p1.mp4",
	} {
		clips = append(clips, Mark{f.addClip(testkit.Footage(t, name)), name})
	}
	// The first half of each clip is labelled in turn, with that of another.
	var choices [][]Mark
	for i, clip := range clips {
		pair := []Mark{clip, clips[(i+3)%len(clips)]}
		for j := range pair {
			pair[j].End -= pair[j].Len() / 2
		}
		choices = append(choices, pair)
	}
	f.requireProposals("unrelated clips", clips, choices)
}

func TestAccuracyOnRealActionsInOneScene(t *testing.T) {
	testkit.Accuracy(t)
	f := newFixture(t)
	var clips []Mark
	byAction := map[string][]Mark{}
	for _, row := range footageRows(t, "weizmann/clips.csv") {
		clip := Mark{f.addClip(testkit.Footage(t, "weizmann/"+row[0])), row[1]}
		clips, byAction[row[1]] = append(clips, clip), append(byAction[row[1]], clip)
	}
	rng, actions := rand.New(rand.NewPCG(1, 2)), slices.Sorted(maps.Keys(byAction))
	choices := make([][]Mark, 15)
	for i := range choices {
		for _, action := range some(rng, actions, 2) {
			choices[i] = append(choices[i], some(rng, byAction[action], 1)...)
		}
	}
	f.requireProposals("actions in one scene", clips, choices)
}

func TestAccuracyOnRealPhotosOfOtherPeople(t *testing.T) {
	testkit.Accuracy(t)
	f := newFixture(t)
	folder, events, choices := kitchenPhotos(t)
	f.add(ingest.Options{}, folder)
	f.requireProposals("photos of other people", events, choices)
	var worded outcomes
	f.labelInTurn(choices, func(marks []Mark) {
		f.index(store.Indexed) // it reads the names
		worded.add(events, marks, f.proposeAll())
	})
	worded.requireFloors(t, "photos of other people, with words")

	// To accept one everyday activity must not take the others' footage, in the same kitchens.
	require.NoError(t, f.SetEveryday(t.Context(), true))
	var washing, truth []Mark
	for _, event := range events {
		if everyday := map[string]string{"wash": "housework;washing dishes", "operate": "food and drink;cooking"}[event.Activity]; everyday != "" {
			truth = append(truth, Mark{event.Span, everyday})
		}
		if event.Activity == "wash" {
			washing = append(washing, truth[len(truth)-1])
		}
	}
	f.labelInTurn([][]Mark{washing[:2]}, func([]Mark) {
		var o outcomes
		o.add(truth, truth, f.proposeAll())
		testkit.Floor(t, "washing up and the stove, two events of washing up labelled: right", o.right[0])
	})
}

// kitchenPhotos returns a card of the EGTEA photos with its events, and some choices of events to label.
// Each person's photos of an activity become an event, with a pause after it.
func kitchenPhotos(t *testing.T) (folder string, events []Mark, choices [][]Mark) {
	byEvent := map[[2]string][]string{}
	for _, row := range footageRows(t, "egtea/photos.csv") {
		key := [2]string{row[2], row[1]}
		byEvent[key] = append(byEvent[key], row[0])
	}
	var people, activities []string
	folder, at := t.TempDir(), nine.UnixMilli()
	for _, key := range slices.SortedFunc(maps.Keys(byEvent), func(a, b [2]string) int { return slices.Compare(a[:], b[:]) }) {
		start := at
		for _, name := range byEvent[key] {
			path := filepath.Join(folder, time.UnixMilli(at).In(madrid).Format("20060102_150405.jpg"))
			require.NoError(t, os.WriteFile(path, read(t, testkit.Footage(t, "egtea/"+name)), 0o600))
			at += pace
		}
		events, people, activities = append(events, Mark{diary.Span{Start: start, End: at}, key[1]}), append(people, key[0]), append(activities, key[1])
		at += diary.MaxPause
	}

	distinct := func(names []string) []string { return slices.Compact(slices.Sorted(slices.Values(names))) }
	rng, choices := rand.New(rand.NewPCG(1, 2)), make([][]Mark, 15)
	for i := range choices {
		teachers, taught := some(rng, distinct(people), 8), some(rng, distinct(activities), 4)
		for j, event := range events {
			if slices.Contains(teachers, people[j]) && slices.Contains(taught, event.Activity) {
				choices[i] = append(choices[i], event)
			}
		}
	}
	return folder, events, choices
}

// some picks n items at random.
func some[T any](rng *rand.Rand, items []T, n int) (picked []T) {
	for _, i := range rng.Perm(len(items))[:n] {
		picked = append(picked, items[i])
	}
	return picked
}

// addClip imports a video, and returns its time.
func (f fixture) addClip(path string) diary.Span {
	f.Helper()
	recordings := f.open(Day{Date: f.add(ingest.Options{Date: date, InPlace: true}, path).Dates[0]}).Recordings
	return slices.MaxFunc(recordings, func(a, b Recording) int { return int(a.ID - b.ID) }).Span
}

// requireProposals measures the proposals of the learnt model and of its file, and
// then those of the index. Everyday ones are off, since any proposal counts against "left".
func (f fixture) requireProposals(name string, truth []Mark, choices [][]Mark) {
	var learnt, loaded, indexed outcomes
	f.labelInTurn(choices, func(marks []Mark) {
		learnt.add(truth, marks, f.proposeAll())
		remove := f.loadLearntModel()
		loaded.add(truth, marks, f.proposeAll())
		remove()
	})
	learnt.requireFloors(f, name+", learnt")
	loaded.requireFloors(f, name+", loaded")

	require.NoError(f, f.SetEveryday(f.Context(), false))
	f.labelInTurn(choices, func(marks []Mark) {
		// Without the text tower, a label that names a file or an action gives no hint.
		require.NoError(f, f.Index(f.Context(), withoutTowers(feature.TextTower), store.Indexed))
		indexed.add(truth, marks, f.proposeAll())
	})
	indexed.requireFloors(f, name+", indexed")
}

// labelInTurn calls measure while each choice of labels stands.
func (f fixture) labelInTurn(choices [][]Mark, measure func([]Mark)) {
	for _, marks := range choices {
		edit, err := f.Edit(f.Context(), Edit{Verb: Label, Marks: marks, Force: true})
		require.NoError(f, err)
		measure(marks)
		require.NoError(f, f.Undo(f.Context(), edit))
	}
}

func (f fixture) proposeAll() (events []diary.Event) {
	calendar, err := f.Calendar(f.Context())
	require.NoError(f, err)
	for _, entry := range calendar {
		events = append(events, f.propose(entry.Day).Events...)
	}
	return events
}

// outcomes has, for each choice of labels, shares of the footage that no person labelled.
type outcomes struct {
	// right and wrong are proposals for the labelled activities' footage, and untaught for the others'.
	right, wrong, untaught []float64
}

// add measures the events that follow from some labels against the true activities.
func (o *outcomes) add(truth, labels []Mark, events []diary.Event) {
	var right, wrong, own, untaught, others float64
	for _, mark := range truth {
		taught := slices.ContainsFunc(labels, func(label Mark) bool { return label.Activity == mark.Activity })
		for _, event := range events {
			length := float64(event.Intersect(mark.Span).Len())
			switch {
			case length <= 0 || !event.Proposed && event.Activity != "":
			case !taught:
				if others += length; event.Proposed {
					untaught += length
				}
			case event.Activity == mark.Activity:
				own, right = own+length, right+length
			case event.Proposed:
				own, wrong = own+length, wrong+length
			default:
				own += length
			}
		}
	}
	o.right, o.wrong, o.untaught = append(o.right, right/own), append(o.wrong, wrong/own), append(o.untaught, untaught/max(1, others))
}

func (o outcomes) requireFloors(tb testing.TB, name string) {
	tb.Helper()
	tb.Log(name, o)
	testkit.Floor(tb, name+": right", median(o.right))
	testkit.Floor(tb, name+": left", 1-median(o.untaught))
}

func (o outcomes) String() string {
	return fmt.Sprintf("in the median %.1f%% is right (at worst %.1f%%), %.1f%% wrong, and %.1f%% of the untaught has a proposal (at worst %.1f%%)",
		100*median(o.right), 100*slices.Min(o.right), 100*median(o.wrong), 100*median(o.untaught), 100*slices.Max(o.untaught))
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }
