package review

import (
	"context"
	"errors"
	"fmt"
	"math"

	"egolens/shared/timeline"
	"egolens/wasm/filetakes"
	"egolens/wasm/outcome"
	"egolens/wasm/project"
	"egolens/wasm/workspace"
)

// video names the open video as its takes do. A browser tells no more of which file it is than its name and size.
func (r *review) video() string {
	return fmt.Sprintf("%s, %d bytes", r.files[0].File.Name, r.files[0].File.Size)
}

// labels returns what the project's takes say of the open video, on its player's clock.
func (rv *Reviewer) labels() []workspace.Episode {
	var labelled []timeline.Episode
	for _, stretch := range rv.Workspace.Project().Track(rv.open.video()) {
		labelled = append(labelled, timeline.Episode{Span: stretch.Span, Label: stretch.Label, Confidence: 1})
	}
	return rv.Workspace.Episodes(timeline.Shifted(labelled, rv.open.shown.Start))
}

// unlabelled returns the stretches of a video that lie in no take, counted from its first frame. Each fits in a take.
func (r *review) unlabelled(t project.Teaching) (gaps []timeline.Span) {
	length, from := r.shown.End-r.shown.Start, 0.0
	for _, next := range append(t.Track(r.video()), timeline.Stretch{Span: timeline.Span{Start: length}}) {
		// Less than half a sample's time is only rounding.
		for ; next.Start-from > 0.5/t.Recipe.VideoRate(); from += longestGap {
			gaps = append(gaps, timeline.Span{Start: from, End: min(from+longestGap, next.Start)})
		}
		from = next.End
	}
	return gaps
}

// longestGap is the seconds of one take of unlabelled time. Short ones keep a draft small, and lose little to a cancel.
const longestGap = 60

// Teach makes takes of a stretch: one of a video's, or one of each photo. With
// None, a video's stretch shows no activity, and the project learns along time.
func (rv *Reviewer) Teach(ctx context.Context, args struct {
	timeline.Span
	Activity, Performer string
	None                bool
}) (outcome.Report, error) {
	r, err := rv.current(ctx)
	if err != nil {
		return outcome.Report{}, err
	}
	start, end := max(args.Start, r.shown.Start), min(args.End, r.shown.End)
	if start >= end {
		return outcome.Report{}, errors.New("there is no picture in that stretch; mark another")
	}
	if args.None {
		if err := rv.mayLearnAlongTime(&r); err != nil {
			return outcome.Report{}, err
		}
	}
	request := filetakes.Request{Files: r.files, Activity: args.Activity, Performer: args.Performer}
	if r.kind == Video {
		request.Cut = r.cut(args.None, timeline.Span{Start: start - r.shown.Start, End: end - r.shown.Start})
	} else {
		request.Files = r.files[int(start):int(math.Ceil(end))]
	}
	return rv.Add(ctx, request)
}

// LabelRest marks the open video as fully labelled: all of it that lies in no take shows no activity.
func (rv *Reviewer) LabelRest(ctx context.Context, args struct{ Performer string }) (report outcome.Report, _ error) {
	r, err := rv.current(ctx)
	if err != nil {
		return report, err
	}
	var gaps []timeline.Span
	if err := rv.Monitor.Change(ctx, func() (err error) {
		t := rv.Workspace.Project().Teaching
		if err := rv.mayLearnAlongTime(&r); err != nil {
			return err
		}
		if len(t.Track(r.video())) == 0 {
			return errors.New("nothing in this video is labelled yet; mark its activities first")
		}
		if gaps = r.unlabelled(t); len(gaps) > 0 {
			return t.CheckRoom(gaps)
		}
		report.Text = "All of this video is labelled"
		report.Step, err = rv.Workspace.Edit(workspace.Edit{Name: "Learn along time"}, func(t *project.Teaching) error {
			_, err := t.EnsureNone()
			return err
		})
		return err
	}); err != nil || len(gaps) == 0 {
		return report, err
	}
	return rv.Add(ctx, filetakes.Request{Files: r.files, Performer: args.Performer, Cut: r.cut(true, gaps...)})
}

func (r *review) cut(none bool, stretches ...timeline.Span) *filetakes.Cut {
	return &filetakes.Cut{Video: r.video(), Stretches: stretches, None: none, Known: r.memo}
}

func (rv *Reviewer) mayLearnAlongTime(r *review) error {
	switch {
	case r.kind != Video:
		return errors.New("a model along time learns only from video; open one")
	case rv.Pooled:
		return errors.New("a room does not learn along time; open this video in another project")
	}
	return nil
}
