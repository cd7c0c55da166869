package library

import (
	"egolens/server/internal/library/store"
	"egolens/shared/diary"
)

// Portion describes some of a recording's footage to its owner.
type Portion struct {
	// ID, Name, Kind and Zone are the recording's.
	ID     int64      `json:"id"`
	Name   string     `json:"name"`
	Kind   store.Kind `json:"kind"`
	Zone   string     `json:"zone"`
	Photos int        `json:"photos"`
	// Spans are the stretches of video, or one from the first photo to the last.
	Spans []diary.Span `json:"spans"`
	// Whole says that this is all that the recording has.
	Whole bool `json:"whole"`
	// Widened says that a deletion reaches beyond what was asked for, to a key frame.
	Widened bool `json:"widened"`
}

// portionOf describes a recording's footage within some spans, which are in
// time order. If there is none, the portion has no Spans.
func portionOf(tx store.Tx, r store.Recording, spans ...diary.Span) (Portion, error) {
	p := Portion{ID: r.ID, Name: r.Name, Kind: r.Kind, Zone: r.Zone}
	add := p.addPhotos
	if r.Kind == store.Video {
		add = p.addVideo
	}
	err := add(tx, r, spans)
	return p, err
}

func (p *Portion) addPhotos(tx store.Tx, r store.Recording, spans []diary.Span) error {
	var photos []store.Moment
	for _, span := range spans {
		within, err := r.Moments(tx, span)
		if err != nil {
			return err
		}
		photos = append(photos, within...)
	}
	if len(photos) == 0 {
		return nil
	}
	all, err := r.CountFiles(tx)
	p.Photos, p.Whole = len(photos), len(photos) == all
	p.Spans = []diary.Span{{Start: photos[0].Time, End: photos[len(photos)-1].Time + 1}}
	return err
}

func (p *Portion) addVideo(tx store.Tx, r store.Recording, spans []diary.Span) error {
	filmed, err := r.Filmed(tx)
	var length int64
	for _, span := range spans {
		for _, piece := range filmed.Within(span) {
			p.Spans, length = append(p.Spans, piece.Span), length+piece.Len()
		}
	}
	p.Whole = length == filmed.Len()
	return err
}
