package studio

import (
	"context"
	"errors"
	"fmt"
	"math"
	"path"
	"slices"
	"strings"

	"egolens/shared/footage"
	"egolens/shared/timeline"
	"egolens/wasm/project"
)

var errNoReview = errors.New("no file is open; drop a video or a folder of photos")

// review is a video, or a series of photos, that is being looked at. Its
// vectors pass through the model and are not kept, so length costs no memory.
type review struct {
	ID       string    `json:"id"`
	Name     string    `json:"name"`
	Kind     string    `json:"kind"`
	Duration float64   `json:"duration"`
	Scanned  float64   `json:"scanned"`
	Label    *string   `json:"label"`
	Episodes []episode `json:"episodes"`
	Stale    bool      `json:"stale"`

	files       []picked
	seconds     []float64         // when each photo was taken, as in footage.Shot
	captures    []footage.Capture // of the photos that tell their time, which come first
	scannedWith scoring
	found       []timeline.Episode
	cancel      context.CancelFunc // of the scan
}

// newReview returns a review of the photos among files, or else of their one video.
func newReview(files []picked) (*review, skips, error) {
	files, skipped, err := media(files)
	if err != nil {
		return nil, nil, err
	}
	r := &review{ID: project.NewID(), Kind: "photos", Episodes: []episode{}, cancel: func() {}}
	if !slices.ContainsFunc(files, func(p picked) bool { return p.kind() == footage.Photo }) {
		if len(files) > 1 {
			return nil, nil, errors.New("these are several videos; open one at a time")
		}
		r.Name, r.Kind, r.files = files[0].File.Name, "video", files
		return r, skipped, nil
	}
	for _, file := range files {
		if file.kind() == footage.Photo {
			r.files = append(r.files, file)
		} else {
			skipped.add(file, errors.New("it is a video among photos; open it by itself"))
		}
	}
	r.Name, _, _ = strings.Cut(r.files[0].Path, "/")
	if r.Duration = float64(len(r.files)); r.Name == r.files[0].Path && len(r.files) > 1 {
		r.Name = fmt.Sprintf("%d photos", len(r.files))
	}
	return r, skipped, nil
}

func (r *review) isVideo() bool { return r.Kind == "video" }

// stem is the name for files that are made from the review.
func (r *review) stem() string {
	if footage.KindOf(r.Name) == footage.Other {
		return r.Name
	}
	return strings.TrimSuffix(r.Name, path.Ext(r.Name))
}

func (s *Studio) review(ctx context.Context, args struct{ Files []picked }) (skips, error) {
	r, skipped, err := newReview(args.Files)
	if err != nil {
		return nil, err
	}
	return s.scan(ctx, r, skipped)
}

func (s *Studio) rescan(ctx context.Context, _ none) (skips, error) {
	r, err := s.reviewed(ctx)
	if err != nil {
		return nil, err
	}
	return s.scan(ctx, r, skips{})
}

func (s *Studio) reviewed(ctx context.Context) (r *review, err error) {
	err = s.look(ctx, func() error {
		if r = s.desk.review; r == nil {
			return errNoReview
		}
		return nil
	})
	return r, err
}

func (s *Studio) closeReview(none) error {
	if r := s.desk.review; r != nil {
		r.cancel()
	}
	s.desk.review = nil
	return nil
}

func (s *Studio) reviewMedia(ctx context.Context, args struct{ Index int }) (File, error) {
	r, err := s.reviewed(ctx)
	switch {
	case err != nil:
		return File{}, err
	case r.isVideo():
		return s.browser.PlayableVideo(ctx, r.files[0].File)
	}
	return s.browser.ShowablePhoto(ctx, r.files[max(0, min(args.Index, len(r.files)-1))].File)
}

func (s *Studio) teachStretch(ctx context.Context, args struct {
	timeline.Span
	Activity, Performer string
}) error {
	r, err := s.reviewed(ctx)
	if err != nil {
		return err
	}
	files, stretch := r.files, &args.Span
	if !r.isVideo() {
		first, end := int(max(args.Start, 0)), int(min(math.Ceil(args.End), r.Duration))
		if first >= end {
			return errors.New("there is no photo in that stretch; mark a longer one")
		}
		files, stretch = files[first:end], nil
	}
	skipped, err := s.addAll(ctx, files, project.Take{Activity: args.Activity, Performer: args.Performer}, stretch)
	if err == nil && len(skipped) > 0 {
		return errors.New(skipped[0])
	}
	return err
}
