package extract

import (
	"context"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"

	"egolens/shared/feature"
	"egolens/shared/wire"
)

// These tests run on synctest's clock, so their times are exact on any machine.

var photoSpec = feature.Spec{Backbone: "mobilenetv3", Layer: feature.Mean, Streams: feature.Appearance}

const serviceTime = 10 * time.Millisecond

// steadyBackend makes 100 vectors a second, one at a time.
type steadyBackend struct {
	statusBoard
	busy chan struct{}
}

func shareSteadyBackend() *Shared { return Share(&steadyBackend{busy: make(chan struct{}, 1)}) }

func (b *steadyBackend) Extract(context.Context, *wire.Request) (*wire.Result, error) {
	b.busy <- struct{}{}
	time.Sleep(serviceTime)
	<-b.busy
	return new(wire.Result), nil
}

func (*steadyBackend) Load(context.Context, feature.Spec) error   { return nil }
func (*steadyBackend) Fetch(context.Context, feature.Tower) error { return nil }
func (*steadyBackend) Width() int                                 { return 3 }
func (*steadyBackend) Close() error                               { return nil }

// watch plays a page that would like a rate and heeds the one it is told. It
// returns the delays of the samples it took in the last half of its time.
func watch(ctx context.Context, shared *Shared, wanted float64, length time.Duration) (delays []time.Duration) {
	client := shared.Join()
	defer client.Leave()
	for began := time.Now(); time.Since(began) < length; {
		sent := time.Now()
		result, err := client.Extract(ctx, &wire.Request{Spec: photoSpec, Live: true})
		if err != nil {
			return nil
		}
		if sent.Sub(began) > length/2 {
			delays = append(delays, time.Since(sent))
		}
		time.Sleep(time.Until(sent.Add(time.Duration(float64(time.Second) / min(wanted, result.Rate)))))
	}
	return delays
}

// audience runs many pages at once, which join at random within a few seconds.
func audience(ctx context.Context, shared *Shared, size int, wanted float64, length time.Duration) [][]time.Duration {
	delays := make([][]time.Duration, size)
	random := rand.New(rand.NewPCG(1, 2))
	var group sync.WaitGroup
	for i := range size {
		late := time.Duration(random.Int64N(int64(3 * time.Second)))
		group.Go(func() {
			time.Sleep(late)
			delays[i] = watch(ctx, shared, wanted, length)
		})
	}
	group.Wait()
	return delays
}

// flood keeps many requests of one client waiting, until the returned function is called.
func flood(t *testing.T, client Extractor, isLive bool) (stop func()) {
	ctx, cancel := context.WithCancel(t.Context())
	var group sync.WaitGroup
	for range 50 {
		group.Go(func() {
			for ctx.Err() == nil {
				_, _ = client.Extract(ctx, &wire.Request{Spec: photoSpec, Live: isLive})
			}
		})
	}
	return func() { cancel(); group.Wait() }
}

func TestLiveComesBeforeAnImport(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		shared := shareSteadyBackend()
		defer flood(t, shared, false)()
		delays := watch(t.Context(), shared, 4, 10*time.Second)
		require.InDelta(t, 20, len(delays), 1)
		require.LessOrEqual(t, slices.Max(delays), time.Duration(shared.Width()+1)*serviceTime)
	})
}

// partialBackend is as steady, but like Local it serves bulk requests only while it has no live one.
type partialBackend struct {
	steadyBackend
	lives atomic.Int32
	done  [classes]atomic.Int32
}

func (b *partialBackend) Extract(ctx context.Context, request *wire.Request) (*wire.Result, error) {
	if request.Live {
		b.lives.Add(1)
		defer time.AfterFunc(time.Millisecond, func() { b.lives.Add(-1) })
	}
	for !request.Live && b.lives.Load() > 0 {
		time.Sleep(time.Millisecond)
	}
	defer b.done[classOf(request)].Add(1)
	return b.steadyBackend.Extract(ctx, request)
}

func TestBulkWorkGetsAThirdBesideAFloodOfLiveRequests(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		backend := &partialBackend{steadyBackend: steadyBackend{busy: make(chan struct{}, 1)}}
		shared := Share(backend)
		defer flood(t, shared.Join(), true)()
		time.Sleep(time.Second)
		defer flood(t, shared, false)()
		before := backend.done[live].Load()
		time.Sleep(time.Minute)
		require.InEpsilon(t, 2000, backend.done[bulk].Load(), 0.1)
		require.InEpsilon(t, 4000, backend.done[live].Load()-before, 0.1)
	})
}

func TestAFloodTakesNobodysShare(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		shared := shareSteadyBackend()
		defer flood(t, shared.Join(), true)()
		for _, delays := range audience(t.Context(), shared, 30, 2, 20*time.Second) {
			require.InDelta(t, 20, len(delays), 1)
			require.Less(t, slices.Max(delays), 15*serviceTime)
		}
	})
}

func TestOverloadLowersRatesAndNotTheDelay(t *testing.T) {
	for _, size := range []int{60, 300} {
		synctest.Test(t, func(t *testing.T) {
			const length = 2 * time.Minute
			all := audience(t.Context(), shareSteadyBackend(), size, 4, length)
			fair := headroom * 100 / float64(size) * (length / 2).Seconds()
			for _, delays := range all {
				require.InEpsilon(t, fair, len(delays), 0.15)
			}
			delays := slices.Sorted(slices.Values(slices.Concat(all...)))
			require.Less(t, delays[len(delays)*95/100], 15*serviceTime, "with %d clients", size)
		})
	}
}

func TestAbandonedRequestsLeaveNoTrace(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		shared := shareSteadyBackend()
		stop := flood(t, shared, false)
		time.Sleep(time.Second)
		stop()
		require.Empty(t, shared.waiting)
		require.Zero(t, shared.running)
		require.Zero(t, shared.asked)
	})
}
