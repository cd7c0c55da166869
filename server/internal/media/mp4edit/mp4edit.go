// Package mp4edit takes samples out of an MP4 or QuickTime file, and leaves the
// rest of it as it was. Writing the file anew with ffmpeg would lose the tracks
// and boxes that only the camera's maker knows.
//
// The boxes are those of ISO/IEC 14496-12.
package mp4edit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
)

// ErrLayout means that the file's samples are not listed in ordinary tables, as
// when it is made of fragments. Nothing has been written.
var ErrLayout = errors.New("file's samples are not listed in ordinary tables")

// Extent is the bytes of a file from Start up to End.
type Extent struct{ Start, End int64 }

// Remove writes source to an empty file, without the samples that lie in the
// extents. Their bytes become zeros, and every other sample keeps its bytes and
// its time, with the exceptions that track.remove names.
func Remove(ctx context.Context, out, source *os.File, extents []Extent) error {
	extents = slices.SortedFunc(slices.Values(extents), byStart)
	movie, old, err := readMovie(source)
	if err != nil {
		return err
	}
	var tracks []*track
	for _, trak := range movie.all("trak") {
		t, err := readTrack(movie, trak)
		if err != nil {
			return fmt.Errorf("%w: %w", ErrLayout, err)
		}
		if err := t.remove(extents); err != nil {
			return err
		}
		tracks = append(tracks, t)
	}

	// Whatever follows the movie box moves by as much as that box grows. Its size
	// depends on the chunks' offsets only if they come to need 64 bits.
	var (
		header []byte
		growth int64
	)
	place := func(offset int64) int64 {
		if offset >= old.End {
			return offset + growth
		}
		return offset
	}
	for settled := false; !settled; {
		for _, t := range tracks {
			if err := t.writeOffsets(place); err != nil {
				return err
			}
		}
		header = movie.append(nil)
		grown := int64(len(header)) - (old.End - old.Start)
		settled, growth = grown == growth, grown
	}

	if _, err := out.WriteAt(header, old.Start); err != nil {
		return err
	}
	size, err := source.Seek(0, io.SeekEnd)
	if err != nil {
		return err
	}
	// What is not copied reads as zeros, and on most disks takes no room.
	var next int64
	for _, skipped := range slices.SortedFunc(slices.Values(append(extents, old, Extent{size, size})), byStart) {
		if err := copyExtent(ctx, out, place(next), source, Extent{next, skipped.Start}); err != nil {
			return err
		}
		next = max(next, skipped.End)
	}
	return out.Truncate(size + growth)
}

func byStart(a, b Extent) int { return cmp.Compare(a.Start, b.Start) }

// holds reports whether one of some sorted extents holds an offset.
func holds(extents []Extent, offset int64) bool {
	i, found := slices.BinarySearchFunc(extents, Extent{Start: offset}, byStart)
	return found || i > 0 && offset < extents[i-1].End
}

func copyExtent(ctx context.Context, out *os.File, at int64, source *os.File, extent Extent) error {
	const step = 8 << 20
	for start := extent.Start; start < extent.End; start += step {
		part := io.NewSectionReader(source, start, min(step, extent.End-start))
		if _, err := io.Copy(io.NewOffsetWriter(out, at+start-extent.Start), part); err != nil || ctx.Err() != nil {
			return cmp.Or(err, ctx.Err())
		}
	}
	return nil
}
