package studio

import (
	"context"
	"errors"
	"iter"
	"slices"
	"strings"

	"egolens/wasm/project"
	"egolens/wasm/shelf"
)

func (d *desk) editTake(name, id string, change func(*project.Take)) error {
	return d.edit(name, func(t *project.Teaching) error {
		take, err := t.Take(id)
		if err == nil {
			change(take)
		}
		return err
	})
}

func (s *Studio) trimTake(args struct {
	ID         string
	Start, End float64
}) error {
	return s.desk.editTake("Trim take", args.ID, func(take *project.Take) {
		take.Start, take.End = max(args.Start, 0), min(args.End, take.Duration)
	})
}

func (s *Studio) moveTake(args struct{ ID, Activity string }) error {
	return s.desk.editTake("Move take", args.ID, func(take *project.Take) { take.Activity = args.Activity })
}

func (s *Studio) setPerformer(args struct{ ID, Performer string }) error {
	return s.desk.editTake("Change performer", args.ID, func(take *project.Take) {
		take.Performer = s.desk.performer(args.Performer)
	})
}

// performer returns a name as the project already spells it. Were "ann" and
// "Ann" two people, holding one out would flatter the model.
func (d *desk) performer(name string) string {
	name = strings.Join(strings.Fields(name), " ")
	for _, take := range d.Takes {
		if strings.EqualFold(take.Performer, name) {
			return take.Performer
		}
	}
	return name
}

func (s *Studio) deleteTake(args identified) error {
	return s.desk.edit("Delete take", func(t *project.Teaching) error {
		_, err := t.Take(args.ID)
		t.Takes = slices.DeleteFunc(t.Takes, func(take project.Take) bool { return take.ID == args.ID })
		return err
	})
}

type frame struct {
	Time  float64 `json:"time"`
	Frame picture `json:"frame"`
}

func (s *Studio) takeFrames(ctx context.Context, args identified) (frames []frame, err error) {
	take, folder, err := s.pictured(ctx, args.ID)
	if err != nil {
		return nil, err
	}
	for pair, err := range storedPairs(folder, take) {
		if err != nil {
			return nil, err
		}
		frames = append(frames, frame{pair.Time, picture{pair.First}})
	}
	return frames, nil
}

func (s *Studio) takeFrame(ctx context.Context, args struct {
	ID   string
	Time *float64
}) (picture, error) {
	take, folder, err := s.pictured(ctx, args.ID)
	if err != nil {
		return picture{}, err
	}
	time := (take.Start + take.End) / 2
	if args.Time != nil {
		time = *args.Time
	}
	n := int(time / take.Duration * float64(take.Samples))
	pair, err := storedPair(folder, take, max(0, min(n, take.Samples-1)))
	return picture{pair.First}, err
}

// pictured finds a take that has its pictures.
func (s *Studio) pictured(ctx context.Context, id string) (take project.Take, folder shelf.Folder, err error) {
	err = s.look(ctx, func() error {
		found, err := s.desk.Take(id)
		if err != nil {
			return err
		}
		if take, folder = *found, s.desk.folder; !take.Pictures {
			return errors.New("this take's pictures have been erased; record it again to see it")
		}
		return nil
	})
	return take, folder, err
}

func storedPair(folder shelf.Folder, take project.Take, n int) (project.Pair, error) {
	record, err := folder.Read(take.FrameKey(n))
	if err != nil {
		return project.Pair{}, err
	}
	return project.DecodePair(record)
}

func storedPairs(folder shelf.Folder, take project.Take) iter.Seq2[project.Pair, error] {
	return func(yield func(project.Pair, error) bool) {
		for n := range take.Samples {
			if !yield(storedPair(folder, take, n)) {
				return
			}
		}
	}
}
