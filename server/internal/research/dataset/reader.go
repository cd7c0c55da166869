package dataset

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"egolens/shared/labelfile"
)

// reader gathers the rows of a dataset.
type reader struct {
	Options
	*resolver
	rows       []row
	unlabelled []string // where a label file marks a stretch without naming an activity
	warnings   []string
}

func (r *reader) warn(format string, args ...any) {
	r.warnings = append(r.warnings, fmt.Sprintf(format, args...))
}

// read reads a label file, a folder of them, or a folder for each activity.
func (r *reader) read(ctx context.Context, path string) error {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("%s does not exist; name a table, a label file or a folder with one subfolder an activity", path)
	case err != nil:
		return err
	case !info.IsDir():
		r.resolver = newResolver(cmp.Or(r.Media, filepath.Dir(path)))
		return r.readLabels(path, r.labelOptions(ctx, filepath.Dir(path)))
	}

	entries, err := os.ReadDir(path)
	if err != nil {
		return err
	}
	r.resolver = newResolver(cmp.Or(r.Media, path))
	options := r.labelOptions(ctx, path)
	var faults []error
	for _, entry := range entries {
		if labelfile.KnownByName(entry.Name(), options) {
			faults = append(faults, r.readLabels(filepath.Join(path, entry.Name()), options))
		}
	}
	if len(faults) == 0 {
		r.root = path
		return r.readClassFolders(path, entries)
	}
	return errors.Join(faults...)
}

// labelOptions says how to read the label files in a folder.
func (r *reader) labelOptions(ctx context.Context, folder string) labelfile.Options {
	return labelfile.Options{
		Label: r.Label, FrameRate: r.FrameRate, Dataset: true,
		Beside: func(name string) (io.ReadCloser, error) { return os.Open(filepath.Join(folder, name)) },
		Video: func(ref labelfile.Reference) (labelfile.Video, error) {
			path, err := r.find(ref)
			if err != nil {
				return labelfile.Video{}, err
			}
			return r.video(ctx, path)
		},
	}
}

func (r *reader) readLabels(path string, options labelfile.Options) error {
	in, err := os.Open(path)
	if err != nil {
		return err
	}
	defer in.Close()
	file, err := labelfile.Read(path, in, options)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	name := filepath.Base(path)
	for _, read := range file.Rows {
		read.Where = name + ", " + read.Where
		r.rows = append(r.rows, row{Row: read})
	}
	for _, where := range file.Unlabelled {
		r.unlabelled = append(r.unlabelled, name+", "+where)
	}
	for _, note := range file.Notes {
		r.warn("%s: %s", name, note)
	}
	return nil
}
