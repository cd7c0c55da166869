package studio

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"egolens/shared/footage"
	"egolens/shared/timeline"
	"egolens/wasm/project"
)

// picked is a file and its path below what the user dropped.
type picked struct {
	File File
	Path string
}

func (p picked) kind() footage.Kind { return footage.KindOf(p.File.Name) }

// isSystems reports whether a system or a camera made the file for its own use.
func (p picked) isSystems() bool {
	return slices.ContainsFunc(strings.Split(p.Path, "/"), footage.Hidden) || footage.Sidecar(p.Path)
}

// media returns the videos and photos among files, in the order of their names,
// and a message for each kind of other file that a person put there.
func media(files []picked) ([]picked, skips, error) {
	var found []picked
	others := map[string][]picked{}
	for _, file := range slices.SortedFunc(slices.Values(files), func(a, b picked) int { return footage.Compare(a.Path, b.Path) }) {
		switch extension := strings.ToLower(path.Ext(file.Path)); {
		case file.isSystems():
		case file.kind() == footage.Other:
			others[extension] = append(others[extension], file)
		default:
			found = append(found, file)
		}
	}
	switch {
	case len(found) == 0 && len(files) == 1:
		return nil, nil, fmt.Errorf("%s is not a video or a photo; choose a file such as MP4, MOV, JPEG or HEIC", files[0].Path)
	case len(found) == 0:
		return nil, nil, errors.New("there is no video or photo among these files; choose some such as MP4, MOV, JPEG or HEIC")
	}
	skipped := skips{}
	for _, extension := range slices.Sorted(maps.Keys(others)) {
		name := others[extension][0].Path
		if more := len(others[extension]) - 1; more > 0 {
			name += fmt.Sprintf(" and %d more like it", more)
		}
		skipped = append(skipped, name+": left out, as no known kind of video or photo; use MP4, MOV, JPEG or HEIC")
	}
	return found, skipped, nil
}

// skips is a message for each file that could not be used.
type skips []string

func (s *skips) add(file picked, cause error) {
	*s = append(*s, file.Path+": "+unnamed(cause, file.File.Name).Error())
}

// unnamed drops the file's name, with which the server's messages begin.
func unnamed(err error, name string) error {
	if rest, found := strings.CutPrefix(err.Error(), name+": "); found {
		return errors.New(rest)
	}
	return err
}

func (s *Studio) addFiles(ctx context.Context, args struct {
	Files               []picked
	Activity, Performer string
}) (skips, error) {
	files, others, err := media(args.Files)
	if err != nil {
		return nil, err
	}
	skipped, err := s.addAll(ctx, files, project.Take{Activity: args.Activity, Performer: args.Performer}, nil)
	return append(skipped, others...), err
}

// addAll makes a take like this one of each file, as a job.
func (s *Studio) addAll(ctx context.Context, files []picked, take project.Take, stretch *timeline.Span) (skips, error) {
	defer s.holdTraining(ctx)()
	skipped := skips{}
	err := s.runJob(ctx, "Reading files", func(ctx context.Context, j *job) error {
		for i, file := range files {
			s.update(ctx, func() { j.Title, j.Progress = "Reading "+file.File.Name, float64(i)/float64(len(files)) })
			err := s.addFile(ctx, j, take, file, stretch, func(share float64) {
				s.progress(ctx, j, (float64(i)+share)/float64(len(files)))
			})
			if ctx.Err() != nil {
				return ctx.Err()
			}
			if err != nil {
				skipped.add(file, err)
			}
		}
		return nil
	})
	return skipped, err
}

// addFile makes a take of a photo, a video, or that stretch of a video.
func (s *Studio) addFile(ctx context.Context, j *job, take project.Take, file picked, stretch *timeline.Span, progress func(share float64)) error {
	take.File, take.Origin = file.File.Name, project.Video
	if file.kind() == footage.Photo {
		take.Origin, take.Still = project.Photo, true
	}
	d, err := s.draft(ctx, take)
	if err != nil {
		return err
	}
	if d.activityName = path.Base(path.Dir(file.Path)); take.Activity == "" && !strings.Contains(file.Path, "/") {
		return errors.New("no folder names its activity; drop it on an activity, or drop a folder for each")
	}
	if take.Still {
		err = s.readPhoto(ctx, d, file)
	} else {
		err = s.readVideo(ctx, d, file, stretch, progress)
	}
	if err != nil {
		return err
	}
	return s.keep(ctx, "Add takes", j, d)
}

func (s *Studio) readPhoto(ctx context.Context, d *draft, file picked) error {
	frame, err := s.browser.Photo(ctx, file.File)
	pairs := func(yield func(project.Pair, error) bool) { yield(project.Pair{First: frame}, err) }
	return d.fill(s.extract(ctx, d.spec(), pairs), func(float64) {})
}

func (s *Studio) readVideo(ctx context.Context, d *draft, file picked, stretch *timeline.Span, progress func(share float64)) error {
	video, err := s.browser.OpenVideo(ctx, file.File)
	if err != nil {
		return err
	}
	defer video.Close()
	sampling := timeline.Sampling{Rate: d.recipe.VideoRate(), Motion: d.spec().Streams.HasMotion()}
	_, length := video.Times()
	if stretch != nil {
		sampling.Spans, length = []timeline.Span{*stretch}, min(length, stretch.End)-stretch.Start
	}
	if err := errors.Join(sampling.Validate(), project.CheckLength(length)); err != nil {
		return err
	}
	return d.fill(s.extract(ctx, d.spec(), videoPairs(ctx, video, sampling)), func(seconds float64) {
		progress(seconds / max(length, seconds))
	})
}
