package library

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"egolens/server/internal/library/store"
	"egolens/shared/diary"
)

// Pairing compares two coders, or a coder with the model, over the blind days that both have finished.
type Pairing struct {
	// First and Second are names. Second is empty for the model. Both are for all pairs of coders together.
	First  string `json:"first"`
	Second string `json:"second"`
	diary.Reliability
	Days []DayReliability `json:"days"`
}

// DayReliability is a pairing's agreement on one day.
type DayReliability struct {
	Day
	diary.Concord
}

// Reliability returns every pairing, with activities cut to a level of the code book, or whole with 0.
// Pairs of coders come first, led by all of them together if there are several.
func (u User) Reliability(ctx context.Context, level int) ([]Pairing, error) {
	if err := checkLevel(level); err != nil {
		return nil, err
	}
	pairs, err := view(ctx, u, runStudy, func(tx store.Tx, s standing) (pairings, error) {
		pairs := pairings{}
		days, err := u.teamDays(tx, s.Book())
		for i := 0; i < len(days) && err == nil; i++ {
			err = pairs.add(tx, days[i], level)
		}
		return pairs, err
	})
	if err != nil {
		return nil, err
	}
	keys := slices.SortedFunc(maps.Keys(pairs), pair.compare)
	if len(keys) < 3 || keys[2].second == 0 { // all pairs together would repeat the only one
		keys = slices.DeleteFunc(keys, func(p pair) bool { return p == pair{} })
	}
	all := []Pairing{}
	for _, key := range keys {
		p := pairs[key]
		p.Reliability = diary.Reliable(p.overlaps)
		for i, overlap := range p.overlaps {
			p.Days[i].Concord = diary.Reliable([]diary.Overlap{overlap}).Concord
		}
		all = append(all, p.Pairing)
	}
	return all, nil
}

// pair is two coders' accounts. The second is 0 for the model, and both are for all pairs of coders.
type pair struct{ first, second int64 }

func (p pair) compare(q pair) int {
	rank := func(p pair) int64 { return min(p.first, 1) * (2 - min(p.second, 1)) }
	return cmp.Or(cmp.Compare(rank(p), rank(q)), cmp.Compare(p.first, q.first), cmp.Compare(p.second, q.second))
}

// pairing is a Pairing with the overlap of each of its days.
type pairing struct {
	Pairing
	overlaps []diary.Overlap
}

type pairings map[pair]*pairing

func (p pairings) add(tx store.Tx, day teamDay, level int) error {
	if !day.isBlind() {
		return nil
	}
	coding := func(coder int64) ([]diary.Event, error) {
		events, err := day.Events(tx, coder)
		return diary.AtLevel(events, level), err
	}
	proposed, err := coding(day.owner.Study)
	var codings [][]diary.Event
	for _, a := range day.dealt {
		if a.Finished == 0 || err != nil {
			continue
		}
		var events []diary.Event
		events, err = coding(a.Coder)
		codings = append(codings, events)
		p.note(pair{a.Coder, 0}, a.Name, "", day, diary.NewOverlap(events, proposed))
	}
	if len(codings) == 2 {
		a, b, overlap := day.dealt[0], day.dealt[1], diary.NewOverlap(codings[0], codings[1])
		p.note(pair{a.Coder, b.Coder}, a.Name, b.Name, day, overlap)
		p.note(pair{}, "", "", day, overlap)
	}
	return err
}

func (p pairings) note(key pair, first, second string, day teamDay, overlap diary.Overlap) {
	if len(overlap) == 0 {
		return
	}
	if p[key] == nil {
		p[key] = &pairing{Pairing: Pairing{First: first, Second: second}}
	}
	p[key].overlaps, p[key].Days = append(p[key].overlaps, overlap), append(p[key].Days, DayReliability{Day: day.name()})
}
