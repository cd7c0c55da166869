package diary

import (
	"maps"
	"math/rand/v2"
	"slices"
)

const (
	// resamples is how many times an interval's bootstrap draws.
	resamples = 2000
	// leastUnits is the fewest days, or else stretches, that a bootstrap draws from.
	leastUnits = 5
)

// Overlap is the stretches of a day that two coders have both labelled, each with their two activities.
type Overlap Track[[2]string]

// NewOverlap ignores proposals.
func NewOverlap(first, second []Event) Overlap {
	return Overlap(slices.DeleteFunc(pair(personal(first), personal(second)), func(piece Piece[[2]string]) bool {
		return piece.Value[0] == "" || piece.Value[1] == ""
	}))
}

// Concord says how far two coders agree on the time that both labelled.
type Concord struct {
	// Kappa is Cohen's kappa, with every millisecond counted once. It is nil
	// when undefined: there is no such time, or both gave it all one activity.
	Kappa *float64 `json:"kappa"`
	// Interval holds 95% of kappa's bootstrap. It is nil where there is too little to draw from.
	Interval *[2]float64 `json:"interval"`
	// Both is the minutes that both labelled, and Agreed those they labelled alike.
	Both   float64 `json:"both"`
	Agreed float64 `json:"agreed"`
}

// Reliability is a Concord over some days, and for each activity.
type Reliability struct {
	Concord
	// Activities are in order of name.
	Activities []ActivityConcord `json:"activities"`
}

// ActivityConcord is two coders' agreement on whether time has one activity.
type ActivityConcord struct {
	Activity string `json:"activity"`
	// Kappa is that of this activity against all others.
	Kappa *float64 `json:"kappa"`
	// First and Second are the minutes that each gave it, and Agreed those that both did.
	First  float64 `json:"first"`
	Second float64 `json:"second"`
	Agreed float64 `json:"agreed"`
}

// Reliable measures agreement over some days. Moments of one day are much alike, so its
// bootstrap draws whole days. With too few of those it draws stretches, which gives a narrower interval than it should.
func Reliable(days []Overlap) Reliability {
	index := map[string]int{}
	for _, day := range days {
		for _, piece := range day {
			index[piece.Value[0]], index[piece.Value[1]] = 0, 0
		}
	}
	names := slices.Sorted(maps.Keys(index))
	for i, name := range names {
		index[name] = i
	}
	var units [][]cell
	for _, day := range days {
		var cells []cell
		for _, piece := range day {
			cells = append(cells, cell{index[piece.Value[0]], index[piece.Value[1]], float64(piece.Len())})
		}
		if len(days) >= leastUnits {
			units = append(units, cells)
		} else {
			units = slices.AppendSeq(units, slices.Chunk(cells, 1))
		}
	}

	all := make(margins, len(names))
	all.add(slices.Concat(units...))
	both, agreed := all.totals()
	const minute = float64(Minute)
	r := Reliability{Concord{Kappa: all.kappa(), Both: both / minute, Agreed: agreed / minute}, []ActivityConcord{}}
	if r.Kappa != nil && len(units) >= leastUnits {
		r.Interval = bootstrap(units, len(names))
	}
	for i, m := range all {
		rest := margin{both - m.first, both - m.second, both - m.first - m.second + m.agreed}
		r.Activities = append(r.Activities, ActivityConcord{names[i], margins{m, rest}.kappa(), m.first / minute, m.second / minute, m.agreed / minute})
	}
	return r
}

// cell is some milliseconds to which two coders gave the activities of these numbers.
type cell struct {
	first, second int
	length        float64
}

// margin is the time that each coder, and both at once, gave one activity.
type margin struct{ first, second, agreed float64 }

// margins has one for each activity.
type margins []margin

func (m margins) add(cells []cell) {
	for _, c := range cells {
		m[c.first].first += c.length
		m[c.second].second += c.length
		if c.first == c.second {
			m[c.first].agreed += c.length
		}
	}
}

func (m margins) totals() (both, agreed float64) {
	for _, activity := range m {
		both, agreed = both+activity.first, agreed+activity.agreed
	}
	return both, agreed
}

// kappa is (pₒ − pₑ) / (1 − pₑ), where pₒ is the agreement observed and pₑ that expected by chance.
func (m margins) kappa() *float64 {
	both, agreed := m.totals()
	var chance float64
	for _, activity := range m {
		chance += activity.first / both * (activity.second / both)
	}
	if both == 0 || chance >= 1 {
		return nil
	}
	return new((agreed/both - chance) / (1 - chance))
}

// bootstrap returns the 2.5th and 97.5th percentiles of kappa. Its seed is fixed, so a paper's figures can be repeated.
func bootstrap(units [][]cell, activities int) *[2]float64 {
	rng, drawn := rand.New(rand.NewPCG(1, 2)), make(margins, activities)
	var kappas []float64
	for range resamples {
		clear(drawn)
		for range units {
			drawn.add(units[rng.IntN(len(units))])
		}
		if kappa := drawn.kappa(); kappa != nil {
			kappas = append(kappas, *kappa)
		}
	}
	slices.Sort(kappas)
	tail := len(kappas) / 40
	return &[2]float64{kappas[tail], kappas[len(kappas)-1-tail]}
}
