package learner

import (
	"bytes"
	"context"

	"egolens/server/internal/library/analysis"
	"egolens/server/internal/library/store"
	"egolens/shared/diary"
	"egolens/shared/feature"
	"egolens/shared/model"
	"egolens/shared/timeline"
)

const (
	// readAtOnce is how much video one transaction reads. A deletion waits for it.
	readAtOnce = diary.Minute
	// unrivalled is the confidence in the only activity that is labelled. It is what
	// Platt's scaling allows a single take, since nothing has shown what is not that activity.
	unrivalled = 2.0 / 3
)

// proposer has one model propose for recordings.
type proposer struct {
	db  *store.DB
	row store.Model

	// The model and the filter are loaded for the first recording that needs them.
	loaded bool
	model  *model.Model // nil if a single activity was learnt
	filter *filter      // nil if the model does not judge by appearance
}

func (p *proposer) propose(ctx context.Context, id int64) error {
	var (
		r     store.Recording
		ready bool
	)
	err := p.db.Read(ctx, func(tx store.Tx) (err error) {
		if r, err = store.FindRecording(tx, id); err != nil || len(p.row.Summary.Activities) == 0 {
			return err
		}
		backlog, err := analysis.Backlog(tx, r, []store.Model{p.row})
		if ready = len(backlog) == 0; err != nil || !ready || p.loaded {
			return err
		}
		return p.load(ctx, tx)
	})
	if err != nil || r.Proposer == p.row.ID {
		return err
	}
	var proposals diary.Track[diary.Label]
	if ready {
		proposals, err = p.classify(ctx, r)
	}
	if err == nil && len(proposals) > 0 && p.filter != nil {
		proposals, err = store.Read(ctx, p.db, func(tx store.Tx) (diary.Track[diary.Label], error) { return p.filter.keep(tx, r, proposals) })
	}
	if err != nil {
		return err
	}
	return p.db.Write(ctx, func(tx store.Tx) error { return r.SaveProposals(tx, p.row, proposals) })
}

func (p *proposer) load(ctx context.Context, tx store.Tx) (err error) {
	if p.row.HasFile() {
		file, err := p.row.File(tx)
		if err != nil {
			return err
		}
		if p.model, err = model.Decode(ctx, bytes.NewReader(file), nil); err != nil {
			return err
		}
	}
	if p.row.Imported {
		p.filter, err = importedFilter(tx, p.row, p.model)
	} else {
		p.filter, err = learntFilter(tx, p.row)
	}
	p.loaded = err == nil
	return err
}

// classify returns the likeliest activity for each part of a recording, for the filter to judge.
func (p *proposer) classify(ctx context.Context, r store.Recording) (diary.Track[diary.Label], error) {
	switch {
	case p.model == nil:
		only := diary.Label{Activity: p.row.Summary.Activities[0], Proposed: true, Confidence: unrivalled}
		return diary.Track[diary.Label]{{Span: diary.Always, Value: only}}, nil
	case p.row.Sampling.Rate == 0:
		return store.Read(ctx, p.db, func(tx store.Tx) (diary.Track[diary.Label], error) { return p.byEvents(tx, r) })
	}
	return p.byEpisodes(ctx, r)
}

// view has a learnt model always answer, and leaves "none of these" to the
// filter, which knows the rest of the footage. An imported model answers as it
// does in the Studio and the commands.
func (p *proposer) view() model.View {
	if p.row.Imported {
		return p.model.View
	}
	return model.View{Sensitivity: 1}
}

// byEvents scores single moments, and smooths the scores within each event.
func (p *proposer) byEvents(tx store.Tx, r store.Recording) (diary.Track[diary.Label], error) {
	stretches, err := clearEvents(tx, r)
	if err != nil {
		return nil, err
	}
	var proposals diary.Track[diary.Label]
	for _, stretch := range stretches {
		var times []int64
		smoother := timeline.NewSmoother(p.model.Activities, p.model.Recipe.Smoothing)
		err := p.row.Sampling.Each(tx, r, stretch.Span, func(moment store.Moment, samples []feature.Sample) error {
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
func (p *proposer) byEpisodes(ctx context.Context, r store.Recording) (diary.Track[diary.Label], error) {
	step, err := store.Read(ctx, p.db, r.Step)
	if err != nil {
		return nil, err
	}
	// The time between the frames of a time-lapse is no pause.
	m := *p.model
	m.Recipe.Smoothing.Gap = max(m.Recipe.Smoothing.Gap, float64(step)/float64(diary.Second))
	scorer := m.Recording(p.view())
	added := false
	for start := r.Start; start < r.End; start += readAtOnce {
		var minute []feature.Sample
		err := p.db.Read(ctx, func(tx store.Tx) error {
			return p.row.Sampling.Each(tx, r, diary.Span{Start: start, End: start + readAtOnce}, func(_ store.Moment, samples []feature.Sample) error {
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
		// An episode lasts through its last moment, unless the next paints over that.
		span := diary.Span{Start: r.Time(episode.Start), End: min(r.End, r.Time(episode.End)+step-diary.Second)}
		if i == len(episodes)-1 && r.End-span.End < 2*step { // the last frames have no sample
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
