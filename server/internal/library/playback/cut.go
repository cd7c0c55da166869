package playback

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"path"
	"strings"

	"egolens/server/internal/library/disk"
	"egolens/server/internal/library/store"
	"egolens/server/internal/media"
	"egolens/shared/diary"
	"egolens/shared/timeline"
)

// Widen returns the time that leaves one of the Library's videos when a span of
// it is deleted: a copy can be cut only at key frames. An archive's file is
// never cut. One that cannot be read is not widened, so that it can still be deleted.
func (p *Player) Widen(ctx context.Context, file store.File, holes diary.Track[int64], span diary.Span) (diary.Span, error) {
	span = span.Intersect(file.Span)
	v := video{file, holes.Within(file.Span)}
	if file.InPlace() || v.isDeleted(diary.Span{Start: file.Start, End: span.Start}) && v.isDeleted(diary.Span{Start: span.End, End: file.End}) {
		return span, nil
	}
	asked := v.toCut(span)
	widened, err := media.Widen(ctx, p.files.Path(file.Path), asked)
	if err != nil {
		return span, ctx.Err()
	}
	if widened.Start < asked.Start {
		span.Start = file.Time(widened.Start)
	}
	span.End = max(span.End, file.Time(min(widened.End, file.Seconds(file.Span).End)))
	return span, nil
}

// isDeleted reports whether all of a span has been deleted.
func (v video) isDeleted(span diary.Span) bool { return v.holes.Within(span).Len() == span.Len() }

// toCut returns a span as the seconds to cut. One that holds the first remaining
// frame begins at 0, where an earlier cut has that frame show. One that holds the
// last frame has no end, since sound and telemetry may go on.
func (v video) toCut(span diary.Span) timeline.Span {
	seconds := v.Seconds(span)
	if v.isDeleted(diary.Span{Start: v.Start, End: span.Start}) {
		seconds.Start = 0
	}
	if span.End >= v.End {
		seconds.End = math.Inf(1)
	}
	return seconds
}

// CutHoles takes deleted time out of the Library's copies of videos. Owner 0
// stands for every account. An archive's files are never changed.
func (p *Player) CutHoles(ctx context.Context, owner int64) error {
	ids, err := store.Read(ctx, p.db, func(tx store.Tx) ([]int64, error) { return store.UncutVideos(tx, owner) })
	for _, id := range ids {
		if failure := p.cut(ctx, id); !errors.Is(failure, store.ErrNoRow) {
			err = errors.Join(err, failure)
		}
	}
	return err
}

func (p *Player) cut(ctx context.Context, id int64) error {
	unlock, err := p.files.Lock(ctx, lockName(id))
	if err != nil {
		return err
	}
	defer unlock()
	v, err := p.find(ctx, id)
	if err != nil || v.version() == v.LastCutHole {
		return err
	}
	name, hash, err := p.storeCut(ctx, v)
	if err != nil {
		return err
	}
	err = p.db.Write(ctx, func(tx store.Tx) error { return v.SaveCut(tx, name, hash, v.version()) })
	if errors.Is(err, store.ErrNoRow) { // deleted or replaced meanwhile
		return p.files.Remove(path.Dir(name))
	}
	return cmp.Or(err, store.EmptyTrash(ctx, p.db, p.files))
}

// storeCut stores the video without the holes that it still shows. The new copy
// keeps the old one's name, which tells its time if it has to be imported anew.
func (p *Player) storeCut(ctx context.Context, v video) (name string, hash []byte, err error) {
	// Clear away what a kill left of earlier tries.
	leftovers, _ := os.ReadDir(p.files.Path(v.CutFolder()))
	for _, entry := range leftovers {
		if name := path.Join(v.CutFolder(), entry.Name()); name != v.Path && name != path.Dir(v.Path) {
			err = errors.Join(err, p.files.Remove(name))
		}
	}
	source := p.files.Path(v.Path)
	extension, unreadable := media.CutExtension(source)
	if err := cmp.Or(err, unreadable); err != nil {
		return "", nil, err
	}
	var spans []timeline.Span
	for _, hole := range v.holes {
		if hole.Value > v.LastCutHole {
			spans = append(spans, v.toCut(hole.Span))
		}
	}
	name = fmt.Sprintf("%s/cut-%d/%s%s", v.CutFolder(), v.version(), strings.TrimSuffix(path.Base(v.Path), path.Ext(v.Path)), extension)
	err = p.files.Make(name, func(file *os.File) error {
		if err := media.Cut(ctx, source, file, spans); err != nil {
			return err
		}
		// The copy that this one replaces may be the only other.
		if _, err := media.TimingOf(file.Name()); err != nil {
			return fmt.Errorf("%s could not be cut, and is kept as it was: %w", v.Name, err)
		}
		hash, err = disk.HashFile(ctx, file.Name())
		return err
	})
	return name, hash, cmp.Or(err, p.files.Sync(path.Dir(name)))
}
