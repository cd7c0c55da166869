package ingest

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"egolens/server/internal/library/store"
	"egolens/shared/diary"
)

// leastTogether is how long two folders must overlap. One folder's last video may run a little into the next's first.
const leastTogether = 10 * diary.Second

// noteTogether stores which of an import's folders were filmed at the same time as another.
func noteTogether(tx store.Tx, i store.Import) error {
	folders, err := i.FolderSpans(tx)
	if err != nil {
		return err
	}
	return i.SetTogether(tx, together(folders))
}

// together returns the folders that overlap another in time, each named by the part of its path where the two differ.
func together(folders []diary.Piece[string]) (names []string) {
	slices.SortFunc(folders, func(a, b diary.Piece[string]) int { return cmp.Compare(a.Start, b.Start) })
	for i, first := range folders {
		for _, second := range folders[i+1:] {
			if second.Start >= first.End {
				break
			}
			if first.Value != second.Value && first.Intersect(second.Span).Len() >= leastTogether {
				names = append(names, apart(first.Value, second.Value), apart(second.Value, first.Value))
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// apart returns the first name in a folder's path that another's does not have there.
func apart(folder, other string) string {
	theirs := strings.Split(other, "/")
	for i, name := range strings.Split(folder, "/") {
		if i >= len(theirs) || name != theirs[i] {
			return name
		}
	}
	return path.Base(folder)
}
