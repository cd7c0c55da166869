package extract

import (
	"context"
	"errors"
	"sync/atomic"

	"egolens/server/internal/inference"
	"egolens/shared/feature"
	"egolens/shared/wire"
)

// network is a backbone that is loading or loaded.
type network struct {
	loaded chan struct{} // closes once Network or err is set
	*inference.Network
	err error

	still atomic.Pointer[[]float32] // what it gives for a white picture, once known
}

// Load implements Backend.
func (l *Local) Load(ctx context.Context, spec feature.Spec) error {
	_, err := l.network(ctx, spec)
	return err
}

// network returns the network for a spec, loading it once for all callers.
func (l *Local) network(ctx context.Context, spec feature.Spec) (*network, error) {
	spec = spec.Appearance() // one network serves every stream
	l.mu.Lock()
	net := l.networks[spec]
	if net == nil {
		net = &network{loaded: make(chan struct{})}
		l.networks[spec] = net
		l.loads.Go(func() { l.load(spec, net) })
	}
	l.mu.Unlock()
	select {
	case <-net.loaded:
		return net, net.err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (l *Local) load(spec feature.Spec, net *network) {
	defer close(net.loaded)
	net.Network, net.err = inference.Open(l.life, spec, l.options)
	l.Notify("")

	l.mu.Lock()
	defer l.mu.Unlock()
	if net.err != nil {
		delete(l.networks, spec) // the next request tries again
		return
	}
	l.batch = max(l.batch, net.Batch())
	l.update(func(status *wire.Status) { status.Devices[spec.Backbone] = net.Device() })
	l.log.Info("network ready", "backbone", spec.Backbone, "device", net.Device())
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
