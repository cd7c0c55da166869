package playback

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path"

	"egolens/server/internal/library/disk"
	"egolens/server/internal/library/fault"
	"egolens/server/internal/library/store"
	"egolens/server/internal/media"
	"egolens/shared/diary"
	"egolens/shared/timeline"
)

// savedAtOnce is how many videos are made at once. Others wait.
const savedAtOnce = 2

// Part is a photo, or a stretch of a video that its audience may see.
type Part struct {
	File store.File
	diary.Span
	Audience Audience
}

// Seconds returns a stretch of video as seconds of its file.
func (p Part) Seconds() timeline.Span { return p.File.Seconds(p.Span) }

// Same reports whether two parts show the same footage.
func (p Part) Same(other Part) bool {
	return p.File.ID == other.File.ID && p.Span == other.Span && p.Audience.Obscured == other.Audience.Obscured
}

// Save joins some parts into an MP4, and reports its progress from 0 to 1. It returns
// the file open at its start. The file has no name, so even a kill leaves no copy.
func (p *Player) Save(ctx context.Context, parts []Part, progress func(float64)) (*os.File, error) {
	select {
	case p.saving <- struct{}{}:
		defer func() { <-p.saving }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	shots, names := make(media.Reel, len(parts)), map[string]string{}
	for i, part := range parts {
		var err error
		if shots[i], err = p.shot(ctx, part); err != nil {
			return nil, cmp.Or(ctx.Err(), unreadable(part.File.Name, err))
		}
		names[shots[i].Path] = part.File.Name
	}
	if err := p.files.CheckSpace(shots.MaxBytes()); err != nil {
		return nil, err
	}

	file, err := os.CreateTemp(string(p.files), "saving-")
	if err != nil {
		return nil, disk.Explain(err)
	}
	if err = os.Remove(file.Name()); err == nil {
		err = shots.Write(ctx, file, progress)
	}
	if err == nil {
		return file, nil
	}
	if shot, ok := errors.AsType[*media.ShotError](err); ok {
		err = unreadable(names[shot.Path], err)
	}
	return nil, errors.Join(cmp.Or(ctx.Err(), p.files.CheckSpace(0), err), file.Close())
}

// shot says where a part can be read. A video that is obscured, or whose frames
// cannot be found by their times, is read from its conversion, which playing it needs too.
func (p *Player) shot(ctx context.Context, part Part) (media.Shot, error) {
	source, err := part.File.Locate(p.files)
	if err != nil || part.File.Empty() {
		return media.Shot{Path: source, Obscured: part.Audience.Obscured}, err
	}
	info, err := media.Probe(ctx, source)
	if err != nil || info.Indexed && !part.Audience.Obscured {
		return media.Shot{Path: source, Span: part.Seconds()}, err
	}
	converted, err := p.Open(ctx, part.File.ID, part.Audience)
	if err != nil {
		return media.Shot{}, err
	}
	return media.Shot{Path: converted.Name(), Span: part.Seconds()}, converted.Close()
}

// unreadable stands in for an error whose text may name the owner's folders.
func unreadable(name string, err error) error {
	if fault.Of(err) == fault.Full {
		return err
	}
	return fault.Unavailable.Errorf("%s cannot be read, so no video was saved; its archive must be plugged in, or it must be imported again", path.Base(name))
}
