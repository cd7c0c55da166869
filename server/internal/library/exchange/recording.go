// Package exchange describes the Library's footage as package labelfile needs
// it, and packs labelled footage as a dataset.
package exchange

import (
	"cmp"
	"fmt"
	"path"
	"sync"
	"time"

	"egolens/server/internal/library/disk"
	"egolens/server/internal/library/store"
	"egolens/server/internal/media"
	"egolens/shared/footage"
	"egolens/shared/labelfile"
)

// Recordings describes some recordings. Each reads its files from tx when
// they are first needed, and failed returns the first error in doing so.
func Recordings(tx store.Tx, files disk.Folder, all []store.Recording) (recordings []labelfile.Recording, failed func() error) {
	var err error
	for _, r := range all {
		recordings = append(recordings, labelfile.Recording{Span: r.Span, Zone: r.Location(), Originals: sync.OnceValue(func() []labelfile.Original {
			found, unread := originals(tx, files, r)
			err = cmp.Or(err, unread)
			return found
		})})
	}
	return recordings, func() error { return err }
}

// originals describes a recording's files, with every path that a label file may have for them.
func originals(tx store.Tx, files disk.Folder, r store.Recording) ([]labelfile.Original, error) {
	rows, unread := r.Files(tx)
	origins, noOrigins := r.Origins(tx)
	title, noTitle := r.ImportTitle(tx)
	found := make([]labelfile.Original, len(rows))
	for i, file := range rows {
		original := Original(files, r, file)
		at := func(folder, name string) {
			original.Locations = append(original.Locations, labelfile.Location{Folder: folder, Name: name})
		}
		for _, folder := range origins[file.ID] {
			at(folder, file.Name)
		}
		if !file.InPlace() || origins[file.ID] == nil {
			at(path.Dir(files.Path(file.Path)), path.Base(file.Path))
		}
		if r.Kind == store.Photos {
			at(packedFolder(r), file.CopyName(original.Capture.Time))
		}
		if origins[file.ID] == nil && !file.InPlace() { // these are all that is known of its folder
			for _, folder := range []string{"", r.Name, title} {
				at(folder, file.Name)
			}
		}
		found[i] = original
	}
	return found, cmp.Or(unread, noOrigins, noTitle)
}

// Original describes a file of a recording, without its locations.
func Original(files disk.Folder, r store.Recording, file store.File) labelfile.Original {
	offset := time.Duration(r.Correction-r.Shift) * time.Millisecond
	clock := time.UnixMilli(file.Start - r.Shift).Add(-offset.Truncate(time.Second)).In(time.FixedZone("", int(offset/time.Second)))
	original := labelfile.Original{Span: file.Span, Capture: footage.Capture{Known: footage.Zoned, Time: clock}}
	if r.Kind == store.Video {
		original.Video = sync.OnceValue(func() labelfile.Video {
			timing, _ := media.TimingOf(files.Path(file.Path)) // a video whose archive is unplugged can still be labelled
			return labelfile.Video{Name: file.Name, Duration: file.Seconds(file.Span).End, Lead: timing.Lead, FrameRate: timing.FrameRate}
		})
	}
	return original
}

// packedFolder names a recording's photos in a dataset's ZIP file.
func packedFolder(r store.Recording) string { return fmt.Sprint("photos/recording-", r.ID) }
