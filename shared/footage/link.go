package footage

import (
	"path"
	"slices"
	"strings"
)

// Relation is what a file's name suggests that it is to some footage.
type Relation int

// The relations.
const (
	// Metadata is what a sidecar holds.
	Metadata Relation = iota
	// Preview is a camera's small copy of a video, in a kind of file that is not read.
	Preview
	// Smaller is a proxy or a resized copy.
	Smaller
	// Version is an edited or converted copy.
	Version
	// Poster is a photo that stands for a video.
	Poster
	// LiveVideo is the moving part of a Live Photo.
	LiveVideo
	// OtherView is what a second lens saw at the same time. It is footage worth
	// keeping, so confirm it only to count each moment once.
	OtherView
)

// joins reports whether files of these kinds can be so related.
func (r Relation) joins(file, original Kind) bool {
	switch r {
	case Metadata:
		return file == Other
	case Preview:
		return file == Other && original == Video
	case Poster:
		return file == Photo && original == Video
	case LiveVideo:
		return file == Video && original == Photo
	default:
		return file == original
	}
}

// Link says that the file at Path is named as if it belonged to the footage at Original.
type Link struct {
	Relation       Relation
	Path, Original string
}

// takeoutStem is the length to which Google Takeout cuts a name before it adds ".json".
const takeoutStem = 46

// Links returns the links that the names of some files suggest among them.
func Links(paths []string) (links []Link) {
	originals := map[string][]string{} // by each name that a rule may give
	for _, name := range paths {
		if KindOf(name) == Other {
			continue
		}
		whole := normal(name)
		keys := []string{whole, strings.TrimSuffix(whole, path.Ext(whole))}
		if folder, base := split(whole); len([]rune(base)) > takeoutStem {
			keys = append(keys, folder+string([]rune(base)[:takeoutStem]))
		}
		for _, key := range slices.Compact(keys) {
			originals[key] = append(originals[key], name)
		}
	}
	for _, name := range paths {
		whole, kind := normal(name), KindOf(name)
		for rule := range linkRules {
			if (rule.relation == Metadata || rule.relation == Preview) != (kind == Other) || !rule.pattern.MatchString(whole) {
				continue
			}
			for _, original := range originals[rule.pattern.ReplaceAllString(whole, rule.original)] {
				if original != name && rule.relation.joins(kind, KindOf(original)) {
					links = append(links, Link{rule.relation, name, original})
				}
			}
		}
	}
	return links
}

func linkRules(yield func(linkRule) bool) {
	for i := range makers {
		for _, rule := range makers[i].links {
			if !yield(rule) {
				return
			}
		}
	}
}

// ByProducts returns those of some files that nobody would miss: what a camera
// or a system writes for its own use, and what repeats or describes footage that
// is among them. Names can agree by chance, so confirm is asked about each link.
func ByProducts(paths []string, confirm func(Link) bool) map[string]bool {
	found := map[string]bool{}
	for _, name := range paths {
		if IsByProduct(name) {
			found[name] = true
		}
	}
	for _, link := range Links(paths) {
		if !found[link.Path] && confirm(link) {
			found[link.Path] = true
		}
	}
	return found
}

// IsByProduct reports whether a file is a by-product whatever lies beside it.
// A photo or a video never is.
func IsByProduct(name string) bool {
	if KindOf(name) != Other {
		return false
	}
	whole := normal(name)
	return Hidden(baseName(name)) ||
		slices.ContainsFunc(makers, func(m maker) bool { return m.byProducts != nil && m.byProducts.MatchString(whole) })
}

// MayBeSidecar reports whether a file is named as sidecars are, and so may have
// to be read with the footage beside it.
func MayBeSidecar(name string) bool {
	whole := normal(name)
	for rule := range linkRules {
		if rule.relation == Metadata && rule.pattern.MatchString(whole) {
			return true
		}
	}
	return false
}

// normal returns a path as the makers' patterns expect it: in lower case, with
// a slash before each part.
func normal(name string) string { return "/" + strings.ToLower(strings.ReplaceAll(name, `\`, "/")) }
