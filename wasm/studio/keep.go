package studio

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"

	"egolens/shared/model"
	"egolens/wasm/project"
	"egolens/wasm/shelf"
)

// importingKey marks a folder that is not yet a whole project. One that a closed tab leaves behind is erased.
const importingKey = "importing"

// importBatch is how many bytes of a project file are stored together.
const importBatch = 16 << 20

func (s *Studio) exportProject(ctx context.Context, _ none) (File, error) {
	var p project.Project
	var folder shelf.Folder
	if err := s.look(ctx, func() error { p, folder = s.desk.Project, s.desk.folder; return nil }); err != nil {
		return File{}, err
	}
	return s.browser.Create(p.Name+project.Extension, "application/zip", func(w io.Writer) error {
		if err := project.WriteFile(w, p, folder.Read); err != nil {
			return err
		}
		return s.look(ctx, func() error {
			if s.desk.Recipe != p.Recipe {
				return errors.New("the network changed during the export; export the project again")
			}
			return nil
		})
	})
}

// trained waits for a model that is on its way.
func (s *Studio) trained(ctx context.Context) error {
	return s.await(ctx, func() bool { return !s.desk.training() })
}

func (s *Studio) exportModel(ctx context.Context, _ none) (file File, err error) {
	if err := s.trained(ctx); err != nil {
		return File{}, err
	}
	err = s.look(ctx, func() error {
		if s.desk.model == nil {
			return errors.New("there is no model yet; record a take of at least two activities")
		}
		file, err = s.browser.Create(s.desk.Name+model.Extension, "application/octet-stream", s.desk.model.Encode)
		return err
	})
	return file, err
}

func (s *Studio) importFile(ctx context.Context, args struct{ File File }) error {
	file, folder := args.File, s.shelf.Folder(project.NewID())
	err := s.runJob(ctx, "Opening "+file.Name, func(ctx context.Context, j *job) error {
		records := project.Records{importingKey: {1}}
		var read, stored int
		p, err := project.ReadFile(s.browser.Read(ctx, file), file.Size, func(key string, record []byte) error {
			records[key] = record
			read += len(record)
			s.progress(ctx, j, float64(read)/float64(file.Size))
			if read < stored+importBatch {
				return nil
			}
			folder.Write(records)
			records, stored = project.Records{}, read
			_, problem := s.shelf.Unsaved()
			return problem
		})
		if errors.Is(err, project.ErrNotProject) {
			p, err = s.readModel(ctx, file, records)
		}
		if err != nil {
			return errors.Join(ctx.Err(), fmt.Errorf("%s: %w", file.Name, err))
		}
		records[importingKey] = nil
		return s.change(ctx, func() error { return s.adopt(folder.Name, p, records) })
	})
	if err != nil {
		folder.Erase()
		s.update(s.ctx, func() {})
	}
	return err
}

// readModel makes a project of a model file, and adds its record.
func (s *Studio) readModel(ctx context.Context, file File, records project.Records) (project.Project, error) {
	if file.Size > project.MaxModelLen {
		return project.Project{}, errors.New("it is no project, and too large for a model that the Studio can run; choose a file that the Studio exported")
	}
	record := make([]byte, file.Size)
	if _, err := s.browser.Read(ctx, file).ReadAt(record, 0); err != nil && !errors.Is(err, io.EOF) {
		return project.Project{}, err
	}
	m, err := model.Decode(ctx, bytes.NewReader(record), nil)
	if err != nil {
		return project.Project{}, err
	}
	name, err := project.CleanName("project", strings.TrimSuffix(file.Name, path.Ext(file.Name)))
	if err != nil {
		name = "Imported model"
	}
	p := project.New(name, m.Recipe)
	p.Model.Origin, records[project.ModelKey] = project.Imported, record
	for _, label := range m.Activities {
		if _, err := p.Ensure(label); err != nil {
			return project.Project{}, err
		}
	}
	return p, p.Validate()
}
