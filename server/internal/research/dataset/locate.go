package dataset

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"egolens/shared/footage"
	"egolens/shared/labelfile"
)

// locator finds files whose paths were written on another machine.
type locator struct {
	root     string
	listings map[string]map[string][]string // folder -> folded name -> names
	byStem   map[string][]string            // stem -> videos; nil until needed
	// moved tells of each absolute path that was found somewhere else.
	moved []string
}

// missingError is equal for all the rows of one missing file.
type missingError string

func (e missingError) Error() string { return string(e) }

// find returns the path of a row's file or folder.
func (l *locator) find(ref labelfile.Reference) (string, error) {
	if len(ref.Paths) == 0 {
		return "", errors.New("it has no path; fill it in or delete the row")
	}
	var last string
	for _, place := range ref.Paths {
		last = labelfile.Slashed(place)
		for _, path := range []string{place, last} {
			if found, ok := l.follow(path); ok {
				return found, nil
			}
		}
	}
	if ref.ByName {
		return l.search(ref.Paths)
	}
	// A path from another machine's root may end in one from the table's folder.
	for rest, absolute := last, labelfile.Absolute(last); absolute && strings.Contains(rest, "/"); {
		_, rest, _ = strings.Cut(rest, "/")
		if found, ok := l.follow(rest); ok && rest != "" {
			l.moved = append(l.moved, fmt.Sprintf("%s for %s", found, ref.Paths[0]))
			return found, nil
		}
	}
	return "", missingError(fmt.Sprintf("%q is not in %s; mend the path, or name the footage's folder with --media", last, l.rootName()))
}

func (l *locator) rootName() string {
	if l.root == "." {
		return "the current folder"
	}
	return l.root
}

// follow walks a path as Windows and macOS would, where letter case and the
// coding of accents make no difference.
func (l *locator) follow(path string) (string, bool) {
	at := l.root
	if filepath.IsAbs(path) {
		at = "/"
	}
	if exact := filepath.Join(at, path); exists(exact) {
		return exact, true
	}
	for name := range strings.SplitSeq(path, "/") {
		if next := filepath.Join(at, name); exists(next) {
			at = next
		} else if names := l.list(at)[labelfile.FoldName(name)]; len(names) == 1 {
			at = filepath.Join(at, names[0])
		} else {
			return "", false
		}
	}
	return at, true
}

func (l *locator) list(folder string) map[string][]string {
	if l.listings[folder] == nil {
		l.listings[folder] = map[string][]string{}
		entries, _ := os.ReadDir(folder) // what cannot be listed is not found
		for _, entry := range entries {
			key := labelfile.FoldName(entry.Name())
			l.listings[folder][key] = append(l.listings[folder][key], entry.Name())
		}
	}
	return l.listings[folder]
}

// search finds the one video beneath the root that has the stem of one of some
// paths. Of several, it takes the one that shares the most folders with the path.
func (l *locator) search(paths []string) (string, error) {
	if l.byStem == nil {
		l.byStem = map[string][]string{}
		_ = fs.WalkDir(os.DirFS(l.root), ".", func(path string, _ fs.DirEntry, _ error) error {
			if footage.KindOf(path) == footage.Video {
				l.byStem[labelfile.Stem(path)] = append(l.byStem[labelfile.Stem(path)], filepath.Join(l.root, path))
			}
			return nil
		})
	}
	var (
		found []string
		most  int
		name  string
	)
	for _, path := range paths {
		name = filepath.Base(labelfile.Slashed(path))
		for _, video := range l.byStem[labelfile.Stem(path)] {
			if shared := labelfile.SharedFolders(video, path); shared > most {
				found, most = []string{video}, shared
			} else if shared == most && !slices.Contains(found, video) {
				found = append(found, video)
			}
		}
	}
	switch len(found) {
	case 0:
		return "", missingError(fmt.Sprintf("no video beneath %s is named %s; name the footage's folder with --media, or leave the row out with --only", l.rootName(), name))
	case 1:
		return found[0], nil
	default:
		return "", fmt.Errorf("several videos are named %s (%s); name a narrower folder with --media", name, labelfile.Some(found))
	}
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
