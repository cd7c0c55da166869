package extract

import (
	"context"
	"fmt"
	"sync"

	"egolens/server/internal/wsconn"
	"egolens/shared/feature"
	"egolens/shared/link"
	"egolens/shared/wire"
)

// A replica downloads a tower when a request first needs it. So a Remote counts a tower
// as ready from the moment that any replica has it: someone has then agreed to its download.

// Fetch implements Backend. It has one replica download the tower.
func (r *Remote) Fetch(ctx context.Context, tower feature.Tower) error {
	r.changeDownload(tower, func(d *wire.Download) { d.State, d.Problem = wire.Downloading, "" })
	err := r.probe(ctx, tower)
	r.changeDownload(tower, func(d *wire.Download) {
		switch {
		case err == nil:
			d.State, d.Done = wire.Ready, d.Total
		case ctx.Err() != nil:
			d.State = wire.Absent
		default:
			d.State, d.Problem = wire.Failed, err.Error()
		}
	})
	return err
}

// probe sends a request that needs a tower. It has a connection of its own, because the
// statuses on that one tell of this download, and because closing it is how to cancel.
func (r *Remote) probe(ctx context.Context, tower feature.Tower) error {
	conn, err := r.connect(ctx)
	if err != nil {
		return err
	}
	var serving sync.WaitGroup
	defer serving.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	own := link.New()
	serving.Go(func() {
		_ = own.Serve(ctx, wsconn.New(conn, wire.MaxMessage, wire.Silence), 0, func(status wire.Status, _ *link.Slowness) { // Once reports its end
			theirs := status.Downloads[tower]
			r.changeDownload(tower, func(d *wire.Download) { d.Done, d.Total = theirs.Done, theirs.Total })
		})
	})
	request := wire.Request{Spec: feature.Words, Phrase: "hello"}
	if tower == feature.PictureTower {
		request = wire.Request{Spec: feature.Words, Raw: true, First: make([]byte, feature.PictureLen(feature.Words.FrameSide()))}
	}
	if _, err = own.Once(ctx, request, patience); link.Dropped(err) {
		return fmt.Errorf("the connection to the extractor at %s broke; try again to resume", r.address.Host)
	}
	return err
}

// changeDownload changes the description of a tower that is not ready yet.
func (r *Remote) changeDownload(tower feature.Tower, change func(*wire.Download)) {
	r.update(func(status *wire.Status) {
		if d := status.Downloads[tower]; d.State != wire.Ready {
			change(&d)
			status.Downloads[tower] = d
		}
	})
}

// hear takes in the status of one replica.
func (r *Remote) hear(status wire.Status) {
	r.update(func(own *wire.Status) {
		own.Credits, own.Devices, own.Notice = status.Credits, status.Devices, status.Notice
	})
	for tower, theirs := range status.Downloads {
		r.changeDownload(tower, func(d *wire.Download) {
			if theirs.State == wire.Ready {
				*d = theirs
			} else if d.State == "" {
				*d = wire.Download{State: wire.Absent, Done: theirs.Done, Total: theirs.Total}
			}
		})
	}
}
