package dataset

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"egolens/server/internal/media"
	"egolens/shared/footage"
	"egolens/shared/labelfile"
)

// readClassFolders reads a folder with one subfolder an activity. Folders inside
// those give the column "folder", and the photos in each are one episode.
func (r *reader) readClassFolders(root string, entries []fs.DirEntry) error {
	var loose, empty, tables []string
	for _, entry := range entries {
		name := entry.Name()
		info, err := os.Stat(filepath.Join(root, name))
		switch {
		case footage.Hidden(name):
		case err == nil && info.IsDir():
			before := len(r.rows)
			if err := r.readClassFolder(root, name); err != nil {
				return err
			}
			if len(r.rows) == before {
				empty = append(empty, name)
			}
		case footage.KindOf(name) != footage.Other:
			loose = append(loose, name)
		case labelfile.HasExtension(name) && !strings.EqualFold(filepath.Ext(name), ".txt"):
			tables = append(tables, name)
		}
	}
	hint := ""
	if len(tables) > 0 {
		hint = ", or name a table such as " + filepath.Join(root, tables[0])
	}
	if len(r.rows) == 0 {
		return fmt.Errorf("%s has no subfolder with videos or photos; make one for each activity%s", root, hint)
	}
	if len(loose) > 0 {
		r.warn("left out files that are in no activity's folder: %s; move them into one%s", labelfile.Some(loose), hint)
	}
	if len(empty) > 0 {
		r.warn("some folders hold no videos or photos: %s", labelfile.Some(empty))
	}
	return nil
}

func (r *reader) readClassFolder(root, label string) error {
	paths, err := media.List(filepath.Join(root, label))
	if err != nil {
		return err
	}
	first := len(r.rows)
	for _, path := range paths {
		place, err := filepath.Rel(root, path)
		if err != nil {
			return err
		}
		file := row{Row: labelfile.Row{Where: place, Reference: labelfile.Reference{Paths: []string{place}}, Label: label, Values: map[string]string{"folder": ""}}}
		if parts := strings.Split(place, string(filepath.Separator)); len(parts) > 2 {
			file.Values["folder"] = parts[1]
			if footage.KindOf(place) == footage.Photo {
				file.take = filepath.Dir(place)
			}
		}
		r.rows = append(r.rows, file)
	}
	// Apart, the chapters of one video would be tested against each other.
	files := r.rows[first:]
	for _, chapters := range footage.Recordings(paths, make([]footage.Capture, len(paths))) {
		for _, i := range chapters[1:] {
			files[i].take = files[chapters[0]].episode()
		}
	}
	return nil
}
