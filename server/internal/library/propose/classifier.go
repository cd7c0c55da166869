package propose

import (
	"cmp"
	"context"

	"egolens/server/internal/library/store"
	"egolens/shared/diary"
	"egolens/shared/feature"
	"egolens/shared/model"
	"egolens/shared/timeline"
)

// readAtOnce is how much video one transaction reads. It is short because a deletion waits for readers.
const readAtOnce = diary.Minute

// classifier is a model with the stored vectors that it scores.
type classifier struct {
	db       *store.DB
	model    *model.Model
	sampling store.Sampling
	view     model.View
	// none is what to propose where the model names no activity. It is mostly empty.
	none string
}

func newClassifier(db *store.DB, row store.Model, m *model.Model) Proposer {
	// An imported model answers as it does in the Studio and the commands. A learnt one of photos
	// always names an activity, and leaves rejection to the filter, which knows the rest of the footage.
	// One of video also rejects by itself, since the filter does not see motion.
	// One along time has been shown what no activity looks like.
	c := classifier{db: db, model: m, sampling: row.Sampling, view: m.View}
	if row.Summary.AlongTime {
		c.none = diary.NoActivity
	} else if !row.Imported && row.Sampling.Rate == 0 {
		c.view = model.View{Sensitivity: 1}
	}
	if row.Sampling.Rate == 0 {
		return byEvents(c)
	}
	return byWindows(c)
}

// byEvents scores single moments, and smooths the scores within each event.
type byEvents classifier

func (p byEvents) Propose(ctx context.Context, r store.Recording) (diary.Track[diary.Label], error) {
	return store.Read(ctx, p.db, func(tx store.Tx) (diary.Track[diary.Label], error) { return p.score(tx, r) })
}

func (p byEvents) score(tx store.Tx, r store.Recording) (diary.Track[diary.Label], error) {
	stretches, err := OpenEvents(tx, r)
	if err != nil {
		return nil, err
	}
	var proposals diary.Track[diary.Label]
	for _, stretch := range stretches {
		var times []int64
		smoother := timeline.NewSmoother(p.model.Activities, p.model.Recipe.Smoothing)
		err := p.sampling.Each(tx, r, stretch.Span, func(moment store.Moment, samples []feature.Sample) error {
			if moment.Visibility != diary.Clear || len(samples) == 0 {
				return nil
			}
			answer, err := p.model.Classify(samples, p.view)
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

// byWindows scores windows of video, and joins them into episodes. It ignores
// events, because an action often changes where the scene does not.
type byWindows classifier

func (p byWindows) Propose(ctx context.Context, r store.Recording) (diary.Track[diary.Label], error) {
	step, err := store.Read(ctx, p.db, r.Step)
	if err != nil {
		return nil, err
	}
	// The time between the frames of a time-lapse is no pause.
	m := *p.model
	m.Recipe.Smoothing.Gap = max(m.Recipe.Smoothing.Gap, float64(step)/float64(diary.Second))
	scorer := m.Recording(p.view)
	added := false
	for start := r.Start; start < r.End; start += readAtOnce {
		var minute []feature.Sample
		err := p.db.Read(ctx, func(tx store.Tx) error {
			return p.sampling.Each(tx, r, diary.Span{Start: start, End: start + readAtOnce}, func(_ store.Moment, samples []feature.Sample) error {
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
		episode.Label = cmp.Or(episode.Label, p.none)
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
