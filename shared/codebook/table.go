package codebook

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"egolens/shared/table"
)

// The names of a header's columns, as table.Fold writes them.
var (
	activityHeads = []string{
		"activity", "activities", "activityname", "label", "labels", "annotation", "behaviour", "behavior", "behaviorcode", "action",
		"name", "classname", "class",
		"activité", "activités", "activite", "aktivität", "tätigkeit", "actividad", "attività", "atividade", "activiteit", "aktivitet", "活动", "活動", "활동", //nolint:misspell // other languages
	}
	// categoryHeads come before any numbered level, and subcategoryHeads after the first.
	categoryHeads = []string{
		"domain", "maincategory", "majorheading", "category", "categories", "behavioralcategory", "group", "parent",
		"catégorie", "categorie", "kategorie", "categoría", "categoria", "kategori", "类别", "カテゴリ", "범주",
	}
	subcategoryHeads = []string{"subcategory", "subgroup", "subdomain", "subsubcategory"}
	codeHeads        = []string{"code", "codes", "activitycode", "id", "classid", "activityid", "index", "number", "no"}
	descriptionHeads = []string{
		"description", "descriptions", "definition", "definitions", "meaning", "title",
		"beschreibung", "descripción", "descripcion", "descrizione", "descrição", "beschrijving", "beskrivning", "描述", "説明", "설명", //nolint:misspell // other languages
	}
	otherHeads = []string{"notes", "note", "comment", "comments", "example", "examples", "colour", "color", "key", "met", "mets"}
	// commonWords are heads that may as well be an activity or a category.
	commonWords = []string{"class", "name", "action", "group", "parent", "code", "notes", "note", "comment", "title", "colour", "color"}
)

// level returns the number in a head such as "Level 2", or 0.
func level(head string) (number int) {
	for _, word := range []string{"level", "tier", "category", "l"} {
		if digit, found := strings.CutPrefix(table.Fold(head), word); found && len(digit) == 1 && unicode.IsDigit(rune(digit[0])) {
			return int(digit[0]-'0') + 1 // some count from 0
		}
	}
	return 0
}

// heads counts the cells of a line that can name a column, and those of them that can be nothing else.
func heads(cells []string) (known, certain int) {
	all := slices.Concat(activityHeads, categoryHeads, subcategoryHeads, codeHeads, descriptionHeads, otherHeads)
	for _, cell := range cells {
		if head := table.Fold(cell); level(cell) > 0 || slices.Contains(all, head) {
			if known++; !slices.Contains(commonWords, head) {
				certain++
			}
		}
	}
	return known, certain
}

// isHeader reports whether a line names the columns. Below the first line, one
// common word does not make it so: "school,class" is an activity.
func isHeader(t *table.Table) bool {
	known, certain := heads(t.Columns)
	first := strings.Trim(t.Title, ",;\t\n") == ""
	if t.Has(activityHeads) {
		return first || certain > 0 || known > 1
	}
	return len(layout(t)) > 0 && (known > 1 && certain > 0 || first && known == len(t.Columns))
}

// startsWithHeader reports whether the first line of a text has nothing but the names of several columns.
func startsWithHeader(text string) bool {
	line, _, _ := strings.Cut(text, "\n")
	t, _ := table.FindHeader(line, func(t *table.Table) bool {
		known, certain := heads(t.Columns)
		return known == len(t.Columns) && known > 1 && certain > 0
	})
	return t != nil && isHeader(t)
}

// layout returns the columns that hold an activity's levels, the widest first and its name last.
func layout(t *table.Table) []int {
	var columns, numbered []int
	add := func(heads ...string) {
		if column := t.Column(heads...); column >= 0 {
			columns = append(columns, column)
		}
	}
	for column, head := range t.Columns {
		if level(head) > 0 {
			numbered = append(numbered, column)
		}
	}
	slices.SortStableFunc(numbered, func(a, b int) int { return level(t.Columns[a]) - level(t.Columns[b]) })
	for _, head := range categoryHeads {
		add(head)
	}
	columns = append(columns, numbered[:min(1, len(numbered))]...)
	for _, head := range subcategoryHeads {
		add(head)
	}
	columns = append(columns, numbered[min(1, len(numbered)):]...)

	// A code such as "eat" is a name. One such as 5035 or A1 only stands for a name.
	code := t.Column(codeHeads...)
	worded := code >= 0 && slices.ContainsFunc(t.Rows, func(row table.Row) bool {
		return len(row.Cell(code)) > 2 && !strings.ContainsFunc(row.Cell(code), unicode.IsDigit)
	})
	switch {
	case t.Has(activityHeads):
		add(activityHeads...)
	case len(columns) > 1:
	case worded || !t.Has(descriptionHeads) && len(columns) == 0:
		add(codeHeads...)
	case code >= 0 || len(columns) == 0:
		add(descriptionHeads...)
	}
	return columns
}

// tableEntries returns an entry for each row of a table.
func tableEntries(text string) ([]entry, error) {
	t, err := table.FindHeader(text, isHeader)
	if err != nil {
		return nil, err
	}
	var columns []int
	described, headless := -1, t == nil
	if headless {
		if t, err = table.ParseHeadless(text); err != nil {
			return nil, err
		}
		for i := range t.Columns {
			columns = append(columns, i)
		}
	} else {
		if err := t.ReadRows(); err != nil {
			return nil, err
		}
		// In a table of numbered codes, the description is the activity's name.
		if columns = layout(t); !slices.Contains(columns, t.Column(descriptionHeads...)) {
			described = t.Column(descriptionHeads...)
		}
	}

	var entries []entry
	above, named := make([]string, len(columns)), t.Has(activityHeads)
	for _, row := range t.Rows {
		begun := named // beside a column of names, an empty category is none
		for level, column := range columns {
			if begun = begun || row.Cell(column) != ""; begun {
				above[level] = row.Cell(column)
			}
		}
		levels := split(strings.Join(above, ";"))
		if len(levels) == 0 {
			return nil, fmt.Errorf("row %d names no activity; fill it in or delete the row", row.Number)
		}
		entries = append(entries, entry{levels, table.Clean(row.Cell(described))})
	}
	if headless && len(columns) > 1 && endInDescriptions(entries) {
		return nil, errors.New("its last column looks like descriptions, but no header says so; add a first row such as activity,description or category,activity")
	}
	return entries, nil
}

// endInDescriptions reports whether most last levels are sentences, each alone in its category.
func endInDescriptions(entries []entry) bool {
	const sentenceWords = 4
	members, sentences := map[string]int{}, 0
	parent := func(e entry) string { return strings.Join(e.levels[:len(e.levels)-1], ";") }
	for _, e := range entries {
		members[parent(e)]++
	}
	for _, e := range entries {
		if len(e.levels) > 1 && members[parent(e)] == 1 && len(strings.Fields(e.levels[len(e.levels)-1])) >= sentenceWords {
			sentences++
		}
	}
	return 2*sentences >= len(entries) && sentences > 0
}
