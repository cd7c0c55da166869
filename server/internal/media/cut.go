package media

import (
	"context"
	"errors"
	"io"
	"math"
	"os"
	"path/filepath"

	"egolens/server/internal/media/libav"
	"egolens/server/internal/media/mp4edit"
	"egolens/shared/timeline"
)

// Widen returns the time that Cut takes out of a video for a span. That begins
// with the first frame that needs one in the span to be decoded, and ends at the
// next key frame, or at infinity if there is none.
func Widen(ctx context.Context, path string, span timeline.Span) (timeline.Span, error) {
	file, err := openVideo(path)
	if err != nil {
		return span, withPath(path, err)
	}
	defer file.Close()
	if span.Start > maxReorder {
		file.Jump(span.Start - maxReorder)
	}
	g := gap{Span: span}
	err = file.Entries(func(entry libav.Entry) error {
		if entry.Stream != file.Stream() {
			return nil
		}
		if g.takes(entry) && entry.Time < span.Start-rounding {
			span.Start = max(0, entry.Time)
		}
		if g.closed && entry.Time > g.End+maxReorder {
			return io.EOF
		}
		return ctx.Err()
	})
	if span.End = math.Inf(1); g.closed {
		span.End = g.End
	}
	return span, withPath(path, err)
}

// CutExtension returns the extension for the name of what Cut writes.
func CutExtension(path string) (string, error) {
	file, err := openVideo(path)
	if err != nil {
		return "", withPath(path, err)
	}
	defer file.Close()
	if file.BecomesMatroska() {
		return ".mkv", nil
	}
	return filepath.Ext(path), nil
}

// Cut writes a video to an empty file, without the picture, sound and telemetry
// of some spans, each widened as Widen says. Nothing is encoded again: the other
// packets keep their bytes and their times, and the file keeps its metadata.
func Cut(ctx context.Context, path string, out *os.File, spans []timeline.Span) error {
	err := cutTables(ctx, path, out, spans)
	if errors.Is(err, mp4edit.ErrLayout) {
		err = cutPackets(ctx, path, out, spans)
	}
	return withPath(path, err)
}

// cutTables cuts an ordinary MP4 or QuickTime file.
func cutTables(ctx context.Context, path string, out *os.File, spans []timeline.Span) error {
	file, err := openVideo(path)
	if err != nil {
		return err
	}
	defer file.Close()
	if !file.Indexed() {
		return mp4edit.ErrLayout
	}
	var extents []mp4edit.Extent
	takes := cutter(spans)
	err = file.Entries(func(entry libav.Entry) error {
		if takes(entry) && entry.Size > 0 {
			extents = append(extents, mp4edit.Extent{Start: entry.Offset, End: entry.Offset + entry.Size})
		}
		return ctx.Err()
	})
	if err != nil {
		return err
	}
	source, _, err := openFile(path)
	if err != nil {
		return err
	}
	defer source.Close()
	return mp4edit.Remove(ctx, out, source, extents)
}

// cutPackets cuts any other video.
func cutPackets(ctx context.Context, path string, out *os.File, spans []timeline.Span) error {
	file, err := openVideo(path)
	if err != nil {
		return err
	}
	defer file.Close()
	takes := cutter(spans)
	return file.Remux(out.Name(), func(entry libav.Entry) (bool, error) { return !takes(entry), ctx.Err() })
}

// cutter returns a function that is given a file's packets in order, and says which go with some spans.
func cutter(spans []timeline.Span) func(libav.Entry) bool {
	gaps := map[int][]gap{}
	return func(entry libav.Entry) (taken bool) {
		if gaps[entry.Stream] == nil {
			for _, span := range spans {
				gaps[entry.Stream] = append(gaps[entry.Stream], gap{Span: span})
			}
		}
		for i := range gaps[entry.Stream] {
			taken = gaps[entry.Stream][i].takes(entry) || taken
		}
		return taken
	}
}

const (
	// rounding is how far a time may be out from having been kept in milliseconds.
	rounding = 0.0006
	// maxReorder is the most seconds by which frames are decoded ahead of their turn.
	maxReorder = 2
)

// gap follows one stream's packets, in decoding order, through a span that is cut out.
type gap struct {
	// Once the gap is closed, its End is the time of the key packet that did so.
	timeline.Span
	opened, closed bool
}

// takes reports whether the next packet goes.
func (g *gap) takes(entry libav.Entry) bool {
	switch {
	case entry.Timeless:
		return false
	case g.closed: // A frame that follows the key packet but shows before it builds on those that went.
		return entry.Time < g.End-rounding
	case entry.Key && entry.Time > max(g.End-rounding, g.Start+rounding):
		g.End, g.closed = entry.Time, true
		return false
	}
	reaches := entry.Time > g.Start-rounding || entry.Time+entry.Duration > g.Start+rounding
	// Frames that are trimmed off before the start go with the start.
	g.opened = g.opened || reaches || entry.Video && g.Start < rounding
	return g.opened
}
