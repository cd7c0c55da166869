package diary

import (
	"slices"
	"sort"
)

// Piece is a value that holds for a span.
type Piece[T comparable] struct {
	Span
	Value T
}

// Track is a series of pieces in time order, none empty and none overlapping.
// The methods that change one reuse its memory, as append does.
type Track[T comparable] []Piece[T]

// Flatten lays pieces, which may overlap and lie in any order, each over those
// before it. The result is that of painting them in turn, in O(n log n) time.
func Flatten[T comparable](pieces []Piece[T]) Track[T] {
	switch {
	case len(pieces) > 1:
		half := len(pieces) / 2
		return Flatten(pieces[:half]).under(Flatten(pieces[half:]))
	case len(pieces) == 1 && !pieces[0].Empty():
		return Track[T]{pieces[0]}
	}
	return nil
}

// under returns the pieces of top, with what shows of t between them. It uses up t.
func (t Track[T]) under(top Track[T]) Track[T] {
	both := make(Track[T], 0, len(t)+len(top))
	for _, cover := range top {
		for ; len(t) > 0 && t[0].Start < cover.End; t = t[1:] {
			if before := (Span{t[0].Start, min(t[0].End, cover.Start)}); !before.Empty() {
				both = append(both, Piece[T]{before, t[0].Value})
			}
			if t[0].End > cover.End {
				t[0].Start = cover.End
				break
			}
		}
		both = append(both, cover)
	}
	return append(both, t...)
}

// Paint sets the value for a span, over whatever was there. It moves every later
// piece, so use Flatten for many spans that are not in time order.
func (t Track[T]) Paint(span Span, value T) Track[T] {
	return t.replace(span, Piece[T]{span, value})
}

// Erase leaves a span without a value.
func (t Track[T]) Erase(span Span) Track[T] { return t.replace(span) }

// Within returns a copy of the part of the track that lies in a span.
func (t Track[T]) Within(span Span) Track[T] {
	first, end := t.overlapping(span)
	part := slices.Clone(t[first:end])
	for i := range part {
		part[i].Span = part[i].Intersect(span)
	}
	return part
}

// At returns the value at a time, if there is one.
func (t Track[T]) At(time int64) (value T, ok bool) {
	if first, end := t.overlapping(Span{time, time + 1}); first < end {
		return t[first].Value, true
	}
	return value, false
}

// Gaps returns the parts of a span that have no value.
func (t Track[T]) Gaps(span Span) []Span {
	var gaps []Span
	first, end := t.overlapping(span)
	for _, piece := range t[first:end] {
		if span.Start < piece.Start {
			gaps = append(gaps, Span{span.Start, piece.Start})
		}
		span.Start = piece.End
	}
	if !span.Empty() {
		gaps = append(gaps, span)
	}
	return gaps
}

// Joined returns a copy in which touching pieces of one value are one piece.
func (t Track[T]) Joined() Track[T] {
	var joined Track[T]
	for _, piece := range t {
		if last := len(joined) - 1; last >= 0 && joined[last].End == piece.Start && joined[last].Value == piece.Value {
			joined[last].End = piece.End
		} else {
			joined = append(joined, piece)
		}
	}
	return joined
}

// Len is the time that has a value.
func (t Track[T]) Len() (length int64) {
	for _, piece := range t {
		length += piece.Len()
	}
	return length
}

func (t Track[T]) replace(span Span, with ...Piece[T]) Track[T] {
	if span.Empty() {
		return t
	}
	first, end := t.overlapping(span)
	if first < end {
		if before := t[first]; before.Start < span.Start {
			before.End = span.Start
			with = slices.Insert(with, 0, before)
		}
		if after := t[end-1]; after.End > span.End {
			after.Start = span.End
			with = append(with, after)
		}
	}
	return slices.Replace(t, first, end, with...)
}

// overlapping returns the range of the pieces that share time with a span.
func (t Track[T]) overlapping(span Span) (first, end int) {
	if span.Empty() {
		return 0, 0
	}
	first = sort.Search(len(t), func(i int) bool { return t[i].End > span.Start })
	end = sort.Search(len(t), func(i int) bool { return t[i].Start >= span.End })
	return first, end
}
