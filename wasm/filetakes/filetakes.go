// Package filetakes makes takes of videos and photos.
package filetakes

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"egolens/shared/footage"
	"egolens/shared/link"
	"egolens/shared/timeline"
	"egolens/wasm/job"
	"egolens/wasm/media"
	"egolens/wasm/monitor"
	"egolens/wasm/outcome"
	"egolens/wasm/project"
	"egolens/wasm/samples"
	"egolens/wasm/training"
	"egolens/wasm/workspace"
)

// Reader adds files to one project. Set all its fields.
type Reader struct {
	Monitor   *monitor.Monitor
	Link      *link.Link
	Browser   media.Files
	Jobs      *job.List
	Workspace *workspace.Workspace
	Trainer   *training.Trainer
}

// Request asks for a take of each file.
type Request struct {
	Files []media.Picked
	// Activity is an ID. Without it, each file's folder names its activity.
	Activity string
	// Performer is for the files whose folders name none.
	Performer string
	// Cut is nil where all of each file is used.
	Cut *Cut `json:"-"`
}

// Cut asks for a take of each of some stretches of a request's one video.
type Cut struct {
	// Video is as in a project.Take.
	Video string
	// Stretches count from the video's first frame.
	Stretches []timeline.Span
	// None says that they show no activity.
	None bool
	// Known, unless nil, has vectors that need no extracting.
	Known *samples.Memo
}

// batch is a request under way.
type batch struct {
	*Reader
	Request
	step  string // that undoes the takes so far
	added []project.Take
}

// Add makes the takes, as a job, and reports the files that it had to leave out.
func (r *Reader) Add(ctx context.Context, request Request) (outcome.Report, error) {
	files, others, err := media.Footage(request.Files)
	if err != nil {
		return outcome.Report{}, err
	}
	var p project.Project
	if err := r.Monitor.Try(ctx, func() (err error) {
		p = r.Workspace.Project()
		_, err = p.Performer(request.Performer)
		return err
	}); err != nil {
		return outcome.Report{}, err
	}
	defer r.Trainer.Hold(ctx)()
	b, places, skipped := &batch{Reader: r, Request: request}, placesOf(files, p.Teaching), media.Skips{}
	doing := "reading " + outcome.Count(len(files), "file")
	if len(files) == 1 {
		doing = "reading " + files[0].File.Name
	}
	if request.Cut != nil {
		files, places = slices.Repeat(files, len(request.Cut.Stretches)), slices.Repeat(places, len(request.Cut.Stretches))
	}
	err = r.Jobs.Run(ctx, doing, func(ctx context.Context, j *job.Job) error {
		for i, file := range files {
			j.Left = fmt.Sprintf("Added %s to “%s”.", outcome.Count(len(b.added), "take"), p.Name)
			if len(b.added) == 0 {
				j.Left = "Nothing was added."
			}
			err := b.addFile(ctx, i, file, places[i], func(share float64) { j.Advance(ctx, (float64(i)+share)/float64(len(files))) })
			if err != nil && ctx.Err() != nil {
				return err
			}
			if err != nil {
				if skipped.Add(file, err); request.Cut != nil {
					break // the other stretches would fail alike
				}
			}
		}
		return nil
	})
	report := outcome.Report{Step: b.step, Skipped: append(skipped, others...)}
	r.Monitor.Run(ctx, func() { report.Text = b.describe() })
	return report, err
}

// addFile makes a take of a photo, a video, or the nth stretch of the request's cut.
func (b *batch) addFile(ctx context.Context, n int, file media.Picked, at place, progress func(share float64)) error {
	take := project.Take{Activity: b.Activity, Performer: cmp.Or(at.performer, b.Performer), File: file.File.Name, Origin: project.Video}
	if take.Still = file.Kind() == footage.Photo; take.Still {
		take.Origin = project.Photo
	}
	if b.Cut != nil {
		take.Video = b.Cut.Video
	}
	if b.Cut != nil && b.Cut.None {
		take.Activity, at.activity = "", ""
	} else if take.Activity == "" && at.activity == "" {
		return errors.New("no folder names its activity; drop it on an activity, or drop a folder for each")
	}
	var draft *workspace.Draft
	err := b.Monitor.Try(ctx, func() (err error) {
		draft, err = b.Workspace.Draft(take, at.activity, 1)
		return err
	})
	if err != nil {
		return err
	}
	if err := b.read(ctx, n, draft, file.File, progress); err != nil {
		return err
	}
	return b.Monitor.Change(ctx, func() error {
		step, err := b.Workspace.Keep(workspace.Edit{Name: "Add takes", After: b.step}, draft)
		if err == nil {
			b.step, b.added = step, append(b.added, draft.Take)
		}
		return err
	})
}

func (b *batch) read(ctx context.Context, n int, draft *workspace.Draft, file media.File, progress func(share float64)) error {
	pairs := func(yield func(project.Pair, error) bool) {
		frame, err := b.Browser.Photo(ctx, file)
		yield(project.Pair{First: frame}, err)
	}
	var length float64
	var known *samples.Memo
	if !draft.Still {
		video, err := b.Browser.OpenVideo(ctx, file)
		if err != nil {
			return err
		}
		defer video.Close()
		sampling := timeline.Sampling{Rate: draft.Recipe.VideoRate(), Motion: draft.Spec().Streams.HasMotion()}
		if _, length = video.Times(); b.Cut != nil {
			stretch := onSamples(b.Cut.Stretches[n], length, sampling.Rate)
			sampling.Spans, length, known = []timeline.Span{stretch}, min(length, stretch.End)-stretch.Start, b.Cut.Known
		}
		if err := errors.Join(sampling.Validate(), project.CheckLength(length)); err != nil {
			return err
		}
		pairs = media.VideoPairs(ctx, video, sampling)
	}
	for sample, err := range samples.Complete(ctx, b.Link, draft.Spec(), false, nil, known.Fill(pairs)) {
		if err != nil {
			return err
		}
		draft.Add(sample)
		progress(draft.Duration / max(length, draft.Duration))
	}
	return nil
}

// onSamples moves a stretch's ends to the nearest samples of the whole video, and keeps at
// least one. So the takes of a video join up, and share their vectors with its review.
func onSamples(stretch timeline.Span, length, rate float64) timeline.Span {
	first := min(math.Round(stretch.Start*rate), math.Ceil(length*rate)-1)
	return timeline.Span{Start: first / rate, End: max(math.Round(stretch.End*rate), first+1) / rate}
}

// describe says what has been added, so that folders that were misread show at once.
func (b *batch) describe() string {
	if len(b.added) == 0 {
		return ""
	}
	var activities, performers []string
	for _, take := range b.added {
		activities, performers = append(activities, b.Workspace.Project().NameOf(take.Activity)), append(performers, take.Performer)
	}
	text := fmt.Sprintf("Added %s to %s", outcome.Count(len(b.added), "take"), list(activities))
	if names := list(performers); names != "" {
		text += ", performed by " + names
	}
	return text
}

func list(names []string) string {
	names = slices.Compact(slices.SortedFunc(slices.Values(names), footage.Compare))
	return outcome.List(slices.DeleteFunc(names, func(name string) bool { return name == "" }))
}
