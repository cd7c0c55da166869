package studio

import (
	"context"
	"errors"
	"fmt"
	"iter"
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
	Name     string    `json:"name"`
	Kind     string    `json:"kind"`
	Duration float64   `json:"duration"`
	Scanned  float64   `json:"scanned"`
	Label    *string   `json:"label"`
	Episodes []episode `json:"episodes"`
	Stale    bool      `json:"stale"`

	files       []picked
	scannedWith scoring
	found       []timeline.Episode
	cancel      context.CancelFunc // of the scan
}

func newReview(files []picked) (*review, error) {
	files, err := media(files)
	if err != nil {
		return nil, err
	}
	r := &review{Name: files[0].File.Name, Kind: "video", Episodes: []episode{}, files: files, cancel: func() {}}
	if slices.ContainsFunc(files, func(p picked) bool { return p.kind() == footage.Video }) {
		if len(files) > 1 {
			return nil, errors.New("these are several recordings; drop one video, or photos alone")
		}
		return r, nil
	}
	r.Kind, r.Duration = "photos", float64(len(files))
	if folder, _, found := strings.Cut(files[0].Path, "/"); found {
		r.Name = folder
	} else if len(files) > 1 {
		r.Name = fmt.Sprintf("%d photos", len(files))
	}
	return r, nil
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
	r, err := newReview(args.Files)
	if err != nil {
		return nil, err
	}
	return s.scan(ctx, r)
}

func (s *Studio) rescan(ctx context.Context, _ none) (skips, error) {
	r, err := s.reviewed(ctx)
	if err != nil {
		return nil, err
	}
	return s.scan(ctx, r)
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

// scan shows a review and finds its episodes. Without a model it only shows it.
func (s *Studio) scan(ctx context.Context, r *review) (skips, error) {
	skipped := skips{}
	err := s.runJob(ctx, "Reading "+r.Name, func(ctx context.Context, j *job) (err error) {
		var video Video
		if r.isVideo() {
			if video, err = s.browser.OpenVideo(ctx, r.files[0].File); err != nil {
				return err
			}
			defer video.Close()
		}
		if err := s.trained(ctx); err != nil {
			return err
		}
		var with scoring
		var rate float64
		if err := s.change(ctx, func() error {
			_ = s.closeReview(none{})
			if video != nil {
				_, r.Duration = video.Times()
			}
			with, rate, s.desk.review = s.desk.scoring(), s.desk.rate(), r
			r.cancel, r.scannedWith, r.Label, r.Scanned = j.cancel, with, nil, 0
			r.show(nil, nil)
			return nil
		}); err != nil || with.model == nil {
			return err
		}

		spec, pairs := with.model.Recipe.PhotoSpec(), s.photoPairs(ctx, r.files, skipped.add)
		if video != nil {
			spec = with.model.Recipe.Spec
			pairs = videoPairs(ctx, video, timeline.Sampling{Rate: rate, Motion: spec.Streams.HasMotion()})
		} else {
			with.view.Streams = "" // a photo has no motion to choose
		}
		return s.score(ctx, j, r, with, s.extract(ctx, spec, pairs))
	})
	if err != nil {
		err = fmt.Errorf("%s: %w", r.Name, unnamed(err, r.Name))
	}
	return skipped, err
}

func (s *Studio) score(ctx context.Context, j *job, r *review, with scoring, samples iter.Seq2[sample, error]) error {
	recording := with.model.Recording(with.view)
	var photos []float64 // the index of each photo that could be read
	for sample, err := range samples {
		if err == nil {
			err = recording.Add(sample.vector())
		}
		if err != nil {
			return err
		}
		if !r.isVideo() {
			photos = append(photos, sample.Time)
		}
		if j.due() {
			s.update(ctx, func() {
				r.Scanned, j.Progress = sample.Time, sample.Time/max(r.Duration, 1)
				r.show(recording.Episodes(), photos)
			})
		}
	}
	if !r.isVideo() && len(photos) == 0 {
		return errors.New("no photo could be read; copy them from the camera again")
	}
	if err := recording.Finish(); err != nil {
		return err
	}
	s.update(ctx, func() {
		r.Scanned, r.Label = r.Duration, nullable(recording.Summary().Label())
		r.show(recording.Episodes(), photos)
	})
	return nil
}

func (r *review) show(found []timeline.Episode, photos []float64) {
	r.found, r.Episodes = found, make([]episode, len(found))
	for i, e := range found {
		if photos != nil {
			e.Span = timeline.Span{Start: photos[e.First], End: photos[e.Last] + 1}
		}
		r.Episodes[i] = episode{e.Span, nullable(e.Label), e.Confidence}
	}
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
