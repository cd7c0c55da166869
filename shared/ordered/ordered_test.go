package ordered_test

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/shared/ordered"
)

func TestMapKeepsTheOrderAndTheBound(t *testing.T) {
	errOdd := errors.New("odd")
	second := make(chan struct{})
	var started atomic.Int64
	work := func(_ context.Context, job int) (int, error) {
		started.Add(1)
		switch job {
		case 0:
			<-second // so the first job ends after the second
		case 1:
			close(second)
			return job, errOdd
		}
		return job, nil
	}
	var results []int
	for result, err := range ordered.Slice(t.Context(), []int{0, 1, 2, 3, 4, 5}, 2, work) {
		require.Equal(t, result == 1, errors.Is(err, errOdd))
		require.LessOrEqual(t, started.Load(), int64(len(results)+2))
		results = append(results, result)
	}
	require.Equal(t, []int{0, 1, 2, 3, 4, 5}, results)
}

func TestLeavingMapStopsItsWork(t *testing.T) {
	var running atomic.Int64
	for _, err := range ordered.Slice(t.Context(), []int{0, 1, 2, 3}, 3, func(ctx context.Context, job int) (int, error) {
		running.Add(1)
		defer running.Add(-1)
		if job > 0 {
			<-ctx.Done()
		}
		return job, nil
	}) {
		require.NoError(t, err)
		break
	}
	require.Zero(t, running.Load())
}

func TestMapPassesOnAJobsErrorInItsPlace(t *testing.T) {
	errUnread := errors.New("unread")
	jobs := func(yield func(int, error) bool) { _ = yield(1, nil) && yield(2, errUnread) && yield(3, nil) }
	var got []any
	for result, err := range ordered.Map(t.Context(), jobs, 1, func(_ context.Context, job int) (int, error) { return 10 * job, nil }) {
		got = append(got, result, err)
	}
	require.Equal(t, []any{10, nil, 0, errUnread, 30, nil}, got)
}

func TestCancelledMapDoesNotPassForAWholeOne(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var last error
	for _, last = range ordered.Slice(ctx, make([]int, 100), 2, func(context.Context, int) (int, error) { return 0, nil }) {
		cancel()
	}
	require.ErrorIs(t, last, context.Canceled)
}
