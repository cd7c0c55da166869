package library

import (
	"context"
	"slices"

	"egolens/server/internal/extract"
	"egolens/server/internal/library/fault"
	"egolens/server/internal/library/search"
	"egolens/server/internal/library/store"
	"egolens/shared/diary"
	"egolens/shared/feature"
	"egolens/shared/model/words"
)

// mostWeak is the most weak hits that follow the good ones.
const mostWeak = 24

// newQuery has the text tower read some words.
func newQuery(ctx context.Context, text string, ex extract.Extractor) (words.Query, error) {
	if err := feature.CheckPhrase(text); err != nil {
		return words.Query{}, fault.Invalid.Errorf("%w", err)
	}
	query, err := words.NewQuery(ctx, tidy(text), func(ctx context.Context, phrases []string) ([][]float32, error) {
		return extract.Phrases(ctx, ex, phrases)
	})
	if err != nil {
		return query, fault.Unavailable.Errorf("%w", err)
	}
	return query, nil
}

// findWords is the search by words. Its hits come best first.
func findWords(tx store.Tx, query words.Query, days []searchedDay) (found Found, err error) {
	var (
		scopes []search.Scope
		dayOf  []searchedDay // of each scope
	)
	for _, day := range days {
		if !day.access.seesFootage() {
			continue
		}
		for _, scope := range day.scopes() {
			scopes, dayOf = append(scopes, scope), append(dayOf, day)
		}
		if indexed, err := day.indexed(tx); err != nil {
			return Found{}, err
		} else if !indexed {
			found.Unindexed++
		}
	}
	if len(days) > 0 && len(scopes) == 0 {
		return Found{}, fault.Forbidden.Errorf("words search pictures, and these days are shared as labels only; filter by activity, or ask %s to share the pictures",
			days[0].owner.Name)
	}
	stretches, err := search.Find(tx, query, scopes)
	if err != nil {
		return Found{}, err
	}

	// shown holds each day's hits. Time that two cameras saw is found once, in the better one.
	shown := map[diary.Date][]Hit{}
	for _, stretch := range stretches {
		day := dayOf[stretch.Scope]
		hit, _ := day.at(stretch.Best.Time)
		hit.Span, hit.Recording = stretch.Span, scopes[stretch.Scope].Recording.ID
		hit.Moment, hit.Time, hit.Score = stretch.Best.Moment, stretch.Best.Time, query.Match(float64(stretch.Best.Dot))
		if slices.ContainsFunc(shown[day.Date], func(other Hit) bool { return other.Recording != hit.Recording && other.Holds(hit.Time) }) {
			continue
		}
		if hit.Weak = hit.Score < search.GoodMatch; hit.Weak {
			if found.Weak++; found.Weak > mostWeak {
				break
			}
		}
		found.Hits, shown[day.Date] = append(found.Hits, hit), append(shown[day.Date], hit)
	}
	return found, nil
}

// scopes returns what has passed of each recording. A stretch ends where a
// person's label does, so a hit has that label throughout or not at all.
func (d searchedDay) scopes() (scopes []search.Scope) {
	for _, r := range d.Recordings {
		scope := search.Scope{Recording: r}
		for _, piece := range d.parts.Within(r.On(d.Date)) {
			part := d.passed[piece.Value]
			if part.Proposed {
				part.Activity = ""
			}
			if tagged := part.Moment != 0; !tagged || part.Recording == r.ID {
				scope.Events = append(scope.Events, diary.Piece[string]{Span: piece.Span, Value: part.Activity})
			}
		}
		scopes = append(scopes, scope)
	}
	return scopes
}

// indexed reports whether words can find all of the day's footage.
func (g grant) indexed(tx store.Tx) (bool, error) {
	for _, r := range g.Recordings {
		if complete, err := search.Vectors.Complete(tx, r); err != nil || !complete {
			return false, err
		}
	}
	return true, nil
}
