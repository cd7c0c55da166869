package extract

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"egolens/server/internal/network/backbone"
	"egolens/server/internal/network/inference"
	"egolens/shared/feature"
	"egolens/shared/wire"
)

// idleLife is how long a network stays loaded after its last use.
const idleLife = 5 * time.Minute

// loadedNetwork is a network that is loaded, or is being loaded.
type loadedNetwork struct {
	ready chan struct{} // closes once Runner or err is set
	*inference.Runner
	err error

	white atomic.Pointer[[]float32] // its vector of a white picture, once that is known

	// These are guarded by Local.mu. Loading counts as a use.
	users    int
	lastUsed time.Time
}

// Load implements Backend.
func (l *Local) Load(ctx context.Context, spec feature.Spec) error {
	if tower := towerOf(spec); tower != "" {
		if err := l.Fetch(ctx, tower); err != nil {
			return err
		}
	}
	for _, stream := range spec.Streams.List() {
		net, err := l.network(ctx, spec.Network(stream))
		if err != nil {
			return err
		}
		l.release(net)
	}
	return nil
}

// network returns a network, loading it once for all callers. Each must release it, unless it gets an error.
func (l *Local) network(ctx context.Context, network feature.Network) (*loadedNetwork, error) {
	l.mu.Lock()
	net := l.networks[network]
	if net == nil {
		net = &loadedNetwork{ready: make(chan struct{}), users: 1}
		l.networks[network] = net
		l.tasks.Go(func() { l.load(network, net) })
	}
	net.users++
	l.mu.Unlock()
	select {
	case <-net.ready:
		return net, net.err
	case <-ctx.Done():
		l.release(net)
		return nil, ctx.Err()
	}
}

func (l *Local) release(net *loadedNetwork) {
	l.mu.Lock()
	defer l.mu.Unlock()
	net.users--
	net.lastUsed = time.Now()
}

func (l *Local) load(network feature.Network, net *loadedNetwork) {
	defer close(net.ready)
	defer l.release(net)
	net.Runner, net.err = l.open(network)
	l.Notify("")

	l.mu.Lock()
	defer l.mu.Unlock()
	if net.err != nil {
		delete(l.networks, network) // the next request tries again
		return
	}
	l.batch = max(l.batch, net.Batch())
	l.update(func(status *wire.Status) { status.Devices[network.Backbone] = net.Device() })
	l.log.Info("network ready", "backbone", network.Backbone, "device", net.Device())
}

// open loads a network. A tower that turns out to be damaged is removed, so that it can be fetched again.
func (l *Local) open(network feature.Network) (*inference.Runner, error) {
	tower := towerOf(feature.Spec{Backbone: network.Backbone, Layer: network.Layer})
	if tower == "" {
		return inference.Open(l.life, network, l.options)
	}
	l.opening.Lock()
	defer l.opening.Unlock()
	runner, err := inference.Open(l.life, network, l.options)
	if backbone.Unusable(err) {
		err = errors.Join(err, l.options.Weights.RemoveDamaged(string(tower), feature.Embedding))
		l.glance(tower)
		if status, _ := l.Status(); !status.Has(tower) {
			return nil, &wire.Failure{Missing: tower, Reason: fmt.Sprintf("the weights of %s were damaged or deleted; download them again", tower)}
		}
	}
	return runner, err
}

// freeIdle frees the networks that have gone unused for idleLife.
func (l *Local) freeIdle(now time.Time) error {
	return l.closeNetworks(func(net *loadedNetwork) bool { return net.users == 0 && now.Sub(net.lastUsed) > idleLife })
}

// closeNetworks frees the networks that pick chooses.
func (l *Local) closeNetworks(pick func(*loadedNetwork) bool) error {
	var picked []*loadedNetwork
	l.mu.Lock()
	for network, net := range l.networks {
		if pick(net) {
			picked = append(picked, net)
			delete(l.networks, network)
		}
	}
	l.mu.Unlock()
	var errs []error
	for _, net := range picked {
		errs = append(errs, net.Close())
	}
	return errors.Join(errs...)
}
