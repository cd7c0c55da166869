package ingest

import (
	"errors"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"egolens/server/internal/library/store"
	"egolens/shared/footage"
)

var errHidden = errors.New("it is hidden; to import it, remove the dot that begins its name or its folder's")

// hidden reports whether a file is hidden, or lies in a hidden folder that the user did not ask for by name.
func (o Options) hidden(it store.QueuedFile) bool {
	hides := func(name string) bool { return slices.ContainsFunc(strings.Split(name, "/"), footage.Hidden) }
	return hides(path.Base(it.Name)) || hides(it.Name) && !slices.ContainsFunc(o.Paths, func(root string) bool {
		below, err := filepath.Rel(root, it.Path)
		return err == nil && filepath.IsLocal(below) && !hides(filepath.ToSlash(below))
	})
}

// negligible reports whether a file is hidden and is no footage, so that no report need name it.
func (o Options) negligible(it store.QueuedFile) bool {
	return o.hidden(it) && footage.KindOfExtension(it.Name) == footage.Other
}
