// Package projects is the list of the projects that a browser stores, and their
// way into and out of files. Each has a folder, which its ID names.
package projects

import (
	"errors"
	"fmt"
	"slices"

	"egolens/shared/footage"
	"egolens/wasm/project"
	"egolens/wasm/storage"
)

const (
	// lastKey, in the settings, holds the ID of the project that was open last.
	lastKey = "open"
	// importingKey marks a folder that is not yet a whole project. One that a closed tab leaves behind is erased.
	importingKey = "importing"
)

// ErrGone says that an ID is no project's.
var ErrGone = errors.New("that project no longer exists; choose another")

// Entry is a project's line in the list.
type Entry struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

// List knows every stored project. Its methods are called within a turn.
type List struct {
	storage *storage.Storage
	entries []Entry
}

// Read lists the stored projects.
func Read(s *storage.Storage) (*List, error) {
	l := &List{storage: s}
	for _, id := range s.Folders() {
		folder := s.Folder(id)
		if folder.Has(importingKey) {
			folder.Erase()
		}
		record, err := folder.Read(project.Key)
		if err != nil {
			return nil, err
		}
		if record != nil {
			// One that cannot be read stays as it is, and says why when it is opened.
			name := "A project that cannot be opened"
			if p, err := project.Decode(record); err == nil {
				name = p.Name
			}
			l.Set(id, name)
		}
	}
	return l, nil
}

// Entries returns the projects in the order of their names.
func (l *List) Entries() []Entry { return l.entries }

// Has reports whether there is a project of that ID.
func (l *List) Has(id string) bool {
	return slices.ContainsFunc(l.entries, func(e Entry) bool { return e.ID == id })
}

// Last returns the ID that SetLast stored, or "".
func (l *List) Last() string {
	id, _ := l.storage.Settings().Read(lastKey) // any project will do in its place
	return string(id)
}

// SetLast stores which project is open.
func (l *List) SetLast(id string) { l.storage.Settings().Write(project.Records{lastKey: []byte(id)}) }

// Add stores a new project with some of its records. Its name is numbered if another project has it.
func (l *List) Add(id string, p project.Project, records project.Records) {
	name := p.Name
	for n := 2; slices.ContainsFunc(l.entries, func(e Entry) bool { return e.Name == p.Name }); n++ {
		number := fmt.Sprintf(" (%d)", n)
		p.Name = fmt.Sprintf("%.*s%s", project.MaxNameLen-len(number), name, number)
	}
	records[project.Key], records[importingKey] = p.Encode(), nil
	l.storage.Folder(id).Write(records)
	l.Set(id, p.Name)
}

// Set lists a project under a name.
func (l *List) Set(id, name string) {
	l.entries = append(l.without(id), Entry{id, name})
	slices.SortStableFunc(l.entries, func(a, b Entry) int { return footage.Compare(a.Name, b.Name) })
}

// Delete erases a project.
func (l *List) Delete(id string) {
	l.entries = l.without(id)
	l.storage.Folder(id).Erase()
}

func (l *List) without(id string) []Entry {
	return slices.DeleteFunc(slices.Clone(l.entries), func(e Entry) bool { return e.ID == id })
}
