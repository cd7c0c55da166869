package studio

import (
	"context"
	"errors"
	"slices"

	"egolens/shared/model"
	"egolens/wasm/project"
	"egolens/wasm/shelf"
)

// errMoreTakes says that takes came while the others were being read.
var errMoreTakes = errors.New("more takes to read")

// setBackbone makes new vectors from the takes' pictures. The project changes
// in one step at the end, so cancelling loses nothing.
func (s *Studio) setBackbone(ctx context.Context, args named) error {
	var p project.Project
	var folder shelf.Folder
	refresh := func() error {
		if p, folder = s.desk.Project, s.desk.folder; p.Model.Origin == project.Imported {
			return errors.New("this project lacks the takes of its model, so it cannot learn them again; start a new project for another network")
		}
		return nil
	}
	if err := s.look(ctx, refresh); err != nil || p.Recipe.Spec.Backbone == args.Name {
		return err
	}
	recipe := p.Recipe
	recipe.Spec.Backbone = args.Name
	if err := recipe.Spec.Validate(); err != nil {
		return err
	}

	return s.runJob(ctx, "Reading the takes again", func(ctx context.Context, j *job) error {
		vectors := project.Records{}
		for {
			for i, take := range p.Takes {
				if !take.Pictures || vectors[take.VectorsKey()] != nil {
					continue
				}
				for sample, err := range s.extract(ctx, take.Spec(recipe), storedPairs(folder, take)) {
					if err != nil {
						return err
					}
					vectors[take.VectorsKey()] = project.AppendSample(vectors[take.VectorsKey()], sample.vector())
					s.progress(ctx, j, (float64(i)+sample.Time/take.Duration)/float64(len(p.Takes)))
				}
			}
			err := s.change(ctx, func() error {
				if err := refresh(); err != nil {
					return err
				}
				return s.desk.switchRecipe(recipe, vectors)
			})
			if !errors.Is(err, errMoreTakes) {
				return err
			}
		}
	})
}

func (d *desk) switchRecipe(recipe model.Recipe, vectors project.Records) error {
	records := project.Records{}
	return d.editRecords(step{name: "Switch network", records: records}, func(t *project.Teaching) error {
		t.Recipe = recipe
		t.Takes = slices.DeleteFunc(t.Takes, func(take project.Take) bool { return !take.Pictures })
		for _, take := range t.Takes {
			key := take.VectorsKey()
			if records[key] = vectors[key]; records[key] == nil {
				return errMoreTakes
			}
		}
		return nil
	})
}
