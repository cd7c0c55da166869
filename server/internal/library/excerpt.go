package library

import (
	"cmp"
	"context"
	"errors"
	"os"
	"slices"
	"time"

	"egolens/server/internal/library/fault"
	"egolens/server/internal/library/playback"
	"egolens/server/internal/library/store"
	"egolens/server/internal/media"
	"egolens/shared/diary"
)

// MaxExcerpt is the most seconds that a saved video plays.
const MaxExcerpt = 600

// Excerpt is a stretch of a day that is to be saved as a video.
type Excerpt struct {
	Day
	diary.Span
}

// ExcerptPlan says what the video of an excerpt would hold.
type ExcerptPlan struct {
	// Name is one for its file.
	Name   string `json:"name"`
	Photos int    `json:"photos"`
	// Filmed is the seconds that come from video, and Seconds how long it all plays.
	Filmed  float64 `json:"filmed"`
	Seconds float64 `json:"seconds"`
}

// PreviewExcerpt describes the video that SaveExcerpt would make, or says why it would refuse.
func (u User) PreviewExcerpt(ctx context.Context, excerpt Excerpt) (ExcerptPlan, error) {
	plan, _, err := u.planExcerpt(ctx, excerpt)
	return plan, err
}

// SaveExcerpt makes an MP4 of what the user sees of a stretch, without its gaps and
// without any metadata. It reports its progress from 0 to 1. The file has no name
// on the disk, so nothing is left of it once the caller has closed it.
func (u User) SaveExcerpt(ctx context.Context, excerpt Excerpt, progress func(float64)) (*os.File, error) {
	_, parts, err := u.planExcerpt(ctx, excerpt)
	if err != nil {
		return nil, err
	}
	day, err := store.Read(ctx, u.lib.db, func(tx store.Tx) (grant, error) { return u.day(tx, excerpt.Day) })
	if err := cmp.Or(err, u.logAccess(ctx, day.exporting("a video"))); err != nil {
		return nil, err
	}
	video, err := u.lib.player.Save(ctx, parts, progress)

	// That may have taken minutes, in which some of it may have been deleted or taken out of a share.
	_, now, gone := u.planExcerpt(ctx, excerpt)
	if ctx.Err() == nil && (gone != nil || !slices.EqualFunc(parts, now, playback.Part.Same)) {
		err = fault.Unavailable.Errorf("this footage changed while the video was being made, so it was not saved; try again")
	}
	if err = cmp.Or(ctx.Err(), err); err != nil && video != nil {
		return nil, errors.Join(err, video.Close())
	}
	return video, err
}

func (u User) planExcerpt(ctx context.Context, excerpt Excerpt) (plan ExcerptPlan, parts []playback.Part, err error) {
	err = u.lib.db.Read(ctx, func(tx store.Tx) error {
		g, err := u.day(tx, excerpt.Day)
		if err != nil {
			return err
		}
		if !g.access.seesFootage() {
			return fault.Forbidden.Errorf("this day is shared without its pictures; ask its owner to share them")
		}
		if err := u.mayExport(tx, g.owner); err != nil {
			return err
		}
		shown, err := g.Shown(tx)
		if err != nil {
			return err
		}
		for _, piece := range shown.Within(excerpt.Span) {
			r := g.Recordings[slices.IndexFunc(g.Recordings, func(r store.Recording) bool { return r.ID == piece.Value })]
			more, err := u.partsOf(tx, r, piece.Span, g.obscured)
			if err != nil {
				return err
			}
			if parts = append(parts, more...); plan.Name == "" && len(parts) > 0 {
				plan.Name = time.UnixMilli(parts[0].Start).In(g.Location()).Format("egolens-2006-01-02-150405") + ".mp4"
			}
		}
		return nil
	})
	for _, part := range parts {
		if part.File.Empty() {
			plan.Photos++
		} else {
			plan.Filmed += part.Seconds().End - part.Seconds().Start
		}
	}
	plan.Seconds = plan.Filmed + float64(plan.Photos)/media.PhotoRate
	switch {
	case err != nil:
	case len(parts) == 0:
		err = fault.Invalid.Errorf("there is no picture in that stretch; select one that has some")
	case plan.Seconds > MaxExcerpt:
		err = fault.Invalid.Errorf("a saved video holds at most %d minutes of video or %d photos, and this one would play for over %d minutes; select a shorter stretch",
			MaxExcerpt/60, MaxExcerpt*media.PhotoRate, int(plan.Seconds/60))
	}
	return plan, parts, err
}

// partsOf returns a recording's photos, or its stretches of video that have not been deleted, within a span that the user may see.
func (u User) partsOf(tx store.Tx, r store.Recording, span diary.Span, obscured bool) (parts []playback.Part, err error) {
	files, err := r.FilesIn(tx, span)
	if err != nil {
		return nil, err
	}
	holes, err := r.Holes(tx)
	if err != nil {
		return nil, err
	}
	f, err := u.footage(tx, r.ID)
	if err != nil {
		return nil, err
	}
	for _, file := range files {
		if file.Empty() {
			parts = append(parts, playback.Part{File: file, Span: file.Span, Audience: playback.Audience{Obscured: obscured}})
			continue
		}
		audience, err := f.audience(file)
		if err != nil {
			return nil, err
		}
		for _, kept := range holes.Gaps(span.Intersect(file.Span)) {
			parts = append(parts, playback.Part{File: file, Span: kept, Audience: audience})
		}
	}
	return parts, nil
}
