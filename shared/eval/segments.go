package eval

import "slices"

// Overlaps are the intersections over union, in per cent, at which F1 is given.
var Overlaps = [3]int{10, 25, 50}

// Segmentation scores how well recordings were cut into episodes, with the
// measures of Lea et al., "Temporal Convolutional Networks for Action Segmentation
// and Detection" (2017). Each is a share from 0 to 1. The zero value has seen no recording.
type Segmentation struct {
	Frames  int `json:"frames"`
	Correct int `json:"correct"`
	// Accuracy is the share of frames that are right, those of no activity included.
	Accuracy float64 `json:"accuracy"`
	// Edit is 1 less the edit distance between the true and the answered order of
	// activities, as a share of the longer. It is a mean over the recordings.
	Edit float64 `json:"edit"`
	// F1 has the episodes' F1 for each of Overlaps. An answered episode is right if it
	// overlaps a true one of its activity by that much, and is the first to do so.
	F1 map[int]float64 `json:"f1"`

	recordings, episodes int // the latter counts true and answered ones together
	hits                 [len(Overlaps)]int
}

// segment is the frames from start up to end, which have one activity.
type segment struct {
	label      string
	start, end int
}

// Add takes one recording's true and answered label for each frame. "" is no activity.
func (s *Segmentation) Add(truth, answer []string) {
	for i := range truth {
		if s.Frames++; truth[i] == answer[i] {
			s.Correct++
		}
	}
	s.Accuracy = share(s.Correct, s.Frames)

	wanted, got := segmentsOf(truth), segmentsOf(answer)
	s.recordings++
	s.Edit += (1 - share(editDistance(wanted, got), max(len(wanted), len(got))) - s.Edit) / float64(s.recordings)

	s.episodes += len(wanted) + len(got)
	s.F1 = map[int]float64{}
	for k, overlap := range Overlaps {
		s.hits[k] += hits(wanted, got, overlap)
		s.F1[overlap] = share(2*s.hits[k], s.episodes)
	}
}

func segmentsOf(labels []string) (segments []segment) {
	for i, label := range labels {
		if i == 0 || label != labels[i-1] {
			segments = append(segments, segment{label: label, start: i})
		}
		segments[len(segments)-1].end = i + 1
	}
	return slices.DeleteFunc(segments, func(s segment) bool { return s.label == "" })
}

// editDistance is Levenshtein's, between the segments' labels.
func editDistance(a, b []segment) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range a {
		diagonal := row[0]
		row[0] = i + 1
		for j := range b {
			if a[i].label != b[j].label {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}

// hits counts the true segments that are some answered one's best match, by at least this overlap.
func hits(wanted, got []segment, overlap int) int {
	matched := map[segment]bool{}
	for _, g := range got {
		for len(wanted) > 0 && wanted[0].end <= g.start {
			wanted = wanted[1:]
		}
		best, common, union := segment{}, 0, 1
		for _, w := range wanted {
			if w.start >= g.end {
				break
			}
			both, either := min(w.end, g.end)-max(w.start, g.start), max(w.end, g.end)-min(w.start, g.start)
			if w.label == g.label && both*union > common*either {
				best, common, union = w, both, either
			}
		}
		if 100*common >= overlap*union {
			matched[best] = true
		}
	}
	return len(matched)
}
