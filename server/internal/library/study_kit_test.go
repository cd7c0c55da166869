package library

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"egolens/server/internal/library/ingest"
	"egolens/shared/diary"
)

// ledStudy is a Library's first account as the lead of a study, whose code book has sit, move;walk and move;run.
type ledStudy struct {
	fixture
	wearers map[string]int64
}

func newStudy(tb testing.TB, rules StudyRules) ledStudy {
	tb.Helper()
	f := newFixture(tb)
	rules.Name = "Steps"
	id, err := f.AddStudy(tb.Context(), rules)
	require.NoError(tb, err)
	s := ledStudy{f.within(id), map[string]int64{}}
	require.NoError(tb, s.AddActivities(tb.Context(), []string{"sit", "move;walk", "move;run"}))
	return s
}

func (f fixture) within(owner int64) fixture {
	f.User = f.Within(owner)
	return f
}

// wear imports a wearer's scenes from nine o'clock, so many days after the usual date.
func (s ledStudy) wear(code string, days int, scenes string) Day {
	s.Helper()
	id, err := s.AddWearer(s.Context(), code)
	require.NoError(s, err)
	s.wearers[code] = id
	s.within(id).add(ingest.Options{}, card(s, nine.Add(time.Duration(days)*24*time.Hour), scenes))
	return Day{id, date.Add(days)}
}

func (s ledStudy) coder(name string) fixture {
	s.Helper()
	member := s.guest(name)
	require.NoError(s, s.SetMember(s.Context(), Member{Name: name, Role: Coder}))
	return member.within(s.User.within)
}

func (s ledStudy) deal(twice float64, coders ...fixture) Dealt {
	s.Helper()
	deal := Deal{Twice: twice}
	for _, coder := range coders {
		deal.Coders = append(deal.Coders, coder.id)
	}
	dealt, err := s.Deal(s.Context(), deal)
	require.NoError(s, err)
	return dealt
}

// code labels a day's photos, one letter for each: s sits, w walks, r runs and a space leaves it.
func (f fixture) code(day Day, letters string) {
	f.Helper()
	start := day.Date.In(madrid).Start + 9*diary.Hour
	edit := Edit{Day: day, Verb: Label, Force: true}
	for i, letter := range letters {
		if activity := map[rune]string{'s': "sit", 'w': "move;walk", 'r': "move;run"}[letter]; activity != "" {
			edit.Marks = append(edit.Marks, Mark{diary.Span{Start: start + int64(i)*pace, End: start + int64(i+1)*pace}, activity})
		}
	}
	require.NoError(f, failure(f.Edit(f.Context(), edit)))
}

// told is the day's labels by people, as tell writes them for the usual date.
func (f fixture) told(day Day) string {
	var labelled []diary.Event
	for _, episode := range diary.Episodes(f.open(day).Events) {
		if !episode.Proposed {
			labelled = append(labelled, episode)
		}
	}
	return tell(labelled)
}

func must[T any](value T, err error) func(testing.TB) T {
	return func(tb testing.TB) T {
		tb.Helper()
		require.NoError(tb, err)
		return value
	}
}
