package studio

import (
	"context"
	"errors"
	"fmt"

	"egolens/shared/model"
	"egolens/shared/recipes"
	"egolens/wasm/job"
	"egolens/wasm/media"
	"egolens/wasm/outcome"
	"egolens/wasm/project"
	"egolens/wasm/projects"
)

func (s *Studio) createProject(args struct{ Name string }) error {
	name, err := project.CleanName("project", args.Name)
	if err != nil {
		return err
	}
	return s.add(project.NewID(), project.New(name, recipes.DefaultVideo()), project.Records{})
}

func (s *Studio) openProject(args struct{ ID string }) error {
	if args.ID == s.session.ID() {
		return nil
	}
	return s.show(args.ID)
}

func (s *Studio) renameProject(args struct{ Name string }) error {
	name, err := project.CleanName("project", args.Name)
	if err == nil {
		s.session.Rename(name)
		s.projects.Set(s.session.ID(), name)
	}
	return err
}

func (s *Studio) deleteProject(args struct{ ID string }) error {
	if !s.projects.Has(args.ID) {
		return projects.ErrGone
	}
	s.unload(args.ID)
	s.projects.Delete(args.ID)
	if args.ID != s.session.ID() {
		return nil
	}
	s.session.end(errors.New("the project was deleted"))
	return s.showAny()
}

func (s *Studio) importFile(ctx context.Context, args struct{ File media.File }) (report outcome.Report, err error) {
	folder := s.storage.Folder(project.NewID())
	err = s.jobs.Run(ctx, "opening "+args.File.Name, func(ctx context.Context, j *job.Job) error {
		j.Left = "Nothing was imported."
		p, records, err := projects.ReadFile(ctx, s.browser, args.File, folder, func(share float64) { j.Advance(ctx, share) })
		if err == nil {
			err = s.monitor.Change(ctx, func() error {
				err := s.add(folder.Name, p, records)
				report = outcome.Say("Opened %s as the new project “%s”", args.File.Name, s.session.Project().Name)
				return err
			})
		}
		if err != nil {
			folder.Erase()
			return fmt.Errorf("%s: %w", args.File.Name, err)
		}
		return nil
	})
	return report, err
}

func (s *Studio) exportProject(ctx context.Context, shown *session, _ struct{}) (media.File, error) {
	var p project.Project
	if !s.monitor.Run(ctx, func() { p = shown.Project() }) {
		return media.File{}, ctx.Err()
	}
	return projects.WriteFile(s.browser, p, shown.Folder(), func() error {
		return s.monitor.Try(ctx, func() error {
			if shown.Project().Recipe != p.Recipe {
				return errors.New("the network changed during the export; export the project again")
			}
			return nil
		})
	})
}

func (s *Studio) exportModel(ctx context.Context, shown *session, _ struct{}) (file media.File, err error) {
	if err := shown.trainer.Trained(ctx); err != nil {
		return file, err
	}
	err = s.monitor.Try(ctx, func() error {
		m := shown.NamedModel()
		if m == nil {
			return errors.New("there is no model yet; record a take of at least two activities")
		}
		m.Legend = shown.Project().Legend(m)
		file, err = s.browser.Create(shown.Project().Name+model.Extension, "application/octet-stream", m.Encode)
		return err
	})
	return file, err
}

// handOver stops the Studio so that another tab can have its database.
func (s *Studio) handOver(struct{}) error {
	if err := s.storage.Flush(); err != nil {
		return fmt.Errorf("the tab that has the Studio holds unsaved work, because %w", err)
	}
	s.monitor.Stop()
	return nil
}
