package studio

import (
	"context"

	"egolens/wasm/project"
)

// forget saves a teaching with no way back.
func (d *desk) forget(next project.Teaching, records project.Records) {
	d.done, d.undone = nil, nil
	d.teach(next, records)
}

func (s *Studio) erasePictures(none) error {
	next, records := s.desk.Clone(), project.Records{}
	for i, take := range next.Takes {
		for _, key := range take.FrameKeys() {
			records[key] = nil
		}
		next.Takes[i].Pictures = false
	}
	s.desk.forget(next, records)
	return nil
}

func (s *Studio) eraseTakes(ctx context.Context, _ none) error {
	if err := s.trained(ctx); err != nil {
		return err
	}
	return s.change(ctx, func() error {
		d := s.desk
		next := d.Clone()
		next.Takes = []project.Take{}
		records := d.obsolete(next)
		d.dropPrevious(records)
		if d.model != nil {
			d.Model = project.Slot{Origin: project.Imported}
		}
		d.forget(next, records)
		return nil
	})
}

func (s *Studio) eraseEverything(none) error {
	for _, name := range s.shelf.Folders() {
		s.shelf.Folder(name).Erase()
	}
	s.projects = nil
	if err := s.openAny(); err != nil {
		return err
	}
	return s.shelf.Flush()
}
