package footage

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// GoPro names chapter cc of recording NNNN GXccNNNN or GHccNNNN. Older models
// name the first GOPRNNNN and the rest GPccNNNN, counting again from 01.
var chapterName = regexp.MustCompile(`^G(?:([XH])(\d\d)|OPR|P(\d\d))(\d{4})$`)

// Recordings groups files into recordings, in the order given. Each file is one
// by itself, except that a GoPro's chapters in one folder join, in their own
// order, for as long as none is missing.
func Recordings(paths []string) [][]string {
	type chapter struct {
		recording string
		number    int
	}
	chapters := map[chapter]int{} // the index of each
	for i, name := range paths {
		parts := chapterName.FindStringSubmatch(strings.ToUpper(stem(name)))
		if parts == nil || KindOf(name) != Video {
			continue
		}
		folder, base := split(name)
		number, _ := strconv.Atoi(cmp.Or(parts[2], parts[3], "0"))
		chapters[chapter{folder + parts[1] + parts[4] + strings.ToUpper(base[len(stem(name)):]), number}] = i
	}

	next, follows := map[int]int{}, make([]bool, len(paths))
	for c, i := range chapters {
		if j, ok := chapters[chapter{c.recording, c.number + 1}]; ok {
			next[i], follows[j] = j, true
		}
	}
	var recordings [][]string
	for i := range paths {
		var files []string
		for at, more := i, !follows[i]; more; at, more = next[at] {
			files = append(files, paths[at])
		}
		recordings = append(recordings, files)
	}
	return slices.DeleteFunc(recordings, func(files []string) bool { return files == nil })
}
