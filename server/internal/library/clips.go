package library

import (
	"cmp"
	"context"
	"slices"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"egolens/server/internal/library/store"
	"egolens/shared/diary"
)

// Clip is a recording in the list of them all.
type Clip struct {
	Recording
	// Date is the day on which it begins.
	Date diary.Date `json:"date"`
	// Longest is its longest episode on that day. It has no activity if there is none.
	Longest diary.Event `json:"longest"`
}

// Clips lists one's own recordings by name, with numbers in their order: clip 9 comes before clip 10.
func (u User) Clips(ctx context.Context) ([]Clip, error) {
	clips, err := store.Read(ctx, u.lib.db, func(tx store.Tx) ([]Clip, error) {
		recordings, err := u.recordings(tx, browse, diary.Always)
		if err != nil {
			return nil, err
		}
		clips := make([]Clip, len(recordings))
		for i, r := range recordings {
			if clips[i], err = clipOf(tx, r); err != nil {
				return nil, err
			}
		}
		return clips, nil
	})
	names := collate.New(language.Und, collate.Numeric)
	slices.SortStableFunc(clips, func(a, b Clip) int {
		return cmp.Or(names.CompareString(a.Name, b.Name), cmp.Compare(a.Start, b.Start))
	})
	return clips, err
}

func clipOf(tx store.Tx, r store.Recording) (clip Clip, err error) {
	clip.Date = diary.DateAt(r.Start, r.Location())
	if clip.Recording, err = describe(tx, r, diary.Track[bool]{}.Paint(r.Span, true), true); err != nil {
		return Clip{}, err
	}
	events, err := store.Day{Date: clip.Date, Recordings: []store.Recording{r}}.Events(tx, 0)
	if err != nil {
		return Clip{}, err
	}
	for _, episode := range diary.Episodes(events) {
		if episode.Len() > clip.Longest.Len() {
			clip.Longest = episode
		}
	}
	return clip, nil
}
