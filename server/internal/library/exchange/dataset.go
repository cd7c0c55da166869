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
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"egolens/server/internal/library/catalog"
	"egolens/server/internal/library/store"
	"egolens/server/internal/library/vault"
	"egolens/shared/diary"
	"egolens/shared/diary/tabulate"
)

// Dataset is people's labels as a table for `evaluate`, with the files that it names.
type Dataset struct {
	// Packed has the table name its files as WriteZIP does, and not where they lie.
	Packed bool
	Vault  vault.Vault
	// Whole refuses a video that may not be packed as it is.
	Whole func(catalog.Recording, catalog.File) error
	// Convert, if set, opens a JPEG or an MP4 to pack in place of each original.
	Convert func(context.Context, catalog.File) (io.ReadCloser, error)

	examples []tabulate.Example
	// files has each file to pack, by its name in the ZIP file.
	files map[string]catalog.File
}

// Add adds a day's episodes, but no proposal: a model scored on its own guesses would flatter itself.
func (d *Dataset) Add(tx store.Tx, day tabulate.Day, recordings []catalog.Recording) error {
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
		add := d.addPhotos
		if r.Kind == catalog.Video {
			add = d.addVideo
			for _, file := range files {
				if d.Packed && d.Convert == nil && len(labels.Within(file.Span)) > 0 {
					if err := d.Whole(r, file); err != nil {
						return err
					}
				}
			}
		}
		for _, label := range labels.Joined() {
			add(tabulate.Example{Label: label.Value, Person: day.Person, Date: day.Date}, label.Span, r, files)
		}
	}
	return nil
}

func (d *Dataset) addVideo(example tabulate.Example, span diary.Span, _ catalog.Recording, files []catalog.File) {
	for _, file := range files {
		if file.Overlaps(span) {
			seconds := file.Seconds(span.Intersect(file.Span))
			example.Start, example.End = strconv.FormatFloat(seconds.Start, 'f', -1, 64), strconv.FormatFloat(seconds.End, 'f', -1, 64)
			example.Path = d.name(file, fmt.Sprintf("videos/%d%s", file.ID, path.Ext(file.Path)))
			d.examples = append(d.examples, example)
		}
	}
}

// addPhotos adds a row for each folder that an episode's photos are in, with the camera's own times.
func (d *Dataset) addPhotos(example tabulate.Example, span diary.Span, r catalog.Recording, files []catalog.File) {
	first := len(d.examples)
	for _, file := range files {
		if !span.Holds(file.Start) {
			continue
		}
		clock := time.UnixMilli(file.Start - r.Shift).UTC()
		example.Path = filepath.Dir(d.name(file, fmt.Sprintf("photos/recording-%d/%s", r.ID, file.CopyName(clock))))
		example.Start, example.End = clock.Format(time.TimeOnly), clock.Format(time.TimeOnly)
		if last := len(d.examples) - 1; last >= first && d.examples[last].Path == example.Path {
			d.examples[last].End = example.End
		} else {
			d.examples = append(d.examples, example)
		}
	}
}

// name returns what the table calls a file.
func (d *Dataset) name(file catalog.File, packed string) string {
	if !d.Packed {
		return d.Vault.Path(file.Path)
	}
	if d.Convert != nil {
		extension := ".mp4"
		if file.Empty() {
			extension = ".jpg"
		}
		packed = strings.TrimSuffix(packed, path.Ext(packed)) + extension
	}
	if d.files == nil {
		d.files = map[string]catalog.File{}
	}
	d.files[packed] = file
	return packed
}

// WriteTable writes the table alone.
func (d *Dataset) WriteTable(w io.Writer) error { return tabulate.Dataset(w, d.examples) }

// WriteZIP writes the table and its files. It writes nothing if any is out of reach.
func (d *Dataset) WriteZIP(ctx context.Context, w io.Writer) error {
	for _, file := range d.files {
		if _, err := file.Locate(d.Vault); err != nil {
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

func (d *Dataset) open(ctx context.Context, file catalog.File) (io.ReadCloser, error) {
	if d.Convert != nil {
		return d.Convert(ctx, file)
	}
	return os.Open(d.Vault.Path(file.Path))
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
