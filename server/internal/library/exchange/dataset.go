package exchange

import (
	"archive/zip"
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"os"
	"path"
	"slices"
	"sort"
	"strconv"
	"strings"
	"time"

	"egolens/server/internal/library/disk"
	"egolens/server/internal/library/store"
	"egolens/server/internal/media/metadata"
	"egolens/shared/diary"
	"egolens/shared/labelfile"
)

// Dataset is people's labels as a table for `evaluate`, with the files that it names.
type Dataset struct {
	// Packed has the table name its files as WriteZIP does, and not where they lie.
	Packed bool
	Files  disk.Folder
	// Whole refuses a video that may not be packed as it is.
	Whole func(store.Recording, store.File) error
	// Convert, if set, opens a JPEG or an MP4 to pack in place of each original.
	Convert func(context.Context, store.File) (io.ReadCloser, error)

	examples []labelfile.Example
	// files has each file to pack, by its name in the ZIP file.
	files map[string]store.File
	// videos remembers each video by its file's ID.
	videos map[int64]labelfile.Original
}

// Add adds a day's episodes, but no proposal: a model scored on its own guesses would flatter itself.
func (d *Dataset) Add(tx store.Tx, day labelfile.Day, recordings []store.Recording) error {
	if d.files == nil {
		d.files, d.videos = map[string]store.File{}, map[int64]labelfile.Original{}
	}
	for _, r := range recordings {
		files, err := r.Files(tx)
		if err != nil {
			return err
		}
		var labels diary.Track[string]
		for _, event := range day.Events {
			if event.Recording == r.ID && event.Activity != "" && !event.Proposed {
				labels = labels.Paint(event.Span, event.Activity)
			}
		}
		labels = labels.Joined().Within(r.Span)
		add := d.addPhotos
		if r.Kind == store.Video {
			add = d.addVideo
			for _, file := range files {
				if d.Packed && d.Convert == nil && len(labels.Within(file.Span)) > 0 {
					if err := d.Whole(r, file); err != nil {
						return err
					}
				}
			}
		}
		for _, label := range labels {
			add(labelfile.Example{Label: label.Value, Person: day.Person, Date: day.Date}, label.Span, r, files)
		}
	}
	return nil
}

func (d *Dataset) addVideo(example labelfile.Example, span diary.Span, r store.Recording, files []store.File) {
	for _, file := range files {
		if file.Overlaps(span) {
			if _, known := d.videos[file.ID]; !known {
				d.videos[file.ID] = Original(d.Files, r, file)
			}
			seconds := func(at int64) string {
				if d.Convert != nil { // a converted video starts with its picture
					return strconv.FormatFloat(file.Seconds(diary.Span{Start: at}).Start, 'f', -1, 64)
				}
				return strconv.FormatFloat(d.videos[file.ID].PlayerTime(at), 'f', -1, 64)
			}
			example.Start, example.End = seconds(max(span.Start, file.Start)), seconds(min(span.End, file.End))
			example.Path = d.name(file, fmt.Sprintf("videos/%d%s", file.ID, path.Ext(file.Path)))
			d.examples = append(d.examples, example)
		}
	}
}

// addPhotos adds an episode's photos. They share a row, with their folder and the
// times on their camera's clock, where that names them and no others. Otherwise
// each has its own: an archive's folder may hold other days and cameras, and
// photos that were deleted from the Library.
func (d *Dataset) addPhotos(example labelfile.Example, span diary.Span, r store.Recording, files []store.File) {
	from := func(at int64) int {
		return sort.Search(len(files), func(i int) bool { return files[i].Start >= at })
	}
	first, end := from(span.Start), from(span.End)
	if first == end {
		return
	}
	clock := func(i int) time.Time { return time.UnixMilli(files[i].Start - r.Shift).UTC() }
	sharesSecond := func(i int) bool { return i > 0 && i < len(files) && clock(i-1).Unix() == clock(i).Unix() }
	together := !sharesSecond(first) && !sharesSecond(end)
	var names []string
	for i := first; i < end; i++ {
		name := files[i].CopyName(clock(i))
		if d.Packed && d.Convert == nil { // a converted photo is upright already
			turn, _ := metadata.Turn(d.Files.Path(files[i].Path))
			name = metadata.TurnedName(name, turn)
		}
		names = append(names, d.name(files[i], path.Join(packedFolder(r), name)))
		together = together && (d.Packed || path.Dir(files[i].Path) == r.Folder)
	}
	if !together {
		for _, example.Path = range names {
			d.examples = append(d.examples, example)
		}
		return
	}
	layout := time.TimeOnly
	if clock(first).Format(time.DateOnly) != string(example.Date) { // the camera's clock has been corrected
		layout = time.DateTime
	}
	example.Path, example.Start, example.End = path.Dir(names[0]), clock(first).Format(layout), clock(end-1).Format(layout)
	d.examples = append(d.examples, example)
}

// name returns what the table calls a file.
func (d *Dataset) name(file store.File, packed string) string {
	if !d.Packed {
		return d.Files.Path(file.Path)
	}
	if d.Convert != nil {
		extension := ".mp4"
		if file.Empty() {
			extension = ".jpg"
		}
		packed = strings.TrimSuffix(packed, path.Ext(packed)) + extension
	}
	d.files[packed] = file
	return packed
}

// WriteTable writes the table alone.
func (d *Dataset) WriteTable(w io.Writer) error { return labelfile.WriteDataset(w, d.examples) }

// WriteZIP writes the table and its files. It writes nothing if any is out of reach.
func (d *Dataset) WriteZIP(ctx context.Context, w io.Writer) error {
	for _, file := range d.files {
		if _, err := file.Locate(d.Files); err != nil {
			return err
		}
	}
	archive := zip.NewWriter(w)
	now := time.Now()
	table, err := archive.CreateHeader(&zip.FileHeader{Name: "dataset.csv", Method: zip.Deflate, Modified: now})
	if err == nil {
		err = d.WriteTable(table)
	}
	for _, name := range slices.Sorted(maps.Keys(d.files)) {
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		err = d.pack(ctx, archive, &zip.FileHeader{Name: name, Method: zip.Store, Modified: now})
	}
	if err != nil {
		return err
	}
	return archive.Close()
}

func (d *Dataset) open(ctx context.Context, file store.File) (io.ReadCloser, error) {
	if d.Convert != nil {
		return d.Convert(ctx, file)
	}
	return os.Open(d.Files.Path(file.Path))
}

func (d *Dataset) pack(ctx context.Context, archive *zip.Writer, header *zip.FileHeader) error {
	file, err := d.open(ctx, d.files[header.Name])
	if err != nil {
		return err
	}
	defer file.Close()
	entry, err := archive.CreateHeader(header)
	if err == nil {
		_, err = io.Copy(entry, file)
	}
	return err
}
