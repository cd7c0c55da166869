// Package playback makes videos fit to show: converted where browsers cannot
// play them, and without what was deleted or is not the viewer's to see.
package playback

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path"
	"slices"
	"sync"

	"egolens/server/internal/library/catalog"
	"egolens/server/internal/library/fault"
	"egolens/server/internal/library/store"
	"egolens/server/internal/library/vault"
	"egolens/server/internal/media"
	"egolens/shared/diary"
	"egolens/shared/timeline"
)

// Player makes a Library's videos fit to show.
type Player struct {
	db    *store.DB
	files vault.Vault
	// Conversions last as long as life.
	life       context.Context
	end        context.CancelFunc
	converting sync.WaitGroup
}

// New returns a player, which must be closed.
func New(db *store.DB, files vault.Vault) *Player {
	life, end := context.WithCancel(context.Background())
	return &Player{db: db, files: files, life: life, end: end}
}

// Close stops the conversions under way.
func (p *Player) Close() {
	p.end()
	p.converting.Wait()
}

// video is a file and the deleted time that it still shows.
type video struct {
	catalog.File
	hidden diary.Track[int64]
}

// version changes whenever more of the video is deleted.
func (v video) version() int64 {
	version := v.Blanked
	for _, hole := range v.hidden {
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
}

// folder is where a video's conversion for this audience is kept.
func (a Audience) folder(v video) string {
	hash := sha256.Sum256(fmt.Append(nil, a))
	return fmt.Sprintf("%s/%x", v.Playables(), hash[:8])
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
	if info, err := media.Probe(ctx, source); err != nil || info.Playable && len(v.hidden) == 0 && !audience.Guest {
		return source, err
	}

	err = errors.Join(p.files.Remove(audience.folder(v)), p.files.Room(0))
	if err == nil {
		err = p.rewrite(ctx, v, name, audience.Withheld)
	}
	if now, gone := p.find(ctx, id); gone != nil || now.version() != v.version() {
		return "", cmp.Or(p.files.Remove(v.Playables()), fault.Unavailable.Errorf("part of this video has just been deleted; play it again"))
	}
	return p.files.Path(name), err
}

func lockName(id int64) string { return fmt.Sprint("video-", id) }

// Blank rewrites the Library's copies of videos that still show deleted time.
// Owner 0 stands for every account. An archive's files are never changed.
func (p *Player) Blank(ctx context.Context, owner int64) error {
	ids, err := store.View(ctx, p.db, func(tx store.Tx) ([]int64, error) {
		return store.Column[int64](tx, `SELECT DISTINCT files.id FROM recordings
			CROSS JOIN holes ON holes.recording = recordings.id CROSS JOIN files ON files.recording = recordings.id
			WHERE kind = 'video' AND ?1 IN (0, recordings.owner) AND path NOT LIKE '/%' AND holes.id > blanked
			AND holes.stop > files.start AND holes.start < files.start + duration`, owner)
	})
	for _, id := range ids {
		if failure := p.blank(ctx, id); !errors.Is(failure, store.ErrNoRow) {
			err = errors.Join(err, failure)
		}
	}
	return err
}

func (p *Player) blank(ctx context.Context, id int64) error {
	unlock, err := p.files.Lock(ctx, lockName(id))
	if err != nil {
		return err
	}
	defer unlock()
	v, err := p.find(ctx, id)
	if err != nil || len(v.hidden) == 0 {
		return err
	}
	// Clear away what a kill left of earlier tries.
	leftovers, _ := os.ReadDir(p.files.Path(v.Workshop()))
	for _, entry := range leftovers {
		if name := path.Join(v.Workshop(), entry.Name()); name != v.Path {
			err = errors.Join(err, p.files.Remove(name))
		}
	}
	blanked := fmt.Sprintf("%s/blanked-%d.mp4", v.Workshop(), v.version())
	if err := cmp.Or(err, p.rewrite(ctx, v, blanked, nil), p.files.Sync(v.Workshop())); err != nil {
		return err
	}
	err = p.db.Write(ctx, func(tx store.Tx) error {
		_, err := store.Value[int64](tx, `UPDATE files SET path = ?, blanked = ? WHERE id = ? AND path = ? RETURNING id`, blanked, v.version(), id, v.Path)
		return cmp.Or(err, catalog.Discard(tx, v.Path))
	})
	if errors.Is(err, store.ErrNoRow) { // deleted or replaced meanwhile
		return p.files.Remove(blanked)
	}
	return cmp.Or(err, catalog.EmptyTrash(ctx, p.db, p.files))
}

func (p *Player) find(ctx context.Context, id int64) (video, error) {
	return store.View(ctx, p.db, func(tx store.Tx) (v video, err error) {
		if v.File, err = catalog.FindFile(tx, id); err == nil {
			v.hidden, err = catalog.Recording{ID: v.Recording}.Unblanked(tx, v.File)
		}
		return v, err
	})
}

// rewrite stores the video under a name, as browsers play it and with deleted
// and withheld time blacked out.
func (p *Player) rewrite(ctx context.Context, v video, name string, withheld []timeline.Span) error {
	source, spans := p.files.Path(v.Path), slices.Clone(withheld)
	for _, hole := range v.hidden {
		spans = append(spans, v.Seconds(hole.Span))
	}
	return p.files.Make(name, func(file *os.File) error {
		if len(spans) == 0 {
			return media.Transcode(ctx, source, file, media.Compact)
		}
		return media.Redact(ctx, source, file, spans)
	})
}
