package library_test

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/server/internal/library"
	"egolens/server/internal/library/fault"
	"egolens/shared/diary"
	"egolens/shared/wire"
)

var seeds = flag.Uint64("seeds", 6, "how many histories TestRandomHistories plays")

const (
	owner        = 1
	historySteps = 60
)

// dates are the days on which footage can lie.
var dates = []diary.Date{"2026-03-01", "2026-03-02", "2026-03-03"}

// TestRandomHistories uses a Library at random, and after each step compares what every account is shown with the rules.
func TestRandomHistories(t *testing.T) {
	for seed := range *seeds {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			h := &history{T: t, rng: rand.New(rand.NewPCG(seed, 0))}
			h.open(t.TempDir())
			for i := range h.guests {
				h.invite(i)
			}
			h.importCard()
			steps := slices.Concat(
				slices.Repeat([]func(){h.label}, 8),
				slices.Repeat([]func(){h.shareDay, h.undoOrRedo}, 4),
				slices.Repeat([]func(){h.importCard, h.moveClock, h.rename, h.deleteFootage}, 2),
				[]func(){h.importAgain, h.replaceGuest, h.backUpOrRestore, h.checkResults},
			)
			for range historySteps {
				pick(h, steps)()
				h.check()
			}
			h.checkResults()
		})
	}
}

// history is a Library in use, with what it should hold.
type history struct {
	*testing.T
	rng  *rand.Rand
	data string
	lib  *library.Library
	state
	backups []backup
}

type state struct {
	rules
	guests [2]library.Account
	cards  []card
}

func pick[T any](h *history, options []T) T { return options[h.rng.IntN(len(options))] }

func (h *history) open(data string) {
	lib, err := library.Open(h.Context(), data)
	require.NoError(h, err)
	h.Cleanup(func() { require.NoError(h, lib.Close()) })
	h.data, h.lib = data, lib
}

func (h *history) accounts() []int64 { return []int64{owner, h.guests[0].ID, h.guests[1].ID} }

// check compares each account's days, calendar and pictures with the rules.
func (h *history) check() {
	for _, account := range h.accounts() {
		user := h.lib.As(account)
		var wantDays, gotDays []diary.Date
		var pictures []int64
		for _, date := range dates {
			want := h.sight(account, date)
			require.Equal(h, want, h.look(user, date), "account %d on %s", account, date)
			if pictures = append(pictures, want.Moments...); want.Access != "" {
				wantDays = append(wantDays, date)
			}
		}
		calendar, err := user.Calendar(h.Context())
		require.NoError(h, err)
		for _, entry := range calendar {
			gotDays = append(gotDays, entry.Date)
		}
		require.Equal(h, wantDays, gotDays, "the calendar of account %d", account)

		for range 4 {
			moment := pick(h, h.photos).moment
			_, err := user.Thumbnail(h.Context(), moment)
			require.Equal(h, slices.Contains(pictures, moment), err == nil, "account %d asks for moment %d: %v", account, moment, err)
		}
	}
}

func (h *history) look(user library.User, date diary.Date) sight {
	s := sight{Minutes: map[string]float64{}, Agreement: map[int64][2]float64{}}
	day, err := user.Timeline(h.Context(), library.Day{Owner: owner, Date: date})
	if fault.Of(err) == fault.NotFound || err == nil && len(day.Events)+len(day.Moments) == 0 {
		return s
	}
	require.NoError(h, err)
	s.Access, s.Minutes = day.Access, minutesOf(day.Budget)
	for _, moment := range day.Moments {
		s.Moments = append(s.Moments, moment.ID)
	}
	slices.Sort(s.Moments)
	if day.Access == library.Own {
		comparisons, err := user.Compare(h.Context(), day.Day)
		require.NoError(h, err)
		for _, c := range comparisons {
			if c.Both > 0 {
				s.Agreement[c.ID] = [2]float64{c.Both, c.Agreed}
			}
		}
	}
	return s
}

// checkResults also has the Library learn, so that later steps meet proposals.
func (h *history) checkResults() {
	for _, account := range h.accounts() {
		want, got := map[diary.Date]map[string]float64{}, map[diary.Date]map[string]float64{}
		for _, date := range dates {
			if s := h.sight(account, date); s.Access != "" {
				want[date] = s.Minutes
			}
		}
		results, err := h.lib.As(account).Results(h.Context(), library.Period{Owner: owner})
		if fault.Of(err) != fault.NotFound {
			require.NoError(h, err)
		}
		for _, budget := range results.Days {
			got[budget.Date] = minutesOf(budget)
		}
		require.Equal(h, want, got, "the results of account %d", account)
	}
}

// minutesOf returns a budget as sight.Minutes.
func minutesOf(budget diary.Budget) map[string]float64 {
	minutes, rest := map[string]float64{}, budget.Unlabelled
	for _, amount := range budget.Activities {
		if rest += amount.Proposed; amount.Labelled > 0 {
			minutes[amount.Activity] = amount.Labelled
		}
	}
	if rest > 0 {
		minutes[""] = rest
	}
	return minutes
}

// oneScene gives every picture the same vector. The rules say nothing of what is
// proposed, and a network would take most of the time.
type oneScene struct{}

func (oneScene) Extract(_ context.Context, request *wire.Request) (*wire.Result, error) {
	return &wire.Result{Vector: slices.Repeat([]float32{1}, request.Spec.Len())}, nil
}
