package batch

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// OutputStems drops repeated inputs. It returns the others, and by path the stem of
// each one's output files. Inputs that share a stem keep as many parent folders
// as tell them apart, and those in one folder keep their extensions.
func OutputStems(inputs []Input) ([]Input, map[string]string) {
	// Names that differ only in case or in Unicode form are one file on macOS and on a memory card.
	fold := func(name string) string { return strings.ToLower(norm.NFC.String(name)) }
	type name struct {
		path, extension string
		parts           []string // of the absolute path, without the extension
	}
	var distinct []Input
	var names []*name
	seen, twins := map[string]bool{}, map[string]int{}
	for _, in := range inputs {
		absolute, _ := filepath.Abs(in.Path) // a path that cannot be made so cannot be read either
		if seen[absolute] {
			continue
		}
		seen[absolute] = true
		n := &name{path: in.Path}
		if folder := in.Photos != nil && in.Photos[0].Path != in.Path; !folder {
			n.extension = filepath.Ext(absolute)
		}
		n.parts = strings.Split(strings.TrimSuffix(absolute, n.extension), string(filepath.Separator))
		twins[fold(filepath.Join(n.parts...))]++
		distinct, names = append(distinct, in), append(names, n)
	}
	for _, n := range names {
		if twins[fold(filepath.Join(n.parts...))] > 1 {
			n.parts[len(n.parts)-1] += n.extension
		}
	}

	stems, taken := map[string]string{}, map[string]int{}
	for depth := 1; len(names) > 0; depth++ {
		tail := func(n *name) string { return filepath.Join(n.parts[max(len(n.parts)-depth, 0):]...) }
		uses := map[string]int{}
		for _, n := range names {
			uses[fold(tail(n))]++
		}
		names = slices.DeleteFunc(names, func(n *name) bool {
			stem := tail(n)
			if uses[fold(stem)] > 1 && depth < len(n.parts) {
				return false
			}
			if taken[fold(stem)]++; taken[fold(stem)] > 1 || stem == "" {
				stem = fmt.Sprintf("%s (%d)", stem, taken[fold(stem)])
			}
			stems[n.path] = stem
			return true
		})
	}
	return distinct, stems
}
