// Package playback makes videos fit to show: converted where browsers cannot
// play them, and without the time that was deleted from them.
package playback

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path"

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
	DB    *store.DB
	Files vault.Vault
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

// Open opens a video in a form that browsers play. A conversion is made once, and kept.
func (p Player) Open(ctx context.Context, id int64) (*os.File, error) {
	unlock, err := p.Files.Lock(ctx, fmt.Sprint("video-", id))
	if err != nil {
		return nil, err
	}
	defer unlock()
	v, err := p.find(ctx, id)
	if err != nil {
		return nil, err
	}
	playable := fmt.Sprintf("%s/%d.mp4", v.Playables(), v.version())
	if file, err := os.Open(p.Files.Path(playable)); err == nil {
		return file, nil
	}
	source, err := v.Locate(p.Files)
	if err != nil {
		return nil, err
	}
	if info, err := media.Probe(ctx, source); err != nil {
		return nil, err
	} else if info.Playable && len(v.hidden) == 0 {
		return os.Open(source)
	}

	if err := cmp.Or(p.Files.Remove(v.Playables()), p.rewrite(ctx, v, playable)); err != nil {
		return nil, err
	}
	if now, err := p.find(ctx, id); err != nil || now.version() != v.version() {
		return nil, errors.Join(p.Files.Remove(v.Playables()), fault.Unavailable.Errorf("part of this video has just been deleted; play it again"))
	}
	return os.Open(p.Files.Path(playable))
}

// Blank rewrites the Library's copies of videos that still show deleted time.
// Owner 0 stands for every account. An archive's files are never changed.
func (p Player) Blank(ctx context.Context, owner int64) error {
	ids, err := store.View(ctx, p.DB, func(tx store.Tx) ([]int64, error) {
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

func (p Player) blank(ctx context.Context, id int64) error {
	unlock, err := p.Files.Lock(ctx, fmt.Sprint("video-", id))
	if err != nil {
		return err
	}
	defer unlock()
	v, err := p.find(ctx, id)
	if err != nil || len(v.hidden) == 0 {
		return err
	}
	// Clear away what a kill left of earlier tries.
	leftovers, _ := os.ReadDir(p.Files.Path(v.Workshop()))
	for _, entry := range leftovers {
		if name := path.Join(v.Workshop(), entry.Name()); name != v.Path {
			err = errors.Join(err, p.Files.Remove(name))
		}
	}
	blanked := fmt.Sprintf("%s/blanked-%d.mp4", v.Workshop(), v.version())
	if err := cmp.Or(err, p.rewrite(ctx, v, blanked), p.Files.Sync(v.Workshop())); err != nil {
		return err
	}
	err = p.DB.Write(ctx, func(tx store.Tx) error {
		_, err := store.Value[int64](tx, `UPDATE files SET path = ?, blanked = ? WHERE id = ? AND path = ? RETURNING id`, blanked, v.version(), id, v.Path)
		return cmp.Or(err, catalog.Discard(tx, v.Path))
	})
	if errors.Is(err, store.ErrNoRow) { // deleted or replaced meanwhile
		return p.Files.Remove(blanked)
	}
	return cmp.Or(err, catalog.EmptyTrash(ctx, p.DB, p.Files))
}

func (p Player) find(ctx context.Context, id int64) (video, error) {
	return store.View(ctx, p.DB, func(tx store.Tx) (v video, err error) {
		if v.File, err = catalog.FindFile(tx, id); err == nil {
			v.hidden, err = catalog.Recording{ID: v.Recording}.Unblanked(tx, v.File)
		}
		return v, err
	})
}

// rewrite stores the video under a name, as browsers play it and with deleted time blacked out.
func (p Player) rewrite(ctx context.Context, v video, name string) error {
	source := p.Files.Path(v.Path)
	return p.Files.Make(name, func(file *os.File) error {
		if len(v.hidden) == 0 {
			return media.Transcode(ctx, source, file)
		}
		var spans []timeline.Span
		for _, hole := range v.hidden {
			spans = append(spans, v.Seconds(hole.Span))
		}
		return media.Redact(ctx, source, file, spans)
	})
}
