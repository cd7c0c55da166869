package extract

import (
	"maps"
	"reflect"
	"sync"

	"egolens/shared/feature"
	"egolens/shared/wire"
)

// statusBoard holds a status that many may watch. Its zero value is ready.
type statusBoard struct {
	mu      sync.Mutex
	status  wire.Status
	changed chan struct{}
}

// Status returns the status, and a channel that closes when it next changes.
func (b *statusBoard) Status() (wire.Status, <-chan struct{}) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.changed == nil {
		b.changed = make(chan struct{})
	}
	return b.status, b.changed
}

func (b *statusBoard) setDownload(tower feature.Tower, d wire.Download) {
	b.update(func(status *wire.Status) { status.Downloads[tower] = d })
}

func (b *statusBoard) update(change func(*wire.Status)) {
	b.mu.Lock()
	defer b.mu.Unlock()
	before := b.status
	b.status.Devices = map[string]string{} // watchers may still be reading the old maps
	maps.Copy(b.status.Devices, before.Devices)
	b.status.Downloads = map[feature.Tower]wire.Download{}
	maps.Copy(b.status.Downloads, before.Downloads)
	change(&b.status)
	if b.changed != nil && !reflect.DeepEqual(b.status, before) {
		close(b.changed)
		b.changed = nil
	}
}
