package labelfile

import (
	"path"
	"strings"

	"golang.org/x/text/unicode/norm"

	"egolens/shared/footage"
)

// FoldName returns what the spellings of a file's name have in common on Windows
// and macOS, where letter case and the coding of accents make no difference.
func FoldName(name string) string { return strings.ToLower(norm.NFC.String(name)) }

// Stem returns the key under which a video is found by name: without its folder
// or extension, and with underscores for spaces, as web servers store uploads.
func Stem(name string) string {
	if name = baseName(name); footage.KindOf(name) != footage.Other {
		name = strings.TrimSuffix(name, path.Ext(name))
	}
	return strings.ReplaceAll(FoldName(name), " ", "_")
}

// Absolute reports whether a path starts from the root of a disk, on any system.
func Absolute(name string) bool {
	name = Slashed(name)
	return strings.HasPrefix(name, "/") || len(name) > 2 && name[1:3] == ":/"
}

// Slashed returns a path with forward slashes.
func Slashed(name string) string { return strings.ReplaceAll(name, `\`, "/") }

// SharedFolders counts the folders that are alike just above two files.
func SharedFolders(a, b string) int {
	return sharedTail(parts(path.Dir(Slashed(a))), parts(path.Dir(Slashed(b))))
}

func baseName(name string) string { return path.Base(Slashed(name)) }

// parts returns the folded names in a path, without "." and "..".
func parts(name string) []string {
	var names []string
	for part := range strings.SplitSeq(path.Clean(FoldName(Slashed(name))), "/") {
		if part != "" && part != "." && part != ".." {
			names = append(names, part)
		}
	}
	return names
}

// sharedTail counts the parts that are alike at the ends of two paths.
func sharedTail(a, b []string) int {
	n := 0
	for n < len(a) && n < len(b) && a[len(a)-1-n] == b[len(b)-1-n] {
		n++
	}
	return n
}

// compatible reports whether two paths can be one: the longer ends in the shorter.
func compatible(a, b []string) bool { return sharedTail(a, b) == min(len(a), len(b)) }
