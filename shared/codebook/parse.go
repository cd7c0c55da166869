package codebook

import (
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"egolens/shared/table"
)

// Limits on an imported book.
const (
	MaxBytes  = 4 << 20
	MaxCodes  = 5000
	MaxLevels = 8
	// MaxDescriptions is the most that are read for one activity. Later ones are left aside.
	MaxDescriptions = 20
)

// Read imports a code book from a file of that name.
//
// A .csv, .tsv or .xlsx file has one activity a row and one level a column, the
// widest first; empty cells at a row's start repeat the row above. Or it has a
// header, which says where the names, the levels above them and the descriptions
// are. An activity may have a row for each of several descriptions. Other
// columns are left aside. Of a workbook, the first sheet is read.
//
// Any other file has one activity a line, indented under its category or with
// its levels joined by semicolons.
//
// Activities of one name in different categories get their category in brackets.
func Read(name string, r io.Reader) (Book, error) {
	sheets, err := table.Sheets(name, r)
	if err != nil {
		return Book{}, fmt.Errorf("%s: %w", name, err)
	}
	text := sheets[0].Text
	if len(text) > MaxBytes {
		return Book{}, fmt.Errorf("%s is larger than %d MB; check that it is a list of activities", name, MaxBytes>>20)
	}
	var entries []entry
	extension := path.Ext(name)
	if strings.EqualFold(extension, ".csv") || strings.EqualFold(extension, ".tsv") || table.IsWorkbook(name) || startsWithHeader(text) {
		if entries, err = tableEntries(text); err != nil {
			return Book{}, fmt.Errorf("%s: %w", name, err)
		}
	} else {
		entries = outlineEntries(text)
	}
	if slices.ContainsFunc(entries, func(e entry) bool { return len(e.levels) > MaxLevels }) {
		return Book{}, fmt.Errorf("%s has more than %d levels; check that it is a list of activities", name, MaxLevels)
	}
	book := Book{Title: strings.TrimSuffix(path.Base(name), extension), Codes: leaves(entries)}
	switch {
	case len(book.Codes) == 0:
		return Book{}, fmt.Errorf("%s names no activity; write one a line", name)
	case len(book.Codes) > MaxCodes:
		return Book{}, fmt.Errorf("%s names %d activities, more than the %d allowed; shorten it", name, len(book.Codes), MaxCodes)
	}
	return book, nil
}

// entry is one line or row of a code book's file.
type entry struct {
	levels      []string
	description string
}

// outlineEntries returns an entry for each line of an outline.
func outlineEntries(text string) []entry {
	type open struct {
		indent int
		levels []string
	}
	var entries []entry
	stack := []open{{indent: -1}}
	for line := range strings.Lines(text) {
		body := strings.TrimLeft(line, " \t\u00a0")
		indent := len(line) - len(body)
		for _, bullet := range []string{"- ", "* ", "• "} {
			body = strings.TrimPrefix(body, bullet)
		}
		own := split(body)
		if len(entries) == 0 && len(own) == 1 && slices.Contains([]string{"activity", "activities", "label", "labels"}, table.Fold(own[0])) {
			continue // a heading
		}
		if len(own) == 0 || strings.HasPrefix(body, "# ") {
			continue
		}
		for stack[len(stack)-1].indent >= indent {
			stack = stack[:len(stack)-1]
		}
		levels := slices.Concat(stack[len(stack)-1].levels, own)
		entries = append(entries, entry{levels: levels})
		if len(levels) > MaxLevels {
			break // Read refuses it
		}
		stack = append(stack, open{indent, levels})
	}
	return entries
}

func split(joined string) []string {
	var levels []string
	for level := range strings.SplitSeq(joined, ";") {
		if level = table.Clean(level); level != "" {
			levels = append(levels, level)
		}
	}
	return levels
}

// leaves returns a code for each distinct path that has nothing beneath it.
func leaves(entries []entry) []Code {
	key := func(levels ...string) string { return strings.ToLower(strings.Join(levels, ";")) }
	categories := map[string]bool{}
	for _, e := range entries {
		for depth := 1; depth < len(e.levels); depth++ {
			categories[key(e.levels[:depth]...)] = true
		}
	}
	var codes []Code
	place, uses := map[string]int{}, map[string]int{}
	for _, e := range entries {
		path, last := key(e.levels...), len(e.levels)-1
		if categories[path] {
			continue
		}
		if _, known := place[path]; !known {
			place[path], codes = len(codes), append(codes, Code{Name: e.levels[last], Parents: e.levels[:last:last]})
			uses[key(e.levels[last])]++
		}
		code := &codes[place[path]]
		if e.description != "" && len(code.Descriptions) < MaxDescriptions && !slices.Contains(code.Descriptions, e.description) {
			code.Descriptions = append(code.Descriptions, e.description)
		}
	}
	for i, code := range codes {
		if uses[key(code.Name)] > 1 && len(code.Parents) > 0 {
			codes[i].Name += " (" + strings.Join(code.Parents, ", ") + ")"
		}
	}
	return codes
}
