package media

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"egolens/shared/footage"
)

// List returns the photos and videos among a folder's Files, without
// by-products, second lenses and duplicates, so that each moment counts once.
func List(folder string) ([]string, error) {
	paths, err := Files(folder)
	paths = slices.DeleteFunc(paths, func(path string) bool { return footage.KindOf(path) == footage.Other })
	repeated := repeats(paths)
	return slices.DeleteFunc(paths, func(path string) bool { return repeated[path] }), err
}

// Files returns the paths of the files in a folder and in the folders below it,
// in natural order. It leaves out hidden files and folders. It follows links to
// files, and to folders unless they lead back up.
func Files(folder string) ([]string, error) {
	var paths []string
	var walk func(folder string, above []fs.FileInfo) error
	walk = func(folder string, above []fs.FileInfo) error {
		info, err := os.Stat(folder)
		if err != nil || slices.ContainsFunc(above, func(other fs.FileInfo) bool { return os.SameFile(info, other) }) {
			return withPath(folder, explainFileError(err))
		}
		entries, err := os.ReadDir(folder)
		if err != nil {
			return withPath(folder, explainFileError(err))
		}
		for _, entry := range entries {
			path := filepath.Join(folder, entry.Name())
			switch {
			case footage.Hidden(entry.Name()):
			case isFolder(path, entry):
				if err := walk(path, append(above, info)); err != nil {
					return err
				}
			default:
				paths = append(paths, path)
			}
		}
		return nil
	}
	if err := walk(folder, nil); err != nil {
		return nil, err
	}
	slices.SortFunc(paths, footage.Compare)
	return paths, nil
}

func isFolder(path string, entry fs.DirEntry) bool {
	if entry.Type()&fs.ModeSymlink == 0 {
		return entry.IsDir()
	}
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
