// Package footage knows how cameras write their cards: whether a file is a photo,
// a video or a by-product, in which order files come, and when they were taken.
// What is particular to a maker is in the table in maker.go. The package opens
// no file itself, so the browser uses it too.
package footage

import (
	"cmp"
	"path"
	"strings"
)

// Kind is what a file holds.
type Kind string

// The kinds of file.
const (
	Other Kind = ""
	Photo Kind = "photo"
	Video Kind = "video"
)

// KindOf goes by a file's extension, in either case. Hidden files, such as the
// "._" twins that macOS leaves on a card, are Other; so are a camera's own
// thumbnails and previews (.THM, .LRV).
func KindOf(name string) Kind {
	if Hidden(baseName(name)) {
		return Other
	}
	return KindOfExtension(name)
}

// KindOfExtension is KindOf for a file that may be hidden.
func KindOfExtension(name string) Kind {
	switch strings.ToLower(path.Ext(baseName(name))) {
	case ".jpg", ".jpeg", ".jfif", ".png", ".heic", ".heif", ".hif", ".avif", ".webp", ".bmp", ".tif", ".tiff", ".insp":
		return Photo
	case ".mp4", ".m4v", ".mov", ".3gp", ".mkv", ".webm", ".avi", ".mts", ".m2ts", ".m2t", ".ts",
		".mpg", ".mpeg", ".mod", ".tod", ".wmv", ".flv", ".ogv", ".dv", ".mxf", ".y4m", ".insv", ".360", ".osv":
		return Video
	}
	return Other
}

// Hidden reports whether a file or folder of this name is out of its owner's
// sight, and so is not read as footage.
func Hidden(name string) bool {
	return strings.HasPrefix(name, ".") && name != "." && name != ".." || Litter(name)
}

// Litter reports whether a file or folder of this name is a system's own. What
// is otherwise Hidden may be somebody's only copy.
func Litter(name string) bool { return litter.MatchString(name) }

var litter = re(`(?i)^(?:\._|\.trash-\d+$|\.spotlight-v|\.documentrevisions-v|` +
	`(?:\.(?:trash|trashes|thumbnails?|thumbs|@__thumb|cache|git|appledouble|fseventsd|temporaryitems)|` +
	`__macosx|\$recycle\.bin|system volume information|lost\+found|@eadir)$)`)

// Compare orders names as people do: without regard to case, and with "clip2"
// before "clip10". Only equal names compare as equal.
func Compare(a, b string) int {
	x, y := strings.ToLower(a), strings.ToLower(b)
	for x != "" && y != "" {
		m, n := leadingDigits(x), leadingDigits(y)
		order := 0
		if m > 0 && n > 0 {
			p, q := strings.TrimLeft(x[:m], "0"), strings.TrimLeft(y[:n], "0")
			order = cmp.Or(cmp.Compare(len(p), len(q)), strings.Compare(p, q))
		} else {
			order, m, n = cmp.Compare(x[0], y[0]), 1, 1
		}
		if order != 0 {
			return order
		}
		x, y = x[m:], y[n:]
	}
	return cmp.Or(cmp.Compare(len(x), len(y)), strings.Compare(a, b))
}

func leadingDigits(text string) int { return len(text) - len(strings.TrimLeft(text, "0123456789")) }

// split cuts a path after its last separator, of either kind.
func split(name string) (folder, base string) {
	at := strings.LastIndexAny(name, `/\`) + 1
	return name[:at], name[at:]
}

func baseName(name string) string {
	_, base := split(name)
	return base
}

func stem(name string) string {
	base := baseName(name)
	return strings.TrimSuffix(base, path.Ext(base))
}
