package media

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"egolens/server/internal/media/metadata"
	"egolens/shared/footage"
)

// ByProducts picks out the files that are not footage of their own. They repeat or
// describe other files in the list, or a camera or a system wrote them for its own use.
// Their owner may then erase them, so a smaller copy must also look like its original.
func ByProducts(ctx context.Context, paths []string) (map[string]bool, error) {
	links := footage.Links(paths)
	holds := make([]bool, len(links))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, link := range links {
		group.Go(func() error {
			holds[i] = ctx.Err() == nil && confirm(link) && (link.Relation != footage.Smaller || alike(ctx, link.Path, link.Original))
			return ctx.Err()
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	confirmed := map[footage.Link]bool{}
	for i, link := range links {
		confirmed[link] = holds[i]
	}
	return footage.ByProducts(paths, func(link footage.Link) bool { return confirmed[link] }), nil
}

// repeats returns the ByProducts, and also the files that the Library keeps but
// does not count: the views of second lenses, and second copies of a file.
func repeats(paths []string) map[string]bool {
	found := footage.ByProducts(paths, func(link footage.Link) bool { return link.Relation == footage.OtherView || confirm(link) })
	type namesake struct {
		name string
		size int64
	}
	first := map[namesake]string{}
	for _, path := range slices.SortedStableFunc(slices.Values(paths), func(a, b string) int { return len(a) - len(b) }) {
		if info, err := os.Stat(path); err == nil && !found[path] {
			key := namesake{copySuffix.ReplaceAllString(filepath.Base(path), "$1"), info.Size()}
			first[key] = cmp.Or(first[key], path)
			found[path] = first[key] != path && sameBytes(first[key], path)
		}
	}
	return found
}

// copySuffix matches what file managers add to the name of a copy, and the extension.
var copySuffix = regexp.MustCompile(`(?i)(?: ?\(\d+\)|(?: -)? copy(?: \d+)?)(\.\w+)$`)

// sameBytes reports whether two files of one size can be read and are equal.
func sameBytes(a, b string) bool {
	first, size, err := openFile(a)
	if err != nil {
		return false
	}
	defer first.Close()
	second, _, err := openFile(b)
	if err != nil {
		return false
	}
	defer second.Close()
	const blockLen = 64 << 10
	for x, y := make([]byte, blockLen), make([]byte, blockLen); size > 0; size -= blockLen {
		n := min(size, blockLen)
		_, errX := io.ReadFull(first, x[:n])
		_, errY := io.ReadFull(second, y[:n])
		if errX != nil || errY != nil || !bytes.Equal(x[:n], y[:n]) {
			return false
		}
	}
	return true
}

// confirm reports whether a file is the by-product that its name suggests.
func confirm(link footage.Link) bool {
	switch link.Relation {
	case footage.Metadata:
		return metadata.Sidecar(link.Path).Known != footage.Nothing
	case footage.LiveVideo:
		video, err := openVideo(link.Path)
		if err != nil {
			return false
		}
		defer video.Close()
		return metadata.IsLivePhoto(video.Tag)
	case footage.Preview:
		return true
	case footage.OtherView:
		return false
	case footage.Version:
		return !takenApart(link.Path, link.Original)
	default:
		file, err := os.Stat(link.Path)
		original, originalErr := os.Stat(link.Original)
		return err == nil && originalErr == nil && file.Size() <= original.Size() && !takenApart(link.Path, link.Original)
	}
}

// takenApart reports whether two files' EXIF tags put them in different seconds.
func takenApart(a, b string) bool {
	first := photoCapture(a)
	if first.Known == footage.Nothing {
		return false
	}
	second := photoCapture(b)
	return second.Known != footage.Nothing && footage.Reading(first.Time).Unix() != footage.Reading(second.Time).Unix()
}
