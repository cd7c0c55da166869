package forest

import (
	"math"
	"math/rand/v2"
	"slices"
)

// draw is a row that a tree's bootstrap sample holds, weight times over.
type draw struct {
	row           uint32
	class, weight uint16
}

// grower grows one tree.
type grower struct {
	columns []column
	random  *rand.Rand
	// order is a permutation of the columns, shuffled as far as each node needs.
	order []int
	nodes tree
	splitter
}

func grow(columns []column, labels []int, classes int, random *rand.Rand) tree {
	draws := bootstrap(labels, random)
	g := &grower{columns: columns, random: random, order: make([]int, len(columns)), splitter: newSplitter(len(draws), classes)}
	for i := range g.order {
		g.order[i] = i
	}
	g.add(draws)
	return slices.Clone(g.nodes)
}

// bootstrap draws as many rows as there are, with replacement.
func bootstrap(labels []int, random *rand.Rand) []draw {
	draws := make([]draw, len(labels))
	for row, label := range labels {
		draws[row] = draw{row: uint32(row), class: uint16(label)}
	}
	for range draws {
		draws[random.IntN(len(draws))].weight++
	}
	return slices.DeleteFunc(draws, func(d draw) bool { return d.weight == 0 })
}

// add appends the subtree for some draws, which it reorders.
func (g *grower) add(draws []draw) {
	index, best := 0, split{}
	if pure := g.count(draws); !pure {
		index, best = g.choose(draws)
	}
	if best == (split{}) {
		g.nodes = append(g.nodes, node{index: g.majority()})
		return
	}
	column, self, left := g.columns[index], len(g.nodes), 0
	for i, d := range draws {
		if column.bins[d.row] <= best.below {
			draws[i], draws[left] = draws[left], d
			left++
		}
	}
	g.nodes = append(g.nodes, node{index: uint32(index), threshold: column.threshold(best.below, best.above)})
	g.add(draws[:left])
	g.nodes[self].right = uint32(len(g.nodes))
	g.add(draws[left:])
}

// choose returns the best split among a random few columns. It looks further
// only while all that it has tried are constant.
func (g *grower) choose(draws []draw) (column int, best split) {
	tries := int(math.Sqrt(float64(len(g.order))))
	for i := 0; i < len(g.order) && (i < tries || best == split{}); i++ {
		j := i + g.random.IntN(len(g.order)-i)
		g.order[i], g.order[j] = g.order[j], g.order[i]
		if s := g.best(draws, g.columns[g.order[i]].bins); s.purity > best.purity {
			column, best = g.order[i], s
		}
	}
	return column, best
}

// majority returns the commonest class of the draws last counted. Only rows that
// no column tells apart can tie, and then no class is favoured.
func (g *grower) majority() uint32 {
	most := slices.Max(g.totals)
	var tied []uint32
	for class, total := range g.totals {
		if total == most {
			tied = append(tied, uint32(class))
		}
	}
	return tied[g.random.IntN(len(tied))]
}
