package filetakes

import (
	"slices"
	"strings"

	"egolens/wasm/media"
	"egolens/wasm/project"
)

// place is what a file's folders say of it. Either name may be "".
type place struct{ activity, performer string }

// placesOf reads folders as the commands do: one for each activity, and within
// those perhaps one for each performer. The folders that hold the whole set name
// nothing. Where the project's activities are the inner folders, the outer ones
// are the performers.
func placesOf(files []media.Picked, t project.Teaching) []place {
	folders := make([][]string, len(files))
	for i, file := range files {
		parts := strings.Split(file.Path, "/")
		folders[i] = parts[:len(parts)-1]
	}
	known := func(name string) bool {
		_, found := t.Named(strings.Join(strings.Fields(name), " "))
		return found
	}
	for holdsTheSet(folders, known) {
		for i := range folders {
			folders[i] = folders[i][min(1, len(folders[i])):]
		}
	}
	inverted := !slices.ContainsFunc(namesAt(folders, 0), known) && slices.ContainsFunc(namesAt(folders, 1), known)
	places := make([]place, len(files))
	for i, names := range folders {
		switch {
		case len(names) == 1:
			places[i] = place{activity: names[0]}
		case len(names) > 1 && inverted:
			places[i] = place{activity: names[1], performer: names[0]}
		case len(names) > 1:
			places[i] = place{activity: names[0], performer: names[1]}
		}
	}
	return places
}

// holdsTheSet reports whether there is one outermost folder, which holds the activities and is not itself one.
func holdsTheSet(folders [][]string, known func(string) bool) bool {
	outer, inner := namesAt(folders, 0), namesAt(folders, 1)
	hasOwnFiles := slices.ContainsFunc(folders, func(names []string) bool { return len(names) == 1 })
	return len(outer) == 1 && !known(outer[0]) && (len(inner) > 1 || len(inner) == 1 && !hasOwnFiles)
}

// namesAt returns the different names of the folders at some depth.
func namesAt(folders [][]string, depth int) (names []string) {
	for _, path := range folders {
		if depth < len(path) && !slices.Contains(names, path[depth]) {
			names = append(names, path[depth])
		}
	}
	return names
}
