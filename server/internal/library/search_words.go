package library

import (
	"context"
	"slices"

	"egolens/server/internal/extract"
	"egolens/server/internal/library/fault"
	"egolens/server/internal/library/search"
	"egolens/server/internal/library/store"
	"egolens/shared/diary"
	"egolens/shared/model/words"
)

const (
	// mostWeak is the most weak hits in an answer.
	mostWeak = 20
	// leastWeak is the least score of a weak hit that follows good ones.
	leastWeak = 0.1
)

// newQuery has the text tower read some words.
func newQuery(ctx context.Context, text string, ex extract.Extractor) (words.Query, error) {
	kind := fault.Invalid
	query, err := words.NewQuery(ctx, search.Description(tidy(text)), func(ctx context.Context, phrases []string) ([][]float32, error) {
		kind = fault.Unavailable // the words have passed, so any failure is the extractor's
		return extract.Phrases(ctx, ex, phrases)
	})
	if err != nil {
		return query, kind.Errorf("%w", err)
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
		// Words that name an activity would tell a blind coder what the model sees, and others what a blur hides.
		if !day.access.seesFootage() || !day.access.seesLabels() || day.obscured {
			continue
		}
		for _, scope := range day.scopes() {
			scopes, dayOf = append(scopes, scope), append(dayOf, day)
		}
		if slices.ContainsFunc(day.Recordings, func(r store.Recording) bool { return r.IndexStage != store.Indexed }) {
			found.Unindexed++
		}
	}
	if len(days) > 0 && len(scopes) == 0 {
		return Found{}, fault.Forbidden.Errorf("words search pictures, and you see these days blind, blurred or as labels only; use the filters instead")
	}
	stretches, err := search.Find(tx, query, scopes)
	if err != nil {
		return Found{}, err
	}

	// shown holds each day's hits. Time that two cameras saw is found once, in the better one.
	shown, weak := map[diary.Date][]Hit{}, 0
	for _, stretch := range stretches {
		day := dayOf[stretch.Scope]
		hit := day.longestIn(stretch.Span)
		hit.Span, hit.Recording = stretch.Span, scopes[stretch.Scope].Recording.ID
		hit.Moment, hit.Time, hit.Score = stretch.Best.Moment, stretch.Best.Time, query.Match(float64(stretch.Best.Dot))
		if slices.ContainsFunc(shown[day.Date], func(other Hit) bool { return other.Recording != hit.Recording && other.Holds(hit.Time) }) {
			continue
		}
		if hit.Weak = hit.Score < search.GoodMatch; hit.Weak {
			if weak++; weak > mostWeak || hit.Score < leastWeak && len(found.Hits) > 0 && !found.Hits[0].Weak {
				break
			}
		}
		found.Hits, shown[day.Date] = append(found.Hits, hit), append(shown[day.Date], hit)
	}
	return found, nil
}

// longestIn returns a part with the label that has the most time in a span.
func (d searchedDay) longestIn(span diary.Span) (longest Hit) {
	lengths := map[string]int64{}
	for _, piece := range d.parts.Within(span) {
		part := d.passed[piece.Value]
		if lengths[part.Activity] += piece.Len(); lengths[part.Activity] >= lengths[longest.Activity] {
			longest = part
		}
	}
	return longest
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
