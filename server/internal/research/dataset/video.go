package dataset

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"egolens/shared/timeline"
)

// Video is a whole video with all its rows.
type Video struct {
	// Where names its first row, for messages.
	Where       string
	Path, Group string
	// Stretches are as for timeline.LabelsAt, and cover all time: that between
	// the rows has the label "". Where rows overlap, the shorter counts.
	Stretches []timeline.Stretch
}

// DefaultVideoGrouping is DefaultGrouping for whole videos, which are never held out in parts.
func (d *Dataset) DefaultVideoGrouping() string {
	if by := d.DefaultGrouping(); by != ByEpisode {
		return by
	}
	return ByPath
}

// Videos gathers the rows of each video. by is as for Groups, and must give a video's rows one group.
func (d *Dataset) Videos(by string) ([]Video, error) {
	groups, err := d.Groups(by)
	if err != nil {
		return nil, err
	}
	always := timeline.Span{Start: math.Inf(-1), End: math.Inf(1)}
	var videos []Video
	place := map[string]int{}
	for i, e := range d.Examples {
		if e.Photo {
			return nil, fmt.Errorf("%s: --timeline takes only videos; leave out the flag or the photos", e.Where)
		}
		if _, seen := place[e.Path]; !seen {
			place[e.Path], videos = len(videos), append(videos, Video{e.Where, e.Path, groups[i], []timeline.Stretch{{Span: always}}})
		}
		v := &videos[place[e.Path]]
		if v.Group != groups[i] {
			return nil, fmt.Errorf("%s: --timeline holds out whole videos, and the rows of %s differ in %s; use --by path", e.Where, e.Path, by)
		}
		v.Stretches = append(v.Stretches, timeline.Stretch{Span: *cmp.Or(e.Span, &always), Label: e.Label})
	}
	for _, v := range videos {
		slices.SortStableFunc(v.Stretches, func(a, b timeline.Stretch) int { return cmp.Compare(b.End-b.Start, a.End-a.Start) })
	}
	return videos, nil
}
