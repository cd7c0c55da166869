package ingest

import (
	"errors"
	"os"
	"path/filepath"
	"slices"

	"egolens/server/internal/library/fault"
	"egolens/server/internal/library/store"
	"egolens/server/internal/media"
)

// list returns every file at the options' paths, and a title for them. The title
// names a folder and never a file, which may be deleted later. The Library's own
// copies, which may be other people's, are left out.
func (im *Importer) list(options Options) (found []store.QueuedFile, title string, err error) {
	paths, title := options.Paths, uploadTitle
	for i, root := range paths {
		if !filepath.IsAbs(root) {
			return nil, "", fault.Invalid.Errorf("%s is not a full path; start it with /", root)
		}
		info, err := os.Stat(root)
		if err != nil {
			return nil, "", fault.Invalid.Errorf("%s cannot be read (%w); check the path, and that its disk is plugged in", root, errors.Unwrap(err))
		}
		files, folder := []string{filepath.Clean(root)}, filepath.Dir(root)
		if info.IsDir() {
			if files, err = media.Files(root); err != nil {
				return nil, "", fault.Invalid.Errorf("%w", err)
			}
			folder = root
		}
		if i == 0 {
			title = filepath.Base(folder)
		}
		for _, file := range files {
			it := store.QueuedFile{Path: file, Name: filepath.ToSlash(file)}
			if info, err := os.Stat(file); err == nil { // reading it will tell what is wrong
				it.Size = info.Size()
			}
			inside, err := filepath.Rel(string(im.files), file)
			if !slices.Contains(options.Except, file) && !options.negligible(it) && (err != nil || !filepath.IsLocal(inside)) {
				found = append(found, it)
			}
		}
	}
	if len(paths) > 0 && !slices.ContainsFunc(found, isFootage) {
		return nil, "", fault.Invalid.Errorf("there is no photo or video at %s of a kind that can be read; check the path", paths[0])
	}
	return found, title, nil
}
