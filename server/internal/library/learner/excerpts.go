package learner

import (
	"cmp"
	"maps"
	"slices"

	"egolens/server/internal/library/analysis"
	"egolens/server/internal/library/store"
	"egolens/shared/diary"
)

const (
	// margin is the footage on each side of a label that is read as its context.
	margin = 15 * diary.Second
	// Where there are more labels than can be learnt, footage is chosen in pieces of at least this length.
	leastPiece = 5 * diary.Second
	// piecesEach is about how many of those pieces each activity then gets.
	piecesEach = 3
)

// excerpt is an unbroken part of a video, with the labels that lie in it. Its other time is unknown.
type excerpt struct {
	diary.Span
	recording store.Recording
	labels    diary.Track[take]
}

func (e excerpt) part(span diary.Span) excerpt {
	return excerpt{e.Intersect(span), e.recording, e.labels.Within(span)}
}

// excerptsOf returns the footage around the takes, in the order of recordings and of time.
// Dark and covered time is left without a label, as in a day's events.
func excerptsOf(tx store.Tx, byActivity map[string][]take) (excerpts []excerpt, _ error) {
	byRecording := map[int64][]diary.Piece[take]{}
	for _, t := range slices.Concat(slices.Collect(maps.Values(byActivity))...) {
		byRecording[t.recording.ID] = append(byRecording[t.recording.ID], diary.Piece[take]{Span: t.Span, Value: t})
	}
	for _, id := range slices.Sorted(maps.Keys(byRecording)) {
		r := byRecording[id][0].Value.recording
		whole := excerpt{r.Span, r, diary.Flatten(byRecording[id])}
		stretches, err := r.Stretches(tx, diary.Always)
		if err != nil {
			return nil, err
		}
		for _, stretch := range stretches {
			if stretch.Value != diary.Clear {
				whole.labels = whole.labels.Erase(stretch.Span)
			}
		}
		var around diary.Track[bool]
		for _, label := range whole.labels {
			around = around.Paint(diary.Span{Start: label.Start - margin, End: label.End + margin}, true)
		}
		for _, piece := range around.Joined() {
			excerpts = append(excerpts, whole.part(piece.Span))
		}
	}
	return excerpts, nil
}

// limit returns all the excerpts if together they last at most budget milliseconds.
// Otherwise it takes pieces of them, for each activity in turn.
func limit(excerpts []excerpt, activities int, budget int64) []excerpt {
	var total int64
	for _, e := range excerpts {
		total += e.Len()
	}
	if total <= budget {
		return excerpts
	}

	length := max(leastPiece, budget/int64(piecesEach*activities))
	var pieces []excerpt
	offers := map[string][]offer{}
	for _, e := range excerpts {
		for start := e.Start; start < e.End; start += length {
			piece := e.part(diary.Span{Start: start, End: start + length})
			for _, label := range piece.labels {
				offers[label.Value.activity] = append(offers[label.Value.activity], offer{len(pieces), label.Value.edit})
			}
			pieces = append(pieces, piece)
		}
	}
	chosen := make([]bool, len(pieces))
	for _, o := range inTurns(offers) {
		if !chosen[o.piece] && pieces[o.piece].Len() <= budget {
			chosen[o.piece], budget = true, budget-pieces[o.piece].Len()
		}
	}

	var kept []excerpt
	for i, piece := range pieces {
		switch last := len(kept) - 1; {
		case !chosen[i]:
		case last >= 0 && kept[last].recording.ID == piece.recording.ID && kept[last].End == piece.Start:
			kept[last].End, kept[last].labels = piece.End, append(kept[last].labels, piece.labels...)
		default:
			kept = append(kept, piece)
		}
	}
	return kept
}

// offer is a piece that shows an activity, and the edit that labelled it there.
type offer struct {
	piece int
	edit  int64
}

// inTurns lists an offer of each activity, then another of each, and so on. An activity
// begins with its latest edit, and goes on with offers from all over its footage.
func inTurns(offers map[string][]offer) (turns []offer) {
	var queues [][]offer
	for _, activity := range slices.Sorted(maps.Keys(offers)) {
		own := offers[activity]
		latest := slices.MaxFunc(own, func(a, b offer) int { return cmp.Compare(a.edit, b.edit) })
		queues = append(queues, slices.Concat([]offer{latest}, analysis.Spread(own, piecesEach-1), analysis.Spread(own, 4*piecesEach), own))
	}
	for len(queues) > 0 {
		for i, queue := range queues {
			turns, queues[i] = append(turns, queue[0]), queue[1:]
		}
		queues = slices.DeleteFunc(queues, func(queue []offer) bool { return len(queue) == 0 })
	}
	return turns
}
