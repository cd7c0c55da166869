package labelfile

import (
	"cmp"
	"strings"

	"golang.org/x/text/unicode/norm"

	"egolens/shared/table"
)

// Fold returns what all spellings of a name have in common.
func Fold(name string) string {
	return strings.TrimSuffix(strings.ToLower(norm.NFKC.String(table.Clean(name))), ".")
}

// Spellings gives names that differ only in case, spacing, a full stop or the coding
// of letters the form in which they first came. Otherwise one person could fall on
// both sides of a split, and one activity's minutes be counted as two's.
type Spellings map[string]string

// Of returns a name in the form in which it first came.
func (s Spellings) Of(name string) string {
	key := cmp.Or(Fold(name), table.Clean(name))
	if _, seen := s[key]; !seen {
		s[key] = norm.NFC.String(table.Clean(name))
	}
	return s[key]
}
