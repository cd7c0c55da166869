package forest

// split parts a node's draws between two bins of a column. The zero split is none.
type split struct {
	// purity is the sum over both sides of Σ count² / Σ count, with the counts
	// by class. The higher it is, the lower the Gini impurity.
	purity       float64
	below, above uint8
}

// entry is a draw as one column sees it.
type entry struct {
	class, weight uint16
	bin           uint8
}

// splitter finds splits, and holds the memory that this takes.
type splitter struct {
	// The counts of the node by class, their sum and the sum of their squares.
	totals       []int64
	size, square int64

	right           []int64
	entries, sorted []entry
}

func newSplitter(draws, classes int) splitter {
	return splitter{
		totals: make([]int64, classes), right: make([]int64, classes),
		entries: make([]entry, draws), sorted: make([]entry, draws),
	}
}

// count starts on a node, and reports whether it has one class only.
func (s *splitter) count(draws []draw) (pure bool) {
	clear(s.totals)
	for _, d := range draws {
		s.totals[d.class] += int64(d.weight)
	}
	s.size, s.square = 0, 0
	for _, total := range s.totals {
		s.size, s.square = s.size+total, s.square+total*total
	}
	return s.square == s.size*s.size
}

// best moves the draws from left to right, highest bin first, and returns the
// purest split on the way. Those in bin 0 never move, so they are dropped at
// once: after a ReLU, that is most of them.
func (s *splitter) best(draws []draw, bins []uint8) (best split) {
	n := 0
	for _, d := range draws {
		b := bins[d.row]
		s.entries[n] = entry{d.class, d.weight, b}
		n += (int(b) + maxBins - 1) / maxBins // 1 unless b is 0, without a branch to mispredict
	}
	entries := s.descending(s.entries[:n])

	clear(s.right)
	var rightSize, rightSquare int64
	leftSquare := s.square
	for i, e := range entries {
		weight, right := int64(e.weight), s.right[e.class]
		leftSquare -= weight * (2*(s.totals[e.class]-right) - weight)
		rightSquare += weight * (2*right + weight)
		rightSize += weight
		s.right[e.class] = right + weight

		var next uint8
		if i+1 < n {
			next = entries[i+1].bin
		}
		if next == e.bin || rightSize == s.size {
			continue
		}
		purity := float64(leftSquare)/float64(s.size-rightSize) + float64(rightSquare)/float64(rightSize)
		if purity > best.purity {
			best = split{purity, next, e.bin}
		}
	}
	return best
}

// descending sorts entries by bin: by insertion if they are few, else by counting.
func (s *splitter) descending(entries []entry) []entry {
	const few = 24
	if len(entries) <= few {
		for i, e := range entries {
			for ; i > 0 && entries[i-1].bin < e.bin; i-- {
				entries[i] = entries[i-1]
			}
			entries[i] = e
		}
		return entries
	}
	var places [maxBins]int32
	for _, e := range entries {
		places[e.bin]++
	}
	var before int32
	for b := maxBins - 1; b > 0; b-- {
		places[b], before = before, before+places[b]
	}
	for _, e := range entries {
		s.sorted[places[e.bin]] = e
		places[e.bin]++
	}
	return s.sorted[:len(entries)]
}
