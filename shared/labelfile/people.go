package labelfile

import (
	"errors"
	"io"
	"slices"
)

// Person is someone that a label file has rows about.
type Person struct {
	// Name is as the first of those rows writes it. It is empty for the rows that name nobody.
	Name string
	Rows int
	// Paths are those of the footage that the rows name, each once.
	Paths []string
}

// Is reports whether the person has a name, however it is cased and spaced.
func (p Person) Is(name string) bool { return samePerson(p.Name, name) }

// People reads a label file as Read does, and returns whom it is about, in the file's order.
func People(name string, file io.Reader, o Options) ([]Person, error) {
	o.Video = func(Reference) (Video, error) { return Video{}, errors.New("its footage is not known yet") }
	read, err := Read(name, file, o)
	if err != nil {
		return nil, err
	}
	var people []Person
	index := map[string]int{}
	for _, row := range read.Rows {
		i, known := index[Fold(row.Person)]
		if !known {
			i, index[Fold(row.Person)], people = len(people), len(people), append(people, Person{Name: row.Person})
		}
		if people[i].Rows++; len(row.Paths) > 0 {
			people[i].Paths = append(people[i].Paths, row.Paths[0])
		}
	}
	for i := range people {
		people[i].Paths = slices.Compact(slices.Sorted(slices.Values(people[i].Paths)))
	}
	return people, nil
}
