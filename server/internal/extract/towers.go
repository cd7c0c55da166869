package extract

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"egolens/server/internal/network/backbone"
	"egolens/shared/feature"
	"egolens/shared/wire"
)

// TowerPolicy says when a Shared extractor gets the weights of feature.Towers.
type TowerPolicy int

// The policies.
const (
	AsNeeded  TowerPolicy = iota // a request that needs a tower waits for its download
	OnRequest                    // such a request fails until StartDownload has brought the tower
	Never                        // such a request fails, even if the weights are there
)

var errWordsOff = errors.New("this egolens was started with --no-words; start it without that to use SigLIP 2")

// PhraseSpec stands for phrases wherever work is known by its spec, as in Load. No request may have it.
var PhraseSpec = feature.Spec{Backbone: backbone.Text.Backbone, Layer: backbone.Text.Layer}

// workOf returns the spec of the networks that a request runs on.
func workOf(request *wire.Request) feature.Spec {
	if request.Phrase != "" {
		return PhraseSpec
	}
	return request.Spec
}

// towerOf returns the tower that a spec runs on, or "".
func towerOf(spec feature.Spec) feature.Tower {
	switch {
	case spec == PhraseSpec:
		return feature.TextTower
	case spec.NeedsPictureTower():
		return feature.PictureTower
	}
	return ""
}

// Status implements Backend.
func (s *Shared) Status() (wire.Status, <-chan struct{}) {
	status, changed := s.Backend.Status()
	if s.Towers == Never {
		status.Downloads = map[feature.Tower]wire.Download{}
		for _, tower := range feature.Towers {
			status.Downloads[tower] = wire.Download{State: wire.Off}
		}
	}
	return status, changed
}

// Load implements Backend, as far as the policy on towers allows.
func (s *Shared) Load(ctx context.Context, spec feature.Spec) error {
	tower := towerOf(spec)
	status, _ := s.Status()
	switch {
	case tower == "":
	case s.Towers == Never:
		return &wire.Failure{Missing: tower, Reason: errWordsOff.Error()}
	case s.Towers == OnRequest && !status.Has(tower):
		return &wire.Failure{Missing: tower, Reason: fmt.Sprintf(
			"the weights of %s are not here yet; agree to their download on the page, or run egolens models fetch %[1]s", tower)}
	}
	err := s.Backend.Load(ctx, spec)
	if s.Towers == AsNeeded && status.Has(tower) && wire.MissingTower(err) != "" { // it was damaged, and has been removed
		err = s.Backend.Load(ctx, spec)
	}
	return err
}

// downloads holds those that StartDownload has begun. Its zero value is ready.
type downloads struct {
	mu     sync.Mutex
	latest map[feature.Tower]startedDownload
}

type startedDownload struct {
	cancel context.CancelFunc
	ended  chan struct{}
}

// StartDownload begins to fetch a tower, unless that is under way, and returns once the status
// shows it. The download belongs to no caller: it goes on until CancelDownload or Close.
func (s *Shared) StartDownload(ctx context.Context, tower feature.Tower) error {
	if s.Towers == Never {
		return errWordsOff
	}
	for ended := s.downloads.start(s.Backend, tower); ; {
		status, changed := s.Status()
		if status.Downloads[tower].State == wire.Downloading || status.Has(tower) {
			return nil
		}
		select {
		case <-changed:
		case <-ended:
			return nil
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (d *downloads) start(backend Backend, tower feature.Tower) (ended <-chan struct{}) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if before, ok := d.latest[tower]; ok {
		select {
		case <-before.ended:
		default:
			return before.ended
		}
	}
	ctx, cancel := context.WithCancel(context.Background())
	started := startedDownload{cancel, make(chan struct{})}
	if d.latest == nil {
		d.latest = map[feature.Tower]startedDownload{}
	}
	d.latest[tower] = started
	go func() {
		defer close(started.ended)
		defer cancel()
		_ = backend.Fetch(ctx, tower) // the status has its error
	}()
	return started.ended
}

// CancelDownload stops what StartDownload began. The next start resumes it.
func (s *Shared) CancelDownload(tower feature.Tower) {
	s.downloads.mu.Lock()
	defer s.downloads.mu.Unlock()
	if started, ok := s.downloads.latest[tower]; ok {
		started.cancel()
		<-started.ended
	}
}

// Close stops the downloads and closes the backend.
func (s *Shared) Close() error {
	for _, tower := range feature.Towers {
		s.CancelDownload(tower)
	}
	return s.Backend.Close()
}
