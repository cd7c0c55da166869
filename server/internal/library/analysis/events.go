package analysis

import (
	"context"
	"errors"
	"slices"

	"egolens/server/internal/library/store"
	"egolens/shared/diary"
	"egolens/shared/feature"
)

// Recut brings a recording's events and sketches up to date with its moments.
// It does the work outside any write, and starts again if the recording changes meanwhile.
func Recut(ctx context.Context, db *store.DB, id int64) error {
	for {
		var (
			r         store.Recording
			stretches diary.Track[diary.Visibility]
			sketches  store.Sketches
		)
		err := db.Read(ctx, func(tx store.Tx) (err error) {
			if r, err = store.FindRecording(tx, id); err == nil && r.CutChanges != r.Changes {
				stretches, sketches, err = findEvents(tx, r)
			}
			return err
		})
		switch {
		case errors.Is(err, store.ErrNoRow): // deleted meanwhile
			return nil
		case err != nil || r.CutChanges == r.Changes:
			return err
		}
		if err := db.Write(ctx, func(tx store.Tx) error { return r.SaveEvents(tx, stretches, sketches) }); err != nil {
			return err
		}
	}
}

// findEvents cuts a recording into stretches, and sketches its clear moments.
func findEvents(tx store.Tx, r store.Recording) (stretches diary.Track[diary.Visibility], sketches store.Sketches, err error) {
	var frames []diary.Frame
	err = Appearance.Each(tx, r, diary.Always, func(m store.Moment, samples []feature.Sample) error {
		frame := diary.Frame{Time: m.Time, Visibility: m.Visibility}
		if len(samples) > 0 {
			sketch := diary.NewSketch(samples[0].Vector)
			frame.Vector = sketch.Vector()
			if m.Visibility == diary.Clear {
				sketches = sketches.Append(m.ID, sketch)
			}
		}
		frames = append(frames, frame)
		return nil
	})
	if err != nil {
		return nil, nil, err
	}

	if r.Previewed && len(sketches) > 0 {
		frames = slices.DeleteFunc(frames, func(f diary.Frame) bool { return f.Vector == nil }) // the preview's events stand until all moments have vectors
	}
	stretches = diary.Cut(frames)
	if r.Kind == store.Video {
		filmed, err := r.Filmed(tx)
		return cover(r.Span, stretches, filmed), sketches, err
	}
	if last := len(stretches) - 1; last >= 0 { // the last photo ends by midnight, or it would add an empty day
		stretches[last].End = min(stretches[last].End, diary.DateAt(frames[len(frames)-1].Time, r.Location()).In(r.Location()).End)
	}
	holes, err := r.Holes(tx)
	for _, hole := range holes {
		stretches = stretches.Erase(hole.Span)
	}
	return stretches, sketches, err
}

// cover stretches or trims a video's stretches to exactly the time that was filmed.
// That time may lack moments: at the video's end, just after a deletion, and
// everywhere until the video has been analysed.
func cover(whole diary.Span, stretches diary.Track[diary.Visibility], filmed diary.Track[bool]) (covered diary.Track[diary.Visibility]) {
	if len(stretches) == 0 {
		stretches = stretches.Paint(whole, diary.Clear)
	}
	start := whole.Start
	for i := range stretches {
		stretches[i].Start, start = start, stretches[i].End
	}
	stretches[len(stretches)-1].End = whole.End
	for _, piece := range filmed {
		covered = append(covered, stretches.Within(piece.Span)...)
	}
	return covered
}
