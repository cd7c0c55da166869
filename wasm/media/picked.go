package media

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"egolens/shared/footage"
)

// Picked is a file and its path below what the user dropped.
type Picked struct {
	File File   `json:"file"`
	Path string `json:"path"`
}

// Kind says whether the file is a video or a photo.
func (p Picked) Kind() footage.Kind { return footage.KindOf(p.File.Name) }

// byProducts returns the paths of the files that only repeat or describe others, such as previews and sidecars.
func byProducts(files []Picked) map[string]bool {
	// The moving part of a Live Photo lasts 3 s, which no phone makes this large.
	const longestLiveVideo = 12 << 20
	sizes := map[string]int64{}
	for _, file := range files {
		sizes[file.Path] = file.File.Size
	}
	return footage.ByProducts(slices.Collect(maps.Keys(sizes)), func(link footage.Link) bool {
		switch link.Relation {
		case footage.Smaller, footage.Poster:
			return sizes[link.Path] <= sizes[link.Original]
		case footage.LiveVideo:
			return strings.HasPrefix(path.Base(link.Path), "IMG_") && sizes[link.Path] <= longestLiveVideo
		default:
			return true
		}
	})
}

// Footage returns the videos and photos among files, in the order of their names,
// and a message for each kind of other file that a person put there.
func Footage(files []Picked) ([]Picked, Skips, error) {
	var found []Picked
	others, repeats := map[string][]Picked{}, byProducts(files)
	for _, file := range slices.SortedFunc(slices.Values(files), func(a, b Picked) int { return footage.Compare(a.Path, b.Path) }) {
		switch extension := strings.ToLower(path.Ext(file.Path)); {
		case repeats[file.Path] || slices.ContainsFunc(strings.Split(file.Path, "/"), footage.Hidden):
		case file.Kind() == footage.Other:
			others[extension] = append(others[extension], file)
		default:
			found = append(found, file)
		}
	}
	switch {
	case len(found) == 0 && len(files) == 1:
		return nil, nil, fmt.Errorf("%s is not a video or a photo; choose a file such as MP4, MOV, JPEG or HEIC", files[0].Path)
	case len(found) == 0:
		return nil, nil, errors.New("there is no video or photo among these files; choose some such as MP4, MOV, JPEG or HEIC")
	}
	skipped := Skips{}
	for _, extension := range slices.Sorted(maps.Keys(others)) {
		name := others[extension][0].Path
		if more := len(others[extension]) - 1; more > 0 {
			name += fmt.Sprintf(" and %d more like it", more)
		}
		skipped = append(skipped, name+": left out, as no known kind of video or photo; use MP4, MOV, JPEG or HEIC")
	}
	return found, skipped, nil
}

// Skips is a message for each file that could not be used.
type Skips []string

// Add notes why a file was left out.
func (s *Skips) Add(file Picked, cause error) {
	*s = append(*s, file.Path+": "+Unnamed(cause, file.File.Name).Error())
}

// Unnamed drops the file's name, with which the server's messages begin.
func Unnamed(err error, name string) error {
	if rest, found := strings.CutPrefix(err.Error(), name+": "); found {
		return errors.New(rest)
	}
	return err
}
