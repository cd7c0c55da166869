// Package propose has a stored model propose labels for recordings.
package propose

import (
	"bytes"
	"context"
	"slices"

	"egolens/server/internal/library/analysis"
	"egolens/server/internal/library/store"
	"egolens/shared/diary"
	"egolens/shared/model"
)

// Proposer proposes labels for recordings that have the vectors which its model needs.
type Proposer interface {
	// Propose returns the proposals for a whole recording, and leaves out the time
	// for which it has none. It does not store them.
	Propose(ctx context.Context, r store.Recording) (diary.Track[diary.Label], error)
}

// Load returns the proposer for a model that has at least one activity, or proposes
// everyday ones. This is the only place that tells the kinds of model apart.
func Load(ctx context.Context, db *store.DB, row store.Model) (Proposer, error) {
	return store.Read(ctx, db, func(tx store.Tx) (_ Proposer, err error) {
		var m *model.Model
		if row.HasFile() {
			file, err := row.File(tx)
			if err != nil {
				return nil, err
			}
			if m, err = model.Decode(ctx, bytes.NewReader(file), nil); err != nil {
				return nil, err
			}
		}
		if row.Kind == store.Words || row.Sampling == analysis.Index && m.Recipe.UsesWords() {
			return newByIndex(tx, db, row, m)
		}

		p := filtered{db: db, source: soleActivity(row.Summary.Activities[0]), title: row.Title()}
		if m != nil {
			p.source = newClassifier(db, row, m)
		}
		if row.Imported {
			p.filter, err = importedFilter(tx, row, m)
		} else {
			p.filter, err = learntFilter(tx, row)
		}
		return p, err
	})
}

// signed names the source of each proposal.
func signed(proposals diary.Track[diary.Label], title string) diary.Track[diary.Label] {
	for i := range proposals {
		proposals[i].Value.By = title
	}
	return proposals
}

// soleConfidence is the confidence in the only activity that is labelled. It is what Platt's
// scaling allows a single take, since no example has shown what is not that activity.
const soleConfidence = 2.0 / 3

// soleActivity proposes one activity for all time.
type soleActivity string

func (a soleActivity) Propose(context.Context, store.Recording) (diary.Track[diary.Label], error) {
	return diary.Track[diary.Label]{{Span: diary.Always, Value: diary.Label{Activity: string(a), Proposed: true, Confidence: soleConfidence}}}, nil
}

// filtered keeps those of another proposer's proposals that pass a filter, if there is one.
type filtered struct {
	db     *store.DB
	source Proposer
	filter *filter
	title  string
}

func (p filtered) Propose(ctx context.Context, r store.Recording) (diary.Track[diary.Label], error) {
	proposals, err := p.source.Propose(ctx, r)
	if err == nil && len(proposals) > 0 && p.filter != nil {
		proposals, err = store.Read(ctx, p.db, func(tx store.Tx) (diary.Track[diary.Label], error) { return p.filter.keep(tx, r, proposals) })
	}
	return signed(proposals, p.title), err
}

// OpenEvents returns the clear events of a recording that need proposals. A study has
// hundreds of days to propose anew after each correction, so it leaves out those that people have wholly labelled.
func OpenEvents(tx store.Tx, r store.Recording) (diary.Track[diary.Visibility], error) {
	events, err := clearEvents(tx, r)
	if err != nil || r.Study == 0 {
		return events, err
	}
	strokes, err := r.Strokes(tx, diary.Always, 0)
	labels := diary.Labels(strokes)
	return slices.DeleteFunc(events, func(event diary.Piece[diary.Visibility]) bool { return len(labels.Gaps(event.Span)) == 0 }), err
}
