package library

import (
	"cmp"
	"errors"

	"egolens/server/internal/library/fault"
	"egolens/server/internal/library/playback"
	"egolens/server/internal/library/store"
	"egolens/shared/diary"
)

// visibleFootage is a recording, with the terms on which the user sees its pictures at each time.
type visibleFootage struct {
	store.Recording
	owner   store.Owner
	visible diary.Track[terms]
}

func (u User) footage(tx store.Tx, recording int64) (f visibleFootage, err error) {
	if f.Recording, err = store.FindRecording(tx, recording); err != nil {
		return f, err
	}
	rights, err := u.rightsTo(tx, f.Owner)
	for _, date := range f.Dates(f.Span) {
		if terms := rights.on(date); terms.access.seesFootage() {
			for _, span := range rights.spans(f.Recording, date) {
				f.visible = f.visible.Paint(span.Intersect(f.On(date)), terms)
			}
		}
	}
	f.owner = rights.owner
	return f, err
}

// viewings returns the log's entries for a look at a span of the footage.
func (f visibleFootage) viewings(span diary.Span) (entries []LogEntry) {
	for _, piece := range f.visible.Within(span) {
		entries = append(entries, viewing(f.owner, diary.DateAt(piece.Start, f.Location()), piece.Value.access))
	}
	return entries
}

// audience returns how the user may watch one of the footage's videos, if any of it may be watched.
func (f visibleFootage) audience(video store.File) (audience playback.Audience, _ error) {
	visible := f.visible.Within(video.Span)
	if len(visible) == 0 {
		return audience, store.ErrNoRow
	}
	for _, piece := range visible {
		audience.Guest = audience.Guest || !piece.Value.seesFiles()
		audience.Obscured = audience.Obscured || piece.Value.obscured
	}
	for _, span := range visible.Gaps(video.Span) {
		audience.Withheld = append(audience.Withheld, video.Seconds(span))
	}
	return audience, nil
}

// visibleMoment is a moment whose picture the user may see.
type visibleMoment struct {
	store.Moment
	terms
	recording visibleFootage
}

func (u User) moment(tx store.Tx, id int64) (visibleMoment, error) {
	m, err := store.FindMoment(tx, id)
	if err != nil {
		return visibleMoment{}, err
	}
	f, err := u.footage(tx, m.Recording)
	terms, ok := f.visible.At(m.Time)
	if err != nil || !ok {
		return visibleMoment{}, cmp.Or(err, store.ErrNoRow)
	}
	return visibleMoment{m, terms, f}, nil
}

// momentFor returns a moment, if the user may see it and do something to its recording.
func (u User) momentFor(tx store.Tx, id int64, a action) (visibleMoment, error) {
	m, err := u.moment(tx, id)
	if err == nil {
		_, err = u.mayWith(tx, m.recording.Owner, a)
	}
	if errors.Is(err, store.ErrNoRow) && m.access != "" {
		err = fault.Forbidden.Errorf("as a guest you may not %s; ask the owner", a)
	}
	return m, err
}
