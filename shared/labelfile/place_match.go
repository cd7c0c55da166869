package labelfile

import (
	"cmp"
	"fmt"
	"path"
	"slices"
)

// fit says how well a row's path agrees with one that ends in the same name.
type fit int

const (
	// elsewhere is a path through other folders, such as bob/monday for ana/monday.
	elsewhere fit = iota
	// otherMachine is one from another root, where the folders may well differ.
	otherMachine
	// agrees is one that ends in the other, or that the other ends in.
	agrees
)

// match is the file or folder of a diary that a row's path means.
type match struct {
	file   *knownFile
	folder *knownFolder
	fit    fit
	// shared counts the parts that are alike at the paths' ends.
	shared int
	// written is the row's path, and origin the folder that holds the footage.
	written, origin string
}

func newMatch(written, known string) match {
	a, b := parts(written), parts(known)
	m := match{shared: sharedTail(a, b), written: written, origin: path.Dir(known)}
	switch {
	case compatible(a, b):
		m.fit = agrees
	case Absolute(written) && a[0] != b[0]:
		m.fit = otherMachine
	}
	return m
}

func (m match) compare(other match) int {
	return cmp.Or(cmp.Compare(m.fit, other.fit), cmp.Compare(m.shared, other.shared))
}

// keepBest adds a match to those that are best so far, or replaces them.
func keepBest(best []match, m match) []match {
	switch {
	case len(best) == 0 || m.compare(best[0]) > 0:
		return []match{m}
	case m.compare(best[0]) == 0:
		return append(best, m)
	}
	return best
}

// claim is one way in which rows name some footage.
type claim struct {
	match
	person string
}

// claims has the different claims on each file and folder. Two cameras' files
// often have one name, so a file may hold rows for both.
type claims map[any][]claim

func (m match) footage() any {
	if m.file != nil {
		return m.file.Original
	}
	return m.folder
}

func (c claims) add(m match, person string) {
	if m.written != "" && !slices.ContainsFunc(c[m.footage()], func(known claim) bool { return known.written == m.written && known.person == person }) {
		c[m.footage()] = append(c[m.footage()], claim{m, person})
	}
}

// rival returns an error if another path or person fits a row's footage as well as the row does.
func (c claims) rival(m match, person string) error {
	for _, other := range c[m.footage()] {
		switch {
		case other.compare(m) < 0:
		case FoldName(baseName(other.written)) == FoldName(baseName(m.written)) && !compatible(parts(other.written), parts(m.written)):
			return fmt.Errorf("it names %s, but the Library's %s may be %s, which other rows name; keep only your own rows", m.written, baseName(m.written), other.written)
		case person != "" && other.person != "" && !samePerson(person, other.person):
			return fmt.Errorf("%s has rows about both %s and %s; say which is you with --person", baseName(m.written), person, other.person)
		}
	}
	return nil
}
