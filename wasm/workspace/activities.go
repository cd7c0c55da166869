package workspace

import (
	"fmt"
	"slices"
	"strings"

	"egolens/shared/codebook"
	"egolens/wasm/outcome"
	"egolens/wasm/project"
)

// AddActivity adds an activity whose name is new, or makes an everyday one the user's own. It returns its ID.
func (w *Workspace) AddActivity(args struct{ Name string }) (id string, err error) {
	_, err = w.Edit(Edit{Name: "Add activity"}, func(t *project.Teaching) (err error) {
		if id, err = t.Ensure(args.Name); err != nil {
			return err
		}
		activity, _ := t.Activity(id) // it has just been ensured
		if len(t.Activities) == len(w.project.Activities) && !activity.Everyday {
			return fmt.Errorf("there is an activity named %q already; choose another name", args.Name)
		}
		activity.Everyday = false
		return nil
	})
	return id, err
}

// EnsureActivities returns the IDs of these activities, and the step that added those that are new.
func (w *Workspace) EnsureActivities(names []string) (ids []string, step string, err error) {
	step, err = w.Edit(Edit{Name: "Add activities"}, func(t *project.Teaching) error {
		for _, name := range names {
			id, err := t.Ensure(name)
			if err != nil {
				return err
			}
			ids = append(ids, id)
		}
		return nil
	})
	return ids, step, err
}

// RenameActivity changes a name, and the description if one is given. The takes,
// models and scores stay the activity's. With words on, its meaning changes, and it
// takes the place of an untaught everyday activity of that name.
func (w *Workspace) RenameActivity(args struct {
	ID, Name    string
	Description *string
}) error {
	edit := Edit{Name: "Rename activity"}
	if args.Description != nil {
		edit.Name = "Change an activity’s words"
	}
	_, err := w.Edit(edit, func(t *project.Teaching) error {
		activity, err := t.Activity(args.ID)
		if err != nil {
			return err
		}
		before := *activity
		if activity.Name, err = project.CleanName("activity", args.Name); err == nil && args.Description != nil {
			activity.Description, err = project.CleanDescription(*args.Description)
		}
		activity.Everyday = before.Everyday && *activity == before
		// An everyday activity with no take has no card, so a refusal would name something that the user cannot see.
		name, taught := activity.Name, Covered(*t)
		t.Activities = slices.DeleteFunc(t.Activities, func(a project.Activity) bool {
			return a.ID != args.ID && a.Everyday && !taught[a.ID] && strings.EqualFold(a.Name, name)
		})
		return err
	})
	return err
}

// DeleteActivity deletes an activity with its takes.
func (w *Workspace) DeleteActivity(args struct{ ID string }) (outcome.Report, error) {
	name := w.project.NameOf(args.ID)
	step, err := w.Edit(Edit{Name: "Delete activity"}, func(t *project.Teaching) error {
		_, err := t.Activity(args.ID)
		*t = t.Without(func(take project.Take) bool { return take.Activity == args.ID })
		t.Activities = slices.DeleteFunc(t.Activities, func(a project.Activity) bool { return a.ID == args.ID })
		return err
	})
	return outcome.Report{Text: "Deleted " + name, Step: step}, err
}

// Codebook is a built-in list of activities.
type Codebook struct {
	Name       string   `json:"name"`
	Title      string   `json:"title"`
	Activities []string `json:"activities"`
}

// Codebooks lists what UseCodebook takes.
func (*Workspace) Codebooks(struct{}) (books []Codebook, _ error) {
	for _, book := range codebook.Builtin() {
		books = append(books, Codebook{book.Name, book.Title, codeNames(book)})
	}
	return books, nil
}

// UseCodebook adds the activities of a built-in code book.
func (w *Workspace) UseCodebook(args struct{ Name string }) (outcome.Report, error) {
	book, err := codebook.Find(args.Name)
	if err != nil {
		return outcome.Report{}, err
	}
	before := len(w.project.Activities)
	_, step, err := w.EnsureActivities(codeNames(book))
	if step == "" {
		return outcome.Say("The project has every activity of %s already", book.Title), err
	}
	added := outcome.Count(len(w.project.Activities)-before, "activity")
	return outcome.Report{Text: fmt.Sprintf("Added %s of %s", added, book.Title), Step: step}, nil
}

func codeNames(book codebook.Book) (names []string) {
	for _, code := range book.Codes {
		names = append(names, code.Name)
	}
	return names
}
