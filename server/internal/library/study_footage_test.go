package library

import (
	"maps"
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

// kitchenWearer is one of EGTEA's people. Their photos of each activity are split between two days, as an event of each.
type kitchenWearer struct {
	fixture
	days [2][]Mark
}

func kitchenStudy(t *testing.T) (s ledStudy, wearers []kitchenWearer) {
	f := newFixture(t)
	s = ledStudy{fixture: f.within(must(f.AddStudy(t.Context(), StudyRules{Name: "EGTEA"}))(t))}
	photos := map[string]map[string][]string{}
	for _, row := range footageRows(t, "egtea/photos.csv") {
		if photos[row[2]] == nil {
			photos[row[2]] = map[string][]string{}
		}
		photos[row[2]][row[1]] = append(photos[row[2]][row[1]], row[0])
	}
	for _, person := range slices.Sorted(maps.Keys(photos)) {
		w, folder := kitchenWearer{fixture: s.within(must(s.AddWearer(t.Context(), person))(t))}, t.TempDir()
		for day := range w.days {
			at := nine.AddDate(0, 0, day).UnixMilli()
			for _, activity := range slices.Sorted(maps.Keys(photos[person])) {
				names, start := photos[person][activity], at
				for _, name := range [][]string{names[:len(names)/2], names[len(names)/2:]}[day] {
					path := filepath.Join(folder, time.UnixMilli(at).In(madrid).Format("20060102_150405.jpg"))
					require.NoError(t, os.WriteFile(path, read(t, testkit.Footage(t, "egtea/"+name)), 0o600))
					at += pace
				}
				if at > start {
					w.days[day], at = append(w.days[day], Mark{diary.Span{Start: start, End: at}, activity}), at+2*diary.MaxPause
				}
				require.NoError(t, s.AddActivities(t.Context(), []string{activity}))
			}
		}
		w.add(ingest.Options{}, folder)
		wearers = append(wearers, w)
	}
	return s, wearers
}

// label labels one of the wearer's days, and returns a function that takes that back.
func (w kitchenWearer) label(day int) (undo func()) {
	if len(w.days[day]) == 0 {
		return func() {}
	}
	edit := must(w.Edit(w.Context(), Edit{Verb: Label, Marks: w.days[day], Force: true}))(w)
	return func() { require.NoError(w, w.Undo(w.Context(), edit)) }
}

// TestAccuracyOnAStudysNewWearers holds out a quarter of the wearers in turn, and scores
// the proposals for their second days, before and after their first days are labelled.
func TestAccuracyOnAStudysNewWearers(t *testing.T) {
	testkit.Accuracy(t)
	s, wearers := kitchenStudy(t)
	require.NoError(t, s.Index(t.Context(), withoutTowers(feature.TextTower), store.Indexed))
	const folds = 4
	var right [2]int64
	var all int64
	for fold := range folds {
		var (
			held  []kitchenWearer
			undos []func()
		)
		for i, w := range wearers {
			if i%folds == fold {
				held = append(held, w)
			} else {
				undos = append(undos, w.label(0), w.label(1))
			}
		}
		for adapted := range right {
			for _, w := range held {
				for _, event := range w.propose(Day{Date: date.Add(1)}).Events {
					for _, mark := range w.days[1] {
						if event.Overlaps(mark.Span) && event.Activity == mark.Activity {
							right[adapted] += event.Intersect(mark.Span).Len()
						}
					}
				}
			}
			for _, w := range held[:len(held)*(1-adapted)] {
				undos, all = append(undos, w.label(0)), all+lengthOf(w.days[1])
			}
		}
		for _, undo := range undos {
			undo()
		}
	}
	testkit.Floor(t, "a study's new wearer: right", float64(right[0])/float64(all))
	testkit.Floor(t, "a study's wearer with one day labelled: right", float64(right[1])/float64(all))
}

func lengthOf(marks []Mark) (length int64) {
	for _, mark := range marks {
		length += mark.Len()
	}
	return length
}
