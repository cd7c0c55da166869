package media

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"egolens/shared/footage"
)

// List returns the photos and videos among a folder's Files, without hidden ones,
// by-products, second lenses and duplicates, so that each moment counts once.
func List(folder string) ([]string, error) {
	paths, err := filesExcept(folder, footage.Hidden)
	paths = slices.DeleteFunc(paths, func(path string) bool { return footage.KindOf(path) == footage.Other })
	repeated := repeats(paths)
	return slices.DeleteFunc(paths, func(path string) bool { return repeated[path] }), err
}

// Files returns the paths of the files in a folder and in the folders below it,
// in natural order. It leaves out a system's litter. It follows links to
// files, and to folders unless they lead back up.
func Files(folder string) ([]string, error) { return filesExcept(folder, footage.Litter) }

func filesExcept(folder string, leftOut func(name string) bool) ([]string, error) {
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
			case leftOut(entry.Name()):
			case isFolder(path, entry):
				// A hidden folder that cannot be read is some program's own.
				if err := walk(path, append(above, info)); err != nil && !footage.Hidden(entry.Name()) {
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
