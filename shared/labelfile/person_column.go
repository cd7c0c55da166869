package labelfile

import (
	"slices"
	"strings"
	"unicode"

	"egolens/shared/spreadsheet"
	"egolens/shared/table"
)

var (
	// personNames are the names of a column of people. The first is the documented one.
	personNames = slices.Concat(withEndings("person", "participant", "subject", "wearer", "user"), []string{"pid", "ppid", "ptid"},
		withEndings("patient", "respondent", "volunteer", "subj"))
	// vagueNames are those of a column that may hold people, but also row numbers, activities or a study's name.
	vagueNames = []string{"studyid", "id", "name", "fullname", "firstname", "recordid", "sid", "uid", "code", "who"}
)

// withEndings returns each word alone, and then as in "participantid".
func withEndings(words ...string) (names []string) {
	for _, ending := range []string{"", "id", "name", "code", "number", "no"} {
		for _, word := range words {
			names = append(names, word+ending)
		}
	}
	return names
}

// personColumn returns the column that says whom each row is about, or -1. For a
// diary, one with a vague name counts if it names the owner, or if it divides the
// rows as people would and no path tells whose they are.
func (r *reader) personColumn(t *table.Table, path, label int) int {
	if person := t.Column(personNames...); person >= 0 && person != label {
		return person
	}
	if r.owner == "" {
		return -1
	}
	var vague []int
	for _, name := range vagueNames {
		if column := t.Column(name); column >= 0 && column != label {
			vague = append(vague, column)
		}
	}
	for _, column := range vague {
		if slices.ContainsFunc(t.Rows, func(row table.Row) bool { return samePerson(spreadsheet.Unquote(row.Cell(column)), r.owner) }) {
			return column
		}
	}
	if firstCell(t, path) != "" {
		return -1
	}
	for _, column := range vague {
		if groupsActivities(t, column, label) {
			r.note("took the column %q for people; if it holds something else, rename it", t.Columns[column])
			return column
		}
	}
	for _, column := range vague {
		if strings.ContainsFunc(firstCell(t, column), unicode.IsLetter) {
			r.note("took every row to be about %s; if the column %q holds people, undo this and say which is you with --person", r.owner, t.Columns[column])
		}
	}
	return -1
}

// groupsActivities reports whether a column has several values, of which one goes
// with different labels. A row's number and an activity's other name go with only one.
func groupsActivities(t *table.Table, column, label int) bool {
	labels, varied := map[string]string{}, false
	for _, row := range t.Rows {
		if value, activity := Fold(row.Cell(column)), Fold(row.Cell(label)); value != "" && activity != "" {
			varied = varied || labels[value] != "" && labels[value] != activity
			labels[value] = activity
		}
	}
	return varied && len(labels) > 1
}
