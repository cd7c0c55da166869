package ingest

import (
	"context"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"egolens/server/internal/library/disk"
	"egolens/server/internal/library/fault"
	"egolens/server/internal/library/store"
)

var (
	// stored matches a Library's copy, and gives the Library's folder and the account's.
	stored = regexp.MustCompile(`^(.*)/` + store.FootageFolder + `/(\d+)/`)
	// converted matches a video for browsers where version 0.1.0 kept it, among the copies.
	converted = regexp.MustCompile(`^videos/\d+/playable/`)
)

// ownItems narrows the files that lie in another Library, such as one that has
// lost its database, to one account's originals. It takes the folder with this
// account's name, and another person's only if the paths name that folder itself.
func (im *Importer) ownItems(ctx context.Context, owner int64, paths []string, found []store.QueuedFile) ([]store.QueuedFile, error) {
	account, err := store.Read(ctx, im.db, func(tx store.Tx) (store.Owner, error) { return store.FindOwner(tx, owner) })
	if err != nil {
		return nil, err
	}
	libraries := map[string]map[string]bool{}
	for _, it := range found {
		if match := stored.FindStringSubmatch(it.Path); match != nil {
			if libraries[match[1]] == nil {
				libraries[match[1]] = map[string]bool{}
			}
			libraries[match[1]][match[2]] = true
		}
	}
	for library, folders := range libraries {
		if !isLibrary(library) {
			continue
		}
		own, err := ownFolder(library, slices.Sorted(maps.Keys(folders)), paths, account.Name)
		if err != nil {
			return nil, err
		}
		found = slices.DeleteFunc(found, func(it store.QueuedFile) bool {
			rest, isOwn := strings.CutPrefix(it.Path, own)
			return strings.HasPrefix(it.Path, library+"/") && (!isOwn || converted.MatchString(rest))
		})
	}
	return found, nil
}

// isLibrary goes by a folder's name or, if it was renamed, by what else a Library holds.
func isLibrary(folder string) bool {
	return filepath.Base(folder) == "library" || slices.ContainsFunc([]string{store.RosterName, disk.LocksFolder}, func(name string) bool {
		_, err := os.Stat(filepath.Join(folder, name))
		return err == nil
	})
}

// ownFolder returns the path of the one of some accounts' folders that is to be imported.
func ownFolder(library string, folders, paths []string, account string) (string, error) {
	names := store.ReadRoster(disk.Folder(library))
	var choices []string
	for _, folder := range folders {
		path := filepath.Join(library, store.FootageFolder, folder)
		chosen := slices.ContainsFunc(paths, func(given string) bool { return strings.HasPrefix(filepath.Clean(given)+"/", path+"/") })
		if strings.EqualFold(names[folder], account) || len(folders) == 1 && (chosen || len(names) == 0) {
			return path + "/", nil
		}
		if names[folder] != "" {
			path += " (" + names[folder] + ")"
		}
		choices = append(choices, path)
	}
	return "", fault.Invalid.Errorf("the Library in %s holds no footage under the name %q; import each of these folders by itself, with its owner as --user: %s",
		library, account, strings.Join(choices, ", "))
}
