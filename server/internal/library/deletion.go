package library

import (
	"context"
	"slices"

	"egolens/server/internal/library/store"
	"egolens/shared/diary"
)

// Deletion names some of the user's own footage: one Moment or, if that is 0, a Span.
// The span applies to one Recording, or to all of them if that is 0.
type Deletion struct {
	diary.Span
	Recording int64 `json:"recording"`
	Moment    int64 `json:"moment"`
}

// PreviewDeletion says what DeleteMoment or DeleteSpan would remove from each recording.
func (u User) PreviewDeletion(ctx context.Context, deletion Deletion) ([]Portion, error) {
	erasures, err := u.plan(ctx, deletion)
	if err != nil {
		return nil, err
	}
	return store.Read(ctx, u.lib.db, func(tx store.Tx) ([]Portion, error) {
		portions := []Portion{}
		for _, e := range erasures {
			portion, err := e.portion(tx)
			if err != nil {
				return nil, err
			}
			if len(portion.Spans) > 0 {
				portions = append(portions, portion)
			}
		}
		return portions, nil
	})
}

// erasure is what a deletion takes from one recording.
type erasure struct {
	recording store.Recording
	span      diary.Span
	// photo, if set, is the only one of the span that goes.
	photo   *store.Moment
	widened bool
}

// plan works out a deletion. It reads videos, so it holds no transaction meanwhile.
func (u User) plan(ctx context.Context, deletion Deletion) ([]erasure, error) {
	erasures, err := store.Read(ctx, u.lib.db, func(tx store.Tx) ([]erasure, error) {
		if deletion.Moment != 0 {
			return u.momentErasure(tx, deletion.Moment)
		}
		var erasures []erasure
		recordings, err := u.recordings(tx, deleteFootage, deletion.Span)
		for _, r := range recordings {
			if r.Overlaps(deletion.Span) && (deletion.Recording == 0 || deletion.Recording == r.ID) {
				erasures = append(erasures, erasure{recording: r, span: deletion.Intersect(r.Span)})
			}
		}
		return erasures, err
	})
	for i := 0; i < len(erasures) && err == nil; i++ {
		if erasures[i].recording.Kind == store.Video {
			err = u.lib.fitToVideo(ctx, &erasures[i])
		}
	}
	return slices.DeleteFunc(erasures, func(e erasure) bool { return e.span.Empty() }), err
}

func (u User) momentErasure(tx store.Tx, moment int64) ([]erasure, error) {
	m, err := u.momentFor(tx, moment, deleteFootage)
	if err != nil {
		return nil, err
	}
	e := erasure{recording: m.recording.Recording, span: diary.Span{Start: m.Time, End: m.Time + 1}}
	if m.recording.Kind == store.Photos {
		e.photo = &m.Moment
	}
	return []erasure{e}, nil
}

// fitToVideo rounds an erasure out to whole moments of each chapter, and then to
// where the chapter can be cut. It leaves out what has been deleted already at either end.
func (l *Library) fitToVideo(ctx context.Context, e *erasure) error {
	var (
		files  []store.File
		holes  diary.Track[int64]
		filmed diary.Track[bool]
	)
	err := l.db.Read(ctx, func(tx store.Tx) (err error) {
		r := e.recording
		files, _ = r.Files(tx) // if one query fails, the last one returns its error
		holes, _ = r.Holes(tx)
		filmed, err = r.Filmed(tx)
		return err
	})
	if err != nil {
		return err
	}
	var span diary.Span
	for _, file := range files {
		left := filmed.Within(file.Span)
		if len(left.Within(e.span)) == 0 {
			continue
		}
		asked := extent(left.Within(wholeMoments(file, extent(left.Within(e.span)))))
		widened, err := l.player.Widen(ctx, file, holes, asked)
		if err != nil {
			return err
		}
		widened = extent(left.Within(widened))
		span, e.widened = span.Union(widened), e.widened || widened != asked
	}
	e.span = span
	return nil
}

// wholeMoments rounds a span outwards to the times of a video's moments.
func wholeMoments(video store.File, span diary.Span) diary.Span {
	floor := func(time int64) int64 { return time - (time-video.Start)%video.Step() }
	return diary.Span{Start: floor(span.Start), End: floor(span.End + video.Step() - 1)}
}

// extent returns the time from a track's start to its end.
func extent[T comparable](track diary.Track[T]) (span diary.Span) {
	for _, piece := range track {
		span = span.Union(piece.Span)
	}
	return span
}

func (e erasure) portion(tx store.Tx) (Portion, error) {
	portion, err := portionOf(tx, e.recording, e.span)
	if e.photo != nil && portion.Photos > 1 { // taken in the same instant
		portion.Photos, portion.Whole = 1, false
	}
	portion.Widened = e.widened
	return portion, err
}
