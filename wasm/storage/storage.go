// Package storage keeps projects' records in a database, and holds in memory
// whatever the database refuses, so that a full disk loses nothing while the
// page is open.
package storage

import (
	"maps"
	"slices"
	"strings"
	"sync"
)

// DB stores records under keys. Read gives nil for an unknown key. Write stores
// all the records or none, and deletes those that are nil.
type DB interface {
	Read(key string) ([]byte, error)
	Keys() ([]string, error)
	Write(records map[string][]byte) error
}

// Storage is a DB in folders, whose writes never fail. It is safe for concurrent use.
type Storage struct {
	db DB

	mu      sync.Mutex
	keys    map[string]bool // of the records that exist, saved or not
	unsaved map[string][]byte
	problem error
}

// Open reads which records a database has.
func Open(db DB) (*Storage, error) {
	keys, err := db.Keys()
	if err != nil {
		return nil, err
	}
	s := &Storage{db: db, keys: map[string]bool{}, unsaved: map[string][]byte{}}
	for _, key := range keys {
		s.keys[key] = true
	}
	return s, nil
}

// Folders returns the names of the folders that hold anything, in order.
func (s *Storage) Folders() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	names := map[string]bool{}
	for key := range s.keys {
		name, _, _ := strings.Cut(key, "/")
		names[name] = true
	}
	return slices.Sorted(maps.Keys(names))
}

// Unsaved returns how many records only memory holds, and why.
func (s *Storage) Unsaved() (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.unsaved), s.problem
}

// Flush tries again to save what is unsaved.
func (s *Storage) Flush() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.flush()
	return s.problem
}

func (s *Storage) flush() {
	if len(s.unsaved) == 0 {
		return
	}
	if s.problem = s.db.Write(s.unsaved); s.problem != nil && s.deleteFirst() {
		s.problem = s.db.Write(s.unsaved)
	}
	if s.problem == nil {
		clear(s.unsaved)
	}
}

// deleteFirst makes room, and reports whether it did. Until the rest is saved,
// a stored project may then name records that are gone.
func (s *Storage) deleteFirst() bool {
	deletions := maps.Clone(s.unsaved)
	maps.DeleteFunc(deletions, func(_ string, record []byte) bool { return record != nil })
	if len(deletions) == 0 || s.db.Write(deletions) != nil {
		return false
	}
	maps.DeleteFunc(s.unsaved, func(_ string, record []byte) bool { return record == nil })
	return true
}

// Settings is the folder of what belongs to no project.
func (s *Storage) Settings() Folder { return s.Folder("settings") }

// Folder is the records under one name, such as a project's ID.
type Folder struct {
	storage *Storage
	Name    string
}

// Folder returns the folder of that name, which may be empty.
func (s *Storage) Folder(name string) Folder { return Folder{s, name} }

func (f Folder) path(key string) string { return f.Name + "/" + key }

// Has reports whether there is a record.
func (f Folder) Has(key string) bool {
	f.storage.mu.Lock()
	defer f.storage.mu.Unlock()
	return f.storage.keys[f.path(key)]
}

// Read returns a record, or nil if there is none. The caller must not change it.
func (f Folder) Read(key string) ([]byte, error) {
	s := f.storage
	s.mu.Lock()
	record, unsaved := s.unsaved[f.path(key)]
	stored := s.keys[f.path(key)]
	s.mu.Unlock()
	if unsaved || !stored {
		return record, nil
	}
	return s.db.Read(f.path(key))
}

// Write changes records together, and deletes those that are nil.
func (f Folder) Write(records map[string][]byte) {
	s := f.storage
	s.mu.Lock()
	defer s.mu.Unlock()
	for key, record := range records {
		s.set(f.path(key), record)
	}
	s.flush()
}

// Erase deletes all the folder's records.
func (f Folder) Erase() {
	s := f.storage
	s.mu.Lock()
	defer s.mu.Unlock()
	for path := range s.keys {
		if strings.HasPrefix(path, f.path("")) {
			s.set(path, nil)
		}
	}
	s.flush()
}

func (s *Storage) set(path string, record []byte) {
	s.unsaved[path] = record
	if record == nil {
		delete(s.keys, path)
	} else {
		s.keys[path] = true
	}
}

// Unsaved is that of the folder's Storage.
func (f Folder) Unsaved() (int, error) { return f.storage.Unsaved() }

// Flush is that of the folder's Storage.
func (f Folder) Flush() error { return f.storage.Flush() }
