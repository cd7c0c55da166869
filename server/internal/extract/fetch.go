package extract

import (
	"context"
	"fmt"

	"egolens/server/internal/network/backbone"
	"egolens/shared/feature"
	"egolens/shared/wire"
)

// progressStep is the bytes between two reports of a download, each of which goes to every client.
const progressStep = 2e6

// Fetch implements Backend. Callers take turns, so a download goes on for as long as one of them waits.
func (l *Local) Fetch(ctx context.Context, tower feature.Tower) error {
	if status, _ := l.Status(); status.Has(tower) {
		return nil
	}
	select {
	case l.fetching[tower] <- struct{}{}:
		defer func() { <-l.fetching[tower] }()
	case <-ctx.Done():
		return ctx.Err()
	}
	if d := l.onDisk(tower); d.State == wire.Ready {
		l.setDownload(tower, d)
		return nil
	}
	err := l.download(ctx, tower)
	after := l.onDisk(tower)
	if err != nil && ctx.Err() == nil {
		after.State, after.Problem = wire.Failed, err.Error()
		err = &wire.Failure{Reason: err.Error(), Missing: tower}
	}
	l.setDownload(tower, after)
	return err
}

func (l *Local) download(ctx context.Context, tower feature.Tower) error {
	weights, shown := l.options.Weights, l.onDisk(tower)
	if weights.Dir != "" {
		return fmt.Errorf("the weights of %s are not in %s, and --weights downloads nothing; run %s", tower, weights.Dir, weights.FetchCommand(string(tower), feature.Embedding))
	}
	shown.State = wire.Downloading
	l.setDownload(tower, shown)
	weights.Progress = func(name string, done, total int64) {
		if done/progressStep != shown.Done/progressStep {
			shown.Done = done
			l.setDownload(tower, shown)
		}
		if progress := l.options.Weights.Progress; progress != nil {
			progress(name, done, total)
		}
	}
	return weights.Fetch(ctx, string(tower), feature.Embedding)
}

// onDisk describes a tower's files, without reading them.
func (l *Local) onDisk(tower feature.Tower) wire.Download {
	done, whole := l.options.Weights.Glance(string(tower), feature.Embedding)
	d := wire.Download{State: wire.Absent, Done: done, Total: backbone.SourceOf(string(tower)).Size(feature.Embedding)}
	if whole {
		d.State = wire.Ready
	}
	return d
}

// glance notices weights that another process has fetched, or that someone has deleted.
func (l *Local) glance(tower feature.Tower) {
	l.update(func(status *wire.Status) {
		was, now := status.Downloads[tower].State, l.onDisk(tower)
		if was != wire.Downloading && (was != wire.Failed || now.State == wire.Ready) {
			status.Downloads[tower] = now
		}
	})
}
