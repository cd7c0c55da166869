package index

import (
	"math"
	"slices"

	"egolens/server/internal/library/analysis"
	"egolens/server/internal/library/store"
	"egolens/shared/diary"
)

const (
	// videoStride is the seconds of video that one indexed moment stands for.
	videoStride = 2
	// namingPictures is about the most pictures of a recording that are indexed
	// before it gets proposals. They take half a minute on two cores.
	namingPictures = 256
)

// lacking returns the moments that a recording needs indexed to reach a stage.
func lacking(tx store.Tx, r store.Recording, stage store.IndexStage) ([]store.Moment, error) {
	// A video's other moments are still arriving, and would change the choice at each step.
	moments, err := analysis.Appearance.MomentsIn(tx, r, diary.Always)
	if err != nil {
		return nil, err
	}
	parts, err := partsOf(tx, r)
	if err != nil {
		return nil, err
	}
	indexed, err := analysis.Index.MomentsIn(tx, r, diary.Always)
	done := map[int64]bool{}
	for _, m := range indexed {
		done[m.ID] = true
	}
	groups := candidates(r, parts, moments)
	if stage == store.Named {
		groups = fewOfEach(groups)
	}
	return slices.DeleteFunc(slices.Concat(groups...), func(m store.Moment) bool { return done[m.ID] }), err
}

// partsOf returns a recording's events, cut further where its labels begin and end.
func partsOf(tx store.Tx, r store.Recording) (diary.Track[diary.Visibility], error) {
	parts, err := r.Stretches(tx, diary.Always)
	if err != nil {
		return nil, err
	}
	strokes, err := r.Strokes(tx, diary.Always, 0)
	for _, label := range diary.Labels(strokes) {
		for _, part := range parts.Within(label.Span) {
			parts = parts.Paint(part.Span, part.Value)
		}
	}
	return parts, err
}

// candidates returns, for each clear part, the moments that the whole index holds of
// it: every clear photo, or the first clear moment in each videoStride seconds.
func candidates(r store.Recording, parts diary.Track[diary.Visibility], moments []store.Moment) (groups [][]store.Moment) {
	for _, part := range parts {
		var group []store.Moment
		for ; len(moments) > 0 && moments[0].Time < part.End; moments = moments[1:] {
			if m := moments[0]; part.Value == diary.Clear && m.Visibility == diary.Clear && part.Holds(m.Time) {
				group = append(group, m)
			}
		}
		if r.Kind == store.Video {
			slot := func(m store.Moment) int64 { return (m.Time - r.Start) / (videoStride * diary.Second) }
			group = slices.CompactFunc(group, func(a, b store.Moment) bool { return slot(a) == slot(b) })
		}
		groups = append(groups, group)
	}
	return groups
}

// fewOfEach shares namingPictures between the groups, by the square roots of their
// sizes: a long event's name matters more, but its pictures repeat each other.
func fewOfEach(groups [][]store.Moment) [][]store.Moment {
	var roots float64
	for _, group := range groups {
		roots += math.Sqrt(float64(len(group)))
	}
	// A short recording gets at most twice the root, so that a folder of them is soon named too.
	share := min(2, namingPictures/roots)
	few := make([][]store.Moment, len(groups))
	for i, group := range groups {
		few[i] = analysis.Spread(group, max(1, int(math.Round(share*math.Sqrt(float64(len(group)))))))
	}
	return few
}
