package learner

import (
	"bytes"
	"context"

	"egolens/server/internal/library/catalog"
	"egolens/server/internal/library/store"
	"egolens/shared/diary"
	"egolens/shared/feature"
	"egolens/shared/model"
	"egolens/shared/timeline"
)

// readAtOnce is how much video one transaction reads. A deletion waits for it.
const readAtOnce = diary.Minute

// proposer has one model propose for recordings.
type proposer struct {
	db    *store.DB
	row   catalog.Model
	model *model.Model
}

func (p *proposer) propose(ctx context.Context, id int64) error {
	var (
		r     catalog.Recording
		ready bool
	)
	err := p.db.Read(ctx, func(tx store.Tx) (err error) {
		if r, err = catalog.FindRecording(tx, id); err != nil || len(p.row.Summary.Activities) == 0 {
			return err
		}
		if ready, err = p.row.Sampling.Complete(tx, r); err != nil || p.model != nil {
			return err
		}
		file, err := p.row.File(tx)
		if err == nil {
			p.model, err = model.Decode(ctx, bytes.NewReader(file), nil)
		}
		return err
	})
	var proposals diary.Track[diary.Label]
	switch {
	case err != nil || r.Proposer == p.row.ID:
		return err
	case ready && p.row.Sampling.Rate == 0:
		proposals, err = store.View(ctx, p.db, func(tx store.Tx) (diary.Track[diary.Label], error) { return p.byEvents(tx, r) })
	case ready:
		proposals, err = p.byEpisodes(ctx, r)
	}
	if err != nil {
		return err
	}
	return p.db.Write(ctx, func(tx store.Tx) error { return r.SaveProposals(tx, p.row, proposals) })
}

// view has a learnt model always answer, since its confidence is on show and a
// wrong proposal is as quickly corrected as a blank. An imported model answers
// as it does in the Studio and the commands.
func (p *proposer) view() model.View {
	if p.row.Imported {
		return model.View{}
	}
	return model.View{Sensitivity: 1}
}

// byEvents scores single moments, and smooths the scores within each event.
func (p *proposer) byEvents(tx store.Tx, r catalog.Recording) (diary.Track[diary.Label], error) {
	stretches, err := r.Stretches(tx, diary.Always)
	if err != nil {
		return nil, err
	}
	var proposals diary.Track[diary.Label]
	for _, stretch := range stretches {
		if stretch.Value != diary.Clear {
			continue
		}
		var times []int64
		smoother := timeline.NewSmoother(p.model.Activities, p.model.Recipe.Smoothing)
		err := p.row.Sampling.Each(tx, r, stretch.Span, func(moment catalog.Moment, samples []feature.Sample) error {
			if moment.View != diary.Clear || len(samples) == 0 {
				return nil
			}
			answer, err := p.model.Classify(samples, p.view())
			if err == nil {
				smoother.Add(answer)
				times = append(times, moment.Time)
			}
			return err
		})
		if err != nil {
			return nil, err
		}
		span := stretch.Span
		for i, episode := range smoother.Episodes() {
			if i > 0 {
				span.Start = times[episode.First]
			}
			proposals = paint(proposals, span, episode)
		}
	}
	return proposals, nil
}

// byEpisodes has the model cut video by its own windows: actions often change
// where the scene does not.
func (p *proposer) byEpisodes(ctx context.Context, r catalog.Recording) (diary.Track[diary.Label], error) {
	scorer := p.model.Recording(p.view())
	added := false
	for start := r.Start; start < r.End; start += readAtOnce {
		var minute []feature.Sample
		err := p.db.Read(ctx, func(tx store.Tx) error {
			return p.row.Sampling.Each(tx, r, diary.Span{Start: start, End: start + readAtOnce}, func(_ catalog.Moment, samples []feature.Sample) error {
				minute, added = append(minute, samples...), added || len(samples) > 0
				return nil
			})
		})
		if err == nil {
			err = scorer.Add(minute...)
		}
		if err != nil {
			return nil, err
		}
	}
	if !added {
		return nil, nil
	}
	if err := scorer.Finish(); err != nil {
		return nil, err
	}
	var proposals diary.Track[diary.Label]
	episodes := scorer.Episodes()
	for i, episode := range episodes {
		span := diary.Span{Start: r.Time(episode.Start), End: r.Time(episode.End)}
		if i == len(episodes)-1 && r.End-span.End < diary.Second { // the last frames have no sample
			span.End = r.End
		}
		proposals = paint(proposals, span, episode)
	}
	return proposals, nil
}

func paint(proposals diary.Track[diary.Label], span diary.Span, episode timeline.Episode) diary.Track[diary.Label] {
	if episode.Label == "" {
		return proposals.Erase(span)
	}
	return proposals.Paint(span, diary.Label{Activity: episode.Label, Proposed: true, Confidence: episode.Confidence})
}
