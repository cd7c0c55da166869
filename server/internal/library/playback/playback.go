// Package playback makes videos fit to show: converted where browsers cannot
// play them, and without what was deleted or is not the viewer's to see. It
// also cuts what was deleted out of the Library's copies.
package playback

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"slices"
	"sync"

	"egolens/server/internal/library/disk"
	"egolens/server/internal/library/fault"
	"egolens/server/internal/library/store"
	"egolens/server/internal/media"
	"egolens/shared/diary"
	"egolens/shared/timeline"
)

// Player makes a Library's videos fit to show.
type Player struct {
	db    *store.DB
	files disk.Folder
	// life is the context of conversions, and ends with Close.
	life       context.Context
	end        context.CancelFunc
	converting sync.WaitGroup
	// saving has a place for each video that may be saved at once.
	saving chan struct{}
}

// New returns a player, which must be closed.
func New(db *store.DB, files disk.Folder) *Player {
	life, end := context.WithCancel(context.Background())
	return &Player{db: db, files: files, life: life, end: end, saving: make(chan struct{}, savedAtOnce)}
}

// Close stops the conversions under way.
func (p *Player) Close() {
	p.end()
	p.converting.Wait()
}

// video is a file and the time that has been deleted from it.
type video struct {
	store.File
	holes diary.Track[int64]
}

// version changes whenever more of the video is deleted.
func (v video) version() int64 {
	version := v.LastCutHole
	for _, hole := range v.holes {
		version = max(version, hole.Value)
	}
	return version
}

// Audience says who watches a video. The zero value is its owner.
type Audience struct {
	// Guest rules out the original, whose metadata and other tracks can hold places and names.
	Guest bool
	// Withheld is the seconds of the video that a guest may not see.
	Withheld []timeline.Span
	// Obscured has the picture blurred and the sound left out. It implies Guest.
	Obscured bool
}

// folder is where a video's conversion for this audience is kept.
func (a Audience) folder(v video) string {
	hash := sha256.Sum256(fmt.Append(nil, a))
	return fmt.Sprintf("%s/%x", v.PlayableFolder(), hash[:8])
}

// Open opens a video in a form that browsers play. A conversion is made once,
// and kept. It goes on if ctx ends, since a long one outlasts a browser's patience.
func (p *Player) Open(ctx context.Context, id int64, audience Audience) (*os.File, error) {
	unlock, err := p.files.Lock(ctx, lockName(id))
	if err != nil {
		return nil, err
	}
	var path string
	done := make(chan error, 1)
	p.converting.Go(func() {
		defer unlock()
		var err error
		path, err = p.playable(p.life, id, audience)
		done <- err
	})
	select {
	case err := <-done:
		if err != nil {
			return nil, err
		}
		return os.Open(path)
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (p *Player) playable(ctx context.Context, id int64, audience Audience) (path string, err error) {
	v, err := p.find(ctx, id)
	if err != nil {
		return "", err
	}
	name := fmt.Sprintf("%s/%d.mp4", audience.folder(v), v.version())
	if _, err := os.Stat(p.files.Path(name)); err == nil {
		return p.files.Path(name), nil
	}
	source, err := v.Locate(p.files)
	if err != nil {
		return "", err
	}
	if len(v.holes) == 0 && !audience.Guest {
		if info, err := media.Probe(ctx, source); err != nil || info.Playable {
			return source, err
		}
	}

	err = errors.Join(p.files.Remove(audience.folder(v)), p.files.CheckSpace(0))
	if err == nil {
		err = p.rewrite(ctx, v, name, audience)
	}
	if now, gone := p.find(ctx, id); gone != nil || now.version() != v.version() {
		return "", cmp.Or(p.files.Remove(v.PlayableFolder()), fault.Unavailable.Errorf("part of this video has just been deleted; play it again"))
	}
	return p.files.Path(name), err
}

func lockName(id int64) string { return fmt.Sprint("video-", id) }

func (p *Player) find(ctx context.Context, id int64) (video, error) {
	return store.Read(ctx, p.db, func(tx store.Tx) (v video, err error) {
		if v.File, err = store.FindFile(tx, id); err == nil {
			v.holes, err = store.Recording{ID: v.Recording}.Holes(tx)
		}
		v.holes = v.holes.Within(v.Span)
		return v, err
	})
}

// rewrite stores the video under a name, as browsers play it and with deleted
// and withheld time blacked out.
func (p *Player) rewrite(ctx context.Context, v video, name string, audience Audience) error {
	source, spans := p.files.Path(v.Path), slices.Clone(audience.Withheld)
	for _, hole := range v.holes {
		spans = append(spans, v.Seconds(hole.Span))
	}
	return p.files.Make(name, func(file *os.File) error {
		if audience.Obscured {
			return media.Obscure(ctx, source, file, v.Seconds(v.Span).End, spans)
		}
		if len(spans) == 0 {
			return media.Transcode(ctx, source, file, media.Compact)
		}
		return media.Redact(ctx, source, file, v.Seconds(v.Span).End, spans)
	})
}
