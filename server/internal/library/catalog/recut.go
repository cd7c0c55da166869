package catalog

import (
	"context"
	"database/sql"
	"encoding/binary"
	"errors"

	"egolens/server/internal/library/store"
	"egolens/shared/diary"
	"egolens/shared/feature"
)

// A stored sketch follows its moment's ID.
const sketchEntry = 8 + diary.SketchLen

// Recut brings a recording's events and sketches up to date with its moments.
// It does the work outside any write, and starts again if overtaken.
func Recut(ctx context.Context, db *store.DB, id int64) error {
	for {
		var (
			r         Recording
			stretches diary.Track[diary.View]
			sketches  []byte
		)
		err := db.Read(ctx, func(tx store.Tx) (err error) {
			if r, err = FindRecording(tx, id); err == nil && r.Cut != r.Changes {
				stretches, sketches, err = r.survey(tx)
			}
			return err
		})
		switch {
		case errors.Is(err, store.ErrNoRow): // deleted meanwhile
			return nil
		case err != nil || r.Cut == r.Changes:
			return err
		}
		if err := db.Write(ctx, func(tx store.Tx) error { return r.saveSurvey(tx, stretches, sketches) }); err != nil {
			return err
		}
	}
}

func (r Recording) survey(tx store.Tx) (stretches diary.Track[diary.View], sketches []byte, err error) {
	var moments []diary.Moment
	sketches = []byte{}
	err = Looks.Each(tx, r, diary.Always, func(m Moment, samples []feature.Sample) error {
		moment := diary.Moment{Time: m.Time, View: m.View}
		if len(samples) > 0 {
			sketch := diary.NewSketch(samples[0].Vector)
			moment.Vector = sketch.Vector()
			if m.View == diary.Clear {
				sketches = append(binary.LittleEndian.AppendUint64(sketches, uint64(m.ID)), sketch[:]...)
			}
		}
		moments = append(moments, moment)
		return nil
	})
	if err != nil {
		return nil, nil, err
	}

	stretches = diary.Cut(moments)
	if r.Kind == Video {
		filmed, err := r.Filmed(tx)
		return r.cover(stretches, filmed), sketches, err
	}
	if last := len(stretches) - 1; last >= 0 { // the last photo does not make a day of the next
		stretches[last].End = min(stretches[last].End, diary.DateAt(moments[len(moments)-1].Time, r.Location()).In(r.Location()).End)
	}
	holes, err := r.Holes(tx)
	for _, hole := range holes {
		stretches = stretches.Erase(hole.Span)
	}
	return stretches, sketches, err
}

// cover makes a video's stretches hold exactly the time that was filmed. Its last
// frames, and the first after a deletion, may have no moment, and it can be played
// and labelled before it has any.
func (r Recording) cover(stretches diary.Track[diary.View], filmed diary.Track[bool]) (covered diary.Track[diary.View]) {
	if len(stretches) == 0 {
		stretches = stretches.Paint(r.Span, diary.Clear)
	}
	start := r.Start
	for i := range stretches {
		stretches[i].Start, start = start, stretches[i].End
	}
	stretches[len(stretches)-1].End = r.End
	for _, piece := range filmed {
		covered = append(covered, stretches.Within(piece.Span)...)
	}
	return covered
}

// saveSurvey does nothing if the recording has changed since it was read.
func (r Recording) saveSurvey(tx store.Tx, stretches diary.Track[diary.View], sketches []byte) error {
	if current, err := r.Unchanged(tx); !current {
		return err
	}
	if err := tx.Exec(`DELETE FROM stretches WHERE recording = ?`, r.ID); err != nil {
		return err
	}
	for _, stretch := range stretches {
		if err := tx.Exec(`INSERT INTO stretches VALUES (?, ?, ?, ?)`, r.ID, stretch.Start, stretch.End, stretch.Value); err != nil {
			return err
		}
		r.End = max(r.End, stretch.End)
	}
	if err := tx.Exec(`REPLACE INTO sketches VALUES (?, ?)`, r.ID, sketches); err != nil {
		return err
	}
	return tx.Exec(`UPDATE recordings SET cut = changes, stop = ?, proposer = 0 WHERE id = ?`, r.End, r.ID)
}

// Unchanged reports whether the recording is still as it was read.
func (r Recording) Unchanged(tx store.Tx) (bool, error) {
	return store.Value[bool](tx, `SELECT count(*) > 0 FROM recordings WHERE id = ? AND changes = ? AND cut = ?`, r.ID, r.Changes, r.Cut)
}

// Stretches returns the recording's worn time within a span, cut into events.
func (r Recording) Stretches(tx store.Tx, span diary.Span) (diary.Track[diary.View], error) {
	return store.All(tx, func(p *diary.Piece[diary.View]) []any { return []any{&p.Start, &p.End, &p.Value} },
		`SELECT max(start, ?2), min(stop, ?3), view FROM stretches WHERE recording = ?1 AND stop > ?2 AND start < ?3 ORDER BY start`,
		r.ID, span.Start, span.End)
}

// EachSketch calls do for each of an account's clear moments. The sketch is valid during the call.
func EachSketch(tx store.Tx, owner int64, do func(moment int64, sketch *diary.Sketch)) error {
	var data sql.RawBytes
	return tx.Each([]any{&data}, func() error {
		for rest := []byte(data); len(rest) >= sketchEntry; rest = rest[sketchEntry:] {
			do(int64(binary.LittleEndian.Uint64(rest)), (*diary.Sketch)(rest[8:]))
		}
		return nil
	}, `SELECT data FROM recordings JOIN sketches ON recording = id WHERE owner = ?`, owner)
}
