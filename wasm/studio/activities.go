package studio

import (
	"context"
	"fmt"
	"slices"

	"egolens/shared/codebook"
	"egolens/wasm/project"
)

func (s *Studio) addActivity(ctx context.Context, args named) (id string, err error) {
	err = s.change(ctx, func() error {
		return s.desk.edit("Add activity", func(t *project.Teaching) (err error) {
			if id, err = t.Ensure(args.Name); err == nil && len(t.Activities) == len(s.desk.Activities) {
				err = fmt.Errorf("there is an activity named %q already; choose another name", args.Name)
			}
			return err
		})
	})
	return id, err
}

// ensureActivities returns the IDs of these activities, adding those that are new.
func (d *desk) ensureActivities(names []string) (ids []string, err error) {
	err = d.edit("Add activities", func(t *project.Teaching) error {
		for _, name := range names {
			id, err := t.Ensure(name)
			if err != nil {
				return err
			}
			ids = append(ids, id)
		}
		return nil
	})
	return ids, err
}

func (s *Studio) renameActivity(args struct{ ID, Name string }) error {
	return s.desk.edit("Rename activity", func(t *project.Teaching) error {
		activity, err := t.Activity(args.ID)
		if err == nil {
			activity.Name, err = project.CleanName("activity", args.Name)
		}
		return err
	})
}

func (s *Studio) deleteActivity(args identified) error {
	return s.desk.edit("Delete activity", func(t *project.Teaching) error {
		_, err := t.Activity(args.ID)
		t.Activities = slices.DeleteFunc(t.Activities, func(a project.Activity) bool { return a.ID == args.ID })
		t.Takes = slices.DeleteFunc(t.Takes, func(take project.Take) bool { return take.Activity == args.ID })
		return err
	})
}

type book struct {
	Name       string   `json:"name"`
	Title      string   `json:"title"`
	Activities []string `json:"activities"`
}

func (*Studio) codebooks(context.Context, none) (books []book, _ error) {
	for _, b := range codebook.Builtin() {
		books = append(books, book{b.Name, b.Title, codeNames(b)})
	}
	return books, nil
}

func (s *Studio) useCodebook(args named) error {
	b, err := codebook.Find(args.Name)
	if err == nil {
		_, err = s.desk.ensureActivities(codeNames(b))
	}
	return err
}

func codeNames(b codebook.Book) (names []string) {
	for _, code := range b.Codes {
		names = append(names, code.Name)
	}
	return names
}
