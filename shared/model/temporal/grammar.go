package temporal

import (
	"math"
	"slices"

	"egolens/shared/vec"
)

const (
	// longestPiece is the most units that the decoder reads as one piece. A longer episode is several pieces of one class.
	longestPiece = 60
	// priorFollowers is how many episodes of any class each class is taken to have been followed by, besides those seen.
	priorFollowers = 2
	// priorEpisodes is how many episodes of the usual length each class is taken to have had, besides its own.
	priorEpisodes = 2
	// leastSpread keeps episodes of one length from ruling out all others. It is a variance of log lengths.
	leastSpread = 0.1
)

// grammar says which class tends to follow which, and for how long.
type grammar struct {
	// Follows[a][b] is the log-probability that a piece of class b comes after one of a.
	Follows [][]float64 `json:"follows"`
	// Lengths has for each class the mean and the variance of the logarithm of its pieces' samples.
	Lengths [][2]float64 `json:"lengths"`
}

// run is some consecutive samples of one class.
type run struct{ class, start, length int }

func runsOf(classes []int) (runs []run) {
	for t, class := range classes {
		if t == 0 || class != classes[t-1] {
			runs = append(runs, run{class: class, start: t})
		}
		runs[len(runs)-1].length++
	}
	return runs
}

// learnGrammar takes each recording's class for each sample, where some may be unknown.
func learnGrammar(classes, unit int, recordings [][]int) grammar {
	g, lengths := grammar{Follows: make([][]float64, classes)}, make([][]float64, classes)
	for a := range g.Follows {
		g.Follows[a] = slices.Repeat([]float64{priorFollowers / float64(classes)}, classes)
	}
	for _, recording := range recordings {
		previous := unknown
		for _, r := range runsOf(recording) {
			if r.class != unknown {
				pieces := math.Ceil(float64(r.length) / float64(longestPiece*unit))
				lengths[r.class] = append(lengths[r.class], math.Log(float64(r.length)/pieces))
				g.Follows[r.class][r.class] += pieces - 1
				if previous != unknown {
					g.Follows[previous][r.class]++
				}
			}
			previous = r.class
		}
	}
	usual, spread := meanAndVariance(slices.Concat(lengths...))
	for a, counts := range g.Follows {
		own, variance := meanAndVariance(lengths[a])
		share := float64(len(lengths[a])) / float64(len(lengths[a])+priorEpisodes)
		g.Lengths = append(g.Lengths, [2]float64{usual + share*(own-usual), max(spread+share*(variance-spread), leastSpread)})
		var total float64
		for _, count := range counts {
			total += count
		}
		for b, count := range counts {
			counts[b] = math.Log(count / total)
		}
	}
	return g
}

// lasts returns the log-probability that a piece of each class has 1, 2 and so on samples. It is log-normal.
func (g grammar) lasts(unit int) [][]float64 {
	all := make([][]float64, len(g.Lengths))
	for a, length := range g.Lengths {
		all[a] = make([]float64, longestPiece*unit)
		for i := range all[a] {
			x := math.Log(float64(i + 1))
			all[a][i] = -(x-length[0])*(x-length[0])/(2*length[1]) - x
		}
		total := vec.LogSumExp(all[a])
		for i := range all[a] {
			all[a][i] -= total
		}
	}
	return all
}

func meanAndVariance(values []float64) (mean, variance float64) {
	for _, value := range values {
		mean += value / float64(len(values))
	}
	for _, value := range values {
		variance += (value - mean) * (value - mean) / float64(len(values))
	}
	return mean, variance
}
