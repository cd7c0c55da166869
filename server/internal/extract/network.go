package extract

import (
	"context"
	"errors"
	"sync/atomic"

	"egolens/server/internal/network/inference"
	"egolens/shared/feature"
	"egolens/shared/wire"
)

// loadedNetwork is a network that is loaded, or is being loaded.
type loadedNetwork struct {
	ready chan struct{} // closes once Runner or err is set
	*inference.Runner
	err error

	white atomic.Pointer[[]float32] // its vector of a white picture, once that is known
}

// Load implements Backend.
func (l *Local) Load(ctx context.Context, spec feature.Spec) error {
	for _, stream := range spec.Streams.List() {
		if _, err := l.network(ctx, spec.Network(stream)); err != nil {
			return err
		}
	}
	return nil
}

// network returns a network, loading it once for all callers.
func (l *Local) network(ctx context.Context, network feature.Network) (*loadedNetwork, error) {
	l.mu.Lock()
	net := l.networks[network]
	if net == nil {
		net = &loadedNetwork{ready: make(chan struct{})}
		l.networks[network] = net
		l.loads.Go(func() { l.load(network, net) })
	}
	l.mu.Unlock()
	select {
	case <-net.ready:
		return net, net.err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (l *Local) load(network feature.Network, net *loadedNetwork) {
	defer close(net.ready)
	net.Runner, net.err = inference.Open(l.life, network, l.options)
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

func (l *Local) closeNetworks() error {
	l.mu.Lock()
	defer l.mu.Unlock()
	var errs []error
	for _, net := range l.networks {
		errs = append(errs, net.Close())
	}
	clear(l.networks)
	return errors.Join(errs...)
}
