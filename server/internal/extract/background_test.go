package extract

import (
	"context"
	"slices"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"

	"egolens/shared/wire"
)

// counted counts the answers that an extractor gives.
type counted struct {
	Extractor
	done atomic.Int32
}

func (c *counted) Extract(ctx context.Context, request *wire.Request) (*wire.Result, error) {
	result, err := c.Extractor.Extract(ctx, request)
	if err == nil {
		c.done.Add(1)
	}
	return result, err
}

// perSecond returns the rate of answers over the next minute.
func (c *counted) perSecond() float64 {
	before := c.done.Load()
	time.Sleep(time.Minute)
	return float64(c.done.Load()-before) / 60
}

func TestBackgroundWorkYieldsButNeverStarves(t *testing.T) {
	for _, isLive := range []bool{false, true} {
		synctest.Test(t, func(t *testing.T) {
			backend := &partialBackend{steadyBackend: steadyBackend{busy: make(chan struct{}, 1)}}
			shared := Share(backend)
			indexing := &counted{Extractor: InBackground(shared)}
			defer flood(t, indexing, false)()
			require.InEpsilon(t, 100, indexing.perSecond(), 0.01, "alone, it has the whole backend")

			other := &counted{Extractor: shared.Join()}
			stop := flood(t, other, isLive)
			rate := indexing.perSecond()
			require.Greater(t, rate, 1.0)
			require.LessOrEqual(t, rate, 100*backgroundShare)
			require.Greater(t, other.perSecond(), 90.0)

			stop()
			require.InEpsilon(t, 100, indexing.perSecond(), 0.03)
		})
	}
}

func TestACameraHardlyNoticesBackgroundWork(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		shared := shareSteadyBackend()
		defer flood(t, InBackground(shared), false)()
		delays := watch(t.Context(), shared, 4, 20*time.Second)
		require.InDelta(t, 40, len(delays), 1)
		require.LessOrEqual(t, slices.Max(delays), 2*serviceTime)
	})
}

// stuckBackend never answers a background request.
type stuckBackend struct{ steadyBackend }

func (b *stuckBackend) Extract(ctx context.Context, request *wire.Request) (*wire.Result, error) {
	if request.Background {
		<-ctx.Done()
		return nil, ctx.Err()
	}
	return b.steadyBackend.Extract(ctx, request)
}

func TestAStuckBackgroundRequestStopsNoCamera(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		shared := Share(&stuckBackend{steadyBackend{busy: make(chan struct{}, 1)}})
		defer flood(t, InBackground(shared), false)()
		require.InDelta(t, 120, len(watch(t.Context(), shared, 4, time.Minute)), 5)
	})
}

func TestAPhraseComesBeforeAnImport(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		shared := shareSteadyBackend()
		defer flood(t, shared, false)()
		time.Sleep(time.Second)
		asked := time.Now()
		_, err := Phrases(t.Context(), shared, []string{"washing up"})
		require.NoError(t, err)
		require.LessOrEqual(t, time.Since(asked), time.Duration(shared.Width()+1)*serviceTime)
	})
}
