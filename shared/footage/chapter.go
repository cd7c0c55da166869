package footage

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// chapter is a file's place in a recording.
type chapter struct {
	recording string
	number    int
}

// Recordings groups files into recordings, in the order given, and returns their
// indexes. Each file is one by itself, except that the chapters of a video in one
// folder join, in their own order, for as long as none is missing.
func Recordings(paths []string, captures []Capture) [][]int {
	chapters := chaptersOf(paths, captures)
	next, follows := map[int]int{}, make([]bool, len(paths))
	for c, i := range chapters {
		if j, ok := chapters[chapter{c.recording, c.number + 1}]; ok {
			next[i], follows[j] = j, true
		}
	}
	var recordings [][]int
	for i := range paths {
		if follows[i] {
			continue
		}
		var files []int
		for at, more := i, true; more; at, more = next[at] {
			files = append(files, at)
		}
		recordings = append(recordings, files)
	}
	return recordings
}

// chaptersOf returns the index of each file that may be a chapter. Renamed
// chapters are known by the start that they share, and by their own numbers or
// else by names that differ only in their digits.
func chaptersOf(paths []string, captures []Capture) map[chapter]int {
	chapters, unnumbered := map[chapter]int{}, map[string][]int{}
	for i, name := range paths {
		if KindOf(name) != Video {
			continue
		}
		folder, base := split(name)
		switch c, named := namedChapter(strings.ToLower(base)); {
		case named:
			chapters[chapter{folder + c.recording, c.number}] = i
		case captures[i].Recording == "":
		case captures[i].Chapter > 0:
			chapters[chapter{folder + captures[i].Recording, captures[i].Chapter}] = i
		default:
			recording := folder + captures[i].Recording + strings.Join(strings.FieldsFunc(base, unicode.IsDigit), "#")
			unnumbered[recording] = append(unnumbered[recording], i)
		}
	}
	for recording, files := range unnumbered {
		slices.SortFunc(files, func(i, j int) int { return Compare(paths[i], paths[j]) })
		for number, i := range files {
			chapters[chapter{recording, number}] = i
		}
	}
	return chapters
}

// namedChapter reads a name as a maker gives it. Whatever has been added to it
// must be the same for all chapters, except for a time.
func namedChapter(base string) (chapter, bool) {
	for _, m := range makers {
		for _, pattern := range m.chapters {
			if found := groups(pattern, base); found != nil {
				number, _ := strconv.Atoi(cmp.Or(found["chapter"], "0"))
				added := datedName.ReplaceAllString(pattern.ReplaceAllString(base, " "), "")
				return chapter{fmt.Sprintln(pattern, found[""], added), number}, true
			}
		}
	}
	return chapter{}, false
}
