// Package review finds the episodes in a video or a series of photos. The file is
// looked at and not stored: only the stretches that a person labels are, as takes.
package review

import (
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"egolens/shared/footage"
	"egolens/shared/model"
	"egolens/shared/timeline"
	"egolens/wasm/filetakes"
	"egolens/wasm/job"
	"egolens/wasm/media"
	"egolens/wasm/outcome"
	"egolens/wasm/project"
	"egolens/wasm/samples"
	"egolens/wasm/workspace"
)

var errNoFile = errors.New("no file is open; drop a video or a folder of photos")

// Reviewer has at most one file open, for the project of its Reader, which makes takes of its stretches.
type Reviewer struct {
	*filetakes.Reader
	// Pooled says that the project is a room's.
	Pooled bool

	open *review
}

// Kind is what is under review.
type Kind string

// The kinds of review.
const (
	Video  Kind = "video"
	Photos Kind = "photos"
)

// State is what the page shows of the open file. A video's times are those of its
// player. Photos lie in the order of their taking, photo i from i to i + 1.
type State struct {
	// ID changes whenever a file is opened.
	ID       string  `json:"id"`
	Name     string  `json:"name"`
	Kind     Kind    `json:"kind"`
	Duration float64 `json:"duration"`
	// Scanned is how far the episodes reach.
	Scanned float64 `json:"scanned"`
	// Label is the answer for the file as a whole, once it has been scanned.
	Label    *string             `json:"label"`
	Episodes []workspace.Episode `json:"episodes"`
	// Labels are what the takes that were made of the video say of it. Unlabelled says that they leave some of it unknown.
	Labels     []workspace.Episode `json:"labels"`
	Unlabelled bool                `json:"unlabelled"`
	// Stale says that the model, or how it is asked, has changed since the scan.
	Stale bool `json:"stale"`
}

type review struct {
	id, name string
	kind     Kind
	files    []media.Picked
	seconds  []float64         // when each photo was taken, as in footage.Shot
	captures []footage.Capture // of the photos that tell their time, which come first
	shown    timeline.Span     // when the pictures show
	memo     *samples.Memo     // nil until a model has looked

	// These are of the latest scan. Its labels are IDs.
	job      *job.Job
	model    *model.Model
	scanned  float64
	label    string
	episodes []timeline.Episode
}

// State returns nil while no file is open.
func (rv *Reviewer) State() *State {
	r, w := rv.open, rv.Workspace
	if r == nil {
		return nil
	}
	state := &State{
		ID: r.id, Name: r.name, Kind: r.kind, Duration: r.shown.End, Episodes: w.Episodes(nil), Stale: w.Model() != nil,
		Labels: rv.labels(), Unlabelled: r.kind == Video && len(r.unlabelled(w.Project().Teaching)) > 0,
	}
	if !rv.outdated() {
		state.Scanned, state.Label, state.Episodes, state.Stale = r.scanned, w.Label(r.label), w.Episodes(r.episodes), state.Stale && w.Model() != r.model
	}
	return state
}

// outdated reports whether the scan found an activity that has since been deleted.
// Only another scan can tell what the model makes of that footage now.
func (rv *Reviewer) outdated() bool {
	deleted := func(id string) bool { return id != "" && rv.Workspace.Label(id) == nil }
	return deleted(rv.open.label) || slices.ContainsFunc(rv.open.episodes, func(e timeline.Episode) bool { return deleted(e.Label) })
}

// newReview returns a review of the photos among files, or else of their one video.
func newReview(files []media.Picked) (*review, media.Skips, error) {
	files, skipped, err := media.Footage(files)
	if err != nil {
		return nil, nil, err
	}
	r := &review{id: project.NewID(), kind: Photos}
	if !slices.ContainsFunc(files, func(p media.Picked) bool { return p.Kind() == footage.Photo }) {
		if len(files) > 1 {
			return nil, nil, errors.New("these are several videos; open one at a time")
		}
		r.name, r.kind, r.files = files[0].File.Name, Video, files
		return r, skipped, nil
	}
	for _, file := range files {
		if file.Kind() == footage.Photo {
			r.files = append(r.files, file)
		} else {
			skipped.Add(file, errors.New("it is a video among photos; open it by itself"))
		}
	}
	r.name, _, _ = strings.Cut(r.files[0].Path, "/")
	if r.shown.End = float64(len(r.files)); r.name == r.files[0].Path && len(r.files) > 1 {
		r.name = fmt.Sprintf("%d photos", len(r.files))
	}
	return r, skipped, nil
}

// stem is the name for files that are made from the review.
func (r *review) stem() string {
	if footage.KindOf(r.name) == footage.Other {
		return r.name
	}
	return strings.TrimSuffix(r.name, path.Ext(r.name))
}

// Open shows one video or many photos, and scans them as a job.
func (rv *Reviewer) Open(ctx context.Context, args struct{ Files []media.Picked }) (outcome.Report, error) {
	r, skipped, err := newReview(args.Files)
	if err != nil {
		return outcome.Report{}, err
	}
	return rv.scan(ctx, *r, skipped)
}

// Rescan brings the episodes up to date.
func (rv *Reviewer) Rescan(ctx context.Context, _ struct{}) (outcome.Report, error) {
	r, err := rv.current(ctx)
	if err != nil {
		return outcome.Report{}, err
	}
	return rv.scan(ctx, r, nil)
}

// current returns a copy of the open review.
func (rv *Reviewer) current(ctx context.Context) (r review, err error) {
	err = rv.Monitor.Try(ctx, func() error {
		if rv.open == nil {
			return errNoFile
		}
		r = *rv.open
		return nil
	})
	return r, err
}

// Close closes the file, and stops its scan.
func (rv *Reviewer) Close(struct{}) error {
	if rv.open != nil {
		rv.open.job.Cancel()
	}
	rv.open = nil
	return nil
}

// Media returns the video, or the photo of an index, in a form that the page can show.
func (rv *Reviewer) Media(ctx context.Context, args struct{ Index int }) (media.File, error) {
	r, err := rv.current(ctx)
	switch {
	case err != nil:
		return media.File{}, err
	case r.kind == Video:
		return rv.Browser.PlayableVideo(ctx, r.files[0].File)
	}
	return rv.Browser.ShowablePhoto(ctx, r.files[max(0, min(args.Index, len(r.files)-1))].File)
}
