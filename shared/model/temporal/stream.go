package temporal

import (
	"egolens/shared/feature"
	"egolens/shared/model/scoring"
	"egolens/shared/timeline"
	"egolens/shared/vec"
)

// longestPause is the seconds between two samples, beyond those of the rate, after which scoring starts afresh.
const longestPause = 2

func (s *Scorer) follows(earlier, later float64) bool {
	return later >= earlier && later-earlier <= 1/s.recipe.Rate+longestPause
}

// Live scores each sample from those before it, and uses no grammar.
func (s *Scorer) Live() scoring.Live { return &live{scorer: s} }

type live struct {
	scorer   *Scorer
	products series
	last     []feature.Sample
}

func (l *live) Add(sample feature.Sample, _ scoring.Request) (scoring.Scores, error) {
	s, c, copies := l.scorer, l.scorer.classifiers[1], 1
	switch {
	case s.recipe.IsPhoto(sample):
		return scoring.Scores{}, errPhotos
	case l.last == nil || !s.follows(l.last[0].Time, sample.Time):
		l.products = series{}
	default: // a sample also stands for those that a slow server missed
		copies = max(int((sample.Time-l.last[0].Time)*s.recipe.Rate+0.5), 1)
	}
	for range copies {
		s.add(&l.products, c, sample.Vector)
	}
	l.last = []feature.Sample{sample}
	d := c.decide(&l.products, l.products.len()-1)
	return s.scores(s.recipe.Span(l.last), d, vec.ArgMax(d.values)), nil
}

func (l *live) Window() []feature.Sample { return l.last }

// Recording scores each sample once enough later ones have come.
func (s *Scorer) Recording(scoring.Request) scoring.Recording {
	return &recording{scorer: s, decoder: newDecoder(s.Grammar.Follows, s.lasts)}
}

type recording struct {
	scorer   *Scorer
	products series
	decoder  *decoder
	latest   float64 // the last sample's time
	// spans has those of the unsettled samples, and decided the decisions on the first of them.
	spans   []timeline.Span
	decided []decision
	settled []scoring.Scores
}

func (r *recording) Add(samples []feature.Sample) ([]scoring.Scores, error) {
	s, c := r.scorer, r.scorer.classifiers[0]
	_, ahead := c.reach()
	for _, sample := range samples {
		if s.recipe.IsPhoto(sample) {
			return nil, errPhotos
		}
		if !s.follows(r.latest, sample.Time) {
			r.flush()
		}
		s.add(&r.products, c, sample.Vector)
		r.latest, r.spans = sample.Time, append(r.spans, s.recipe.Span([]feature.Sample{sample}))
		r.decide(ahead)
	}
	return r.take(), nil
}

func (r *recording) Finish() ([]scoring.Scores, error) {
	r.flush()
	return r.take(), nil
}

// decide gives the decoder all samples but the last few.
func (r *recording) decide(last int) {
	for waiting := len(r.spans) - len(r.decided); waiting > last; waiting-- {
		d := r.scorer.classifiers[0].decide(&r.products, r.products.len()-waiting)
		evidence := make([]float64, len(d.values))
		for class, value := range d.values {
			evidence[class] = evidenceWeight * value / float64(r.scorer.Unit)
		}
		r.decided = append(r.decided, d)
		r.settle(r.decoder.add(evidence))
	}
}

// settle takes the classes of the first unsettled samples.
func (r *recording) settle(classes []int) {
	for i, class := range classes {
		r.settled = append(r.settled, r.scorer.scores(r.spans[i], r.decided[i], class))
	}
	r.spans, r.decided = r.spans[len(classes):], r.decided[len(classes):]
}

// flush settles every sample, and starts afresh.
func (r *recording) flush() {
	r.decide(0)
	r.settle(r.decoder.best())
	r.products, r.decoder = series{}, newDecoder(r.scorer.Grammar.Follows, r.scorer.lasts)
}

func (r *recording) take() (settled []scoring.Scores) {
	settled, r.settled = r.settled, nil
	return settled
}
