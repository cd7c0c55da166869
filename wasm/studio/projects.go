package studio

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"egolens/shared/footage"
	"egolens/shared/model"
	"egolens/wasm/project"
)

// Each project has a folder, named by its ID. One more folder holds the ID of
// the open project.
const (
	settingsFolder = "settings"
	openKey        = "open"
)

// listing is a project's line in the list of all.
type listing struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

// resume lists the stored projects and opens one.
func (s *Studio) resume() error {
	for _, id := range s.shelf.Folders() {
		folder := s.shelf.Folder(id)
		if folder.Has(importingKey) {
			folder.Erase()
		}
		record, err := folder.Read(project.Key)
		if err != nil {
			return err
		}
		if record != nil {
			// One that cannot be read stays as it is, and says why when it is opened.
			name := "A project that cannot be opened"
			if p, err := project.Decode(record); err == nil {
				name = p.Name
			}
			s.list(id, name)
		}
	}
	last, err := s.shelf.Folder(settingsFolder).Read(openKey)
	if err != nil {
		return err
	}
	if s.listed(string(last)) {
		if err = s.open(string(last)); err == nil {
			return nil
		}
		s.warn(err)
	}
	return s.openAny()
}

func (s *Studio) openAny() error {
	for _, p := range s.projects {
		if s.open(p.ID) == nil {
			return nil
		}
	}
	return s.createProject(named{"My project"})
}

func (s *Studio) open(id string) error {
	d, err := load(s.shelf.Folder(id))
	if err != nil {
		return err
	}
	if s.desk != nil {
		s.desk.cancel()
	}
	d.ctx, d.cancel = context.WithCancel(s.ctx)
	s.desk = d
	s.models++
	if s.source != nil {
		s.source.recent, s.source.episodes = nil, nil
	}
	s.shelf.Folder(settingsFolder).Write(project.Records{openKey: []byte(id)})
	s.workers.Go(func() { s.keepTraining(d.ctx, d) })
	s.resumeRoom(d)
	d.retrain()
	return nil
}

// adopt stores a new project with these of its records, and opens it.
func (s *Studio) adopt(id string, p project.Project, records project.Records) error {
	p.Name = s.freeName(p.Name)
	records[project.Key] = p.Encode()
	s.shelf.Folder(id).Write(records)
	if err := s.open(id); err != nil {
		return err
	}
	s.list(id, p.Name)
	return nil
}

// freeName numbers a name that another project has.
func (s *Studio) freeName(name string) string {
	free := name
	for n := 2; slices.ContainsFunc(s.projects, func(l listing) bool { return l.Name == free }); n++ {
		number := fmt.Sprintf(" (%d)", n)
		free = fmt.Sprintf("%.*s%s", project.MaxNameLen-len(number), name, number)
	}
	return free
}

func (s *Studio) listed(id string) bool {
	return slices.ContainsFunc(s.projects, func(l listing) bool { return l.ID == id })
}

func (s *Studio) list(id, name string) {
	s.unlist(id)
	s.projects = append(s.projects, listing{id, name})
	slices.SortStableFunc(s.projects, func(a, b listing) int { return footage.Compare(a.Name, b.Name) })
}

func (s *Studio) unlist(id string) {
	s.projects = slices.DeleteFunc(s.projects, func(l listing) bool { return l.ID == id })
}

// Arguments that several commands take.
type (
	named      struct{ Name string }
	identified struct{ ID string }
)

var errNoProject = errors.New("that project no longer exists; choose another")

func (s *Studio) createProject(args named) error {
	name, err := project.CleanName("project", args.Name)
	if err != nil {
		return err
	}
	return s.adopt(project.NewID(), project.New(name, model.DefaultVideo()), project.Records{})
}

func (s *Studio) openProject(args identified) error {
	switch {
	case !s.listed(args.ID):
		return errNoProject
	case args.ID == s.desk.folder.Name:
		return nil
	}
	return s.open(args.ID)
}

func (s *Studio) renameProject(args named) error {
	name, err := project.CleanName("project", args.Name)
	if err != nil {
		return err
	}
	s.desk.Name = name
	s.desk.save(nil)
	s.list(s.desk.folder.Name, name)
	return nil
}

func (s *Studio) deleteProject(args identified) error {
	if !s.listed(args.ID) {
		return errNoProject
	}
	s.unlist(args.ID)
	s.shelf.Folder(args.ID).Erase()
	if args.ID != s.desk.folder.Name {
		return nil
	}
	return s.openAny()
}

// handOver stops the Studio so that another tab can have its database.
func (s *Studio) handOver(none) error {
	if err := s.shelf.Flush(); err != nil {
		return fmt.Errorf("the tab that has the Studio holds unsaved work, because %w", err)
	}
	s.cancel()
	return nil
}
