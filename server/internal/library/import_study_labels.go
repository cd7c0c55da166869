package library

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"slices"

	"egolens/server/internal/library/fault"
	"egolens/server/internal/library/store"
	"egolens/shared/labelfile"
)

// placeInStudy places each row of a label file on the footage of the wearer that it names.
func placeInStudy(tx store.Tx, study standing, file labelFile) (all []placedLabels, rest labelfile.Placed, _ error) {
	people, err := labelfile.People(file.name, bytes.NewReader(file.data), file.reading())
	if err != nil {
		return nil, rest, fault.Invalid.Errorf("%s: %w", file.name, err)
	}
	wearers, err := store.Wearers(tx, study.ID)
	for _, person := range people {
		i := slices.IndexFunc(wearers, func(w store.Owner) bool { return person.Is(w.Name) })
		switch {
		case err != nil:
		case person.Name == "":
			rest.Skipped = append(rest.Skipped, fmt.Sprintf("%d of the rows: they name no wearer; give each code in a column named person", person.Rows))
		case i < 0:
			rest.Skipped = append(rest.Skipped, fmt.Sprintf("%d of the rows: the study has no wearer %q; import their footage first", person.Rows, person.Name))
		default:
			var placed placedLabels
			placed, err = file.place(tx, standing{Owner: wearers[i], role: study.role}, labelfile.Diary{Person: wearers[i].Name, AmongOthers: true})
			all = append(all, placed)
		}
	}
	return all, rest, err
}

// keepToCodeBook refuses labels that a study's code book lacks. A study that has no code book yet takes them for one.
func keepToCodeBook(tx store.Tx, study int64, all []placedLabels) (notes []string, _ error) {
	book, err := store.Activities(tx, study)
	isCode, unread := codesOf(tx, study)
	unknown := map[string]bool{}
	for _, placed := range all {
		for _, label := range placed.Labels {
			if name, _ := cleanActivity(label.Value); !isCode[name] { // the edit reports a bad name
				unknown[name] = true
			}
		}
	}
	names := slices.Sorted(maps.Keys(unknown))
	switch {
	case err != nil || unread != nil || len(names) == 0:
		return nil, cmp.Or(err, unread)
	case len(book) == 0:
		return []string{"the study had no code book, so its labels now make one"}, addActivities(tx, study, names)
	}
	return nil, fault.Invalid.Errorf("no label was added, because the study's code book lacks %s; add to the code book, or correct the file", labelfile.Some(names))
}
