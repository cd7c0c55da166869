package labelfile

import (
	"cmp"
	"strings"

	"golang.org/x/text/unicode/norm"

	"egolens/shared/diary"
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

// activities spells labels as a diary does, level by level.
type activities struct {
	// known has the diary's own names, each of which stays as it is even if two are alike.
	known map[string]bool
	// below has the spellings of the levels beneath each category.
	below map[string]Spellings
}

func newActivities(names []string) activities {
	a := activities{map[string]bool{}, map[string]Spellings{}}
	for _, name := range names {
		a.spell(name)
		a.known[name] = true
	}
	return a
}

func (a activities) spell(label string) string {
	if a.known[label] {
		return label
	}
	name := ""
	for level := range strings.SplitSeq(label, diary.Levels) {
		if a.below[name] == nil {
			a.below[name] = Spellings{}
		}
		if level = a.below[name].Of(level); level != "" {
			name += level + diary.Levels
		}
	}
	return strings.TrimSuffix(name, diary.Levels)
}
