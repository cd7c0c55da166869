package model

import (
	"testing"

	"egolens/shared/feature"
	"egolens/shared/model/scoring"
	"egolens/shared/model/windowed"
	"egolens/shared/timeline"
)

// The tests train their models, and package train imports this one. So they
// stand outside it, and look in through these.

func Windows(m *Model) *windowed.RowScorer { return m.scorer.(*windowed.Scorer).Windows }

func KeptSamples(r *Recording) []feature.Sample { return r.whole }

func SmoothedEpisodes(r *Recording) []timeline.Episode { return r.smoother.Episodes() }

func AddKind(t *testing.T, name string, kind scoring.Kind) {
	kinds[name] = kind
	t.Cleanup(func() { delete(kinds, name) })
}
