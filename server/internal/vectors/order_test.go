package vectors_test

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/server/internal/vectors"
)

func TestInOrderKeepsTheOrderAndTheBound(t *testing.T) {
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
	for result, err := range vectors.InOrder(t.Context(), []int{0, 1, 2, 3, 4, 5}, 2, work) {
		require.Equal(t, result == 1, errors.Is(err, errOdd))
		require.LessOrEqual(t, started.Load(), int64(len(results)+2))
		results = append(results, result)
	}
	require.Equal(t, []int{0, 1, 2, 3, 4, 5}, results)
}

func TestLeavingInOrderStopsItsWork(t *testing.T) {
	var running atomic.Int64
	for _, err := range vectors.InOrder(t.Context(), []int{0, 1, 2, 3}, 3, func(ctx context.Context, job int) (int, error) {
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
