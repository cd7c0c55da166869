package backlog

import (
	"context"
	"errors"

	"egolens/shared/recipes"
	"egolens/wasm/job"
	"egolens/wasm/project"
	"egolens/wasm/workspace"
)

// SetRecipe makes new vectors from the takes' pictures, as a job. The project
// changes in one step at the end, so cancelling loses nothing. A take without
// pictures is dropped, unless resendable says that its vectors can be had elsewhere.
func (b *Backlog) SetRecipe(ctx context.Context, jobs *job.List, recipe recipes.Recipe, resendable func(project.Take) bool) error {
	var all []workspace.Footage
	var same bool
	if err := b.monitor.Change(ctx, func() error {
		same = recipe == b.workspace.Project().Recipe
		for _, take := range b.workspace.Project().Takes {
			if footage, err := b.workspace.Footage(take.ID); err == nil {
				all = append(all, footage)
			}
		}
		return errors.Join(b.maySwitch(), recipe.Validate())
	}); err != nil || same {
		return err
	}
	b.monitor.Update(ctx, func() { b.switches++ })
	defer b.monitor.Update(b.monitor.Context(), func() { b.switches-- })

	return jobs.Run(ctx, "reading the takes again", func(ctx context.Context, j *job.Job) error {
		j.Left = "The project keeps its network."
		vectors := map[string][]byte{}
		for i, footage := range all {
			record, err := b.vectors(ctx, footage, footage.Spec(recipe), nil, func(share float64) {
				j.Advance(ctx, (float64(i)+share)/float64(len(all)))
			})
			// A take that has been deleted meanwhile fails too, and is not missed.
			if vectors[footage.ID] = record; err != nil && b.workspace.Folder().Has(footage.FrameKey(0)) {
				return err
			}
		}
		return b.monitor.Change(ctx, func() error { return b.switchTo(recipe, vectors, resendable) })
	})
}

func (b *Backlog) maySwitch() error {
	if b.workspace.Project().Model.Origin == project.Imported {
		return errors.New("this project lacks the takes of its model, so it cannot learn them again; start a new project for another network")
	}
	return nil
}

// switchTo changes the recipe. Takes that came while the others were being read are left waiting.
func (b *Backlog) switchTo(recipe recipes.Recipe, vectors map[string][]byte, resendable func(project.Take) bool) error {
	records := project.Records{}
	edit := workspace.Edit{Name: "Switch network", Records: records}
	if recipe.UsesWords() {
		edit.Name = "Turn words on"
	} else if b.workspace.Project().Recipe.UsesWords() {
		edit.Name = "Turn words off"
	}
	_, err := b.workspace.Edit(edit, func(t *project.Teaching) error {
		*t = t.Without(func(take project.Take) bool { return !take.Pictures && vectors[take.ID] == nil && !resendable(take) })
		if t.Recipe = recipe; !recipe.UsesWords() {
			t.DropEveryday()
		}
		for _, take := range t.Takes {
			records[take.VectorsKey()] = vectors[take.ID]
		}
		return b.maySwitch()
	})
	return err
}
