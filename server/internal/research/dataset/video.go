package dataset

import (
	"cmp"
	"fmt"
	"math"
	"path/filepath"
	"slices"

	"egolens/shared/labelfile"
	"egolens/shared/table"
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
// Rows that hold no sample at this rate are named in a warning, which goes to warn and into the dataset.
func (d *Dataset) Videos(by string, rate float64, warn func(text string)) ([]Video, error) {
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
		v.Stretches = append(v.Stretches, timeline.Stretch{Span: *cmp.Or(e.Span, &always), Label: activityOf(e)})
	}
	var lost []string
	for _, v := range videos {
		slices.SortStableFunc(v.Stretches, func(a, b timeline.Stretch) int { return cmp.Compare(b.End-b.Start, a.End-a.Start) })
		lost = append(lost, v.unsampled(rate)...)
	}
	if len(lost) > 0 {
		d.Warnings = append(d.Warnings, "nothing is learnt from rows that lie between two samples or under other rows: "+labelfile.Some(lost))
		warn(d.Warnings[len(d.Warnings)-1])
	}
	return videos, nil
}

// activityOf returns "" for a row that spells out that there is no activity.
func activityOf(e Example) string {
	if slices.Contains([]string{"noactivity", "background"}, table.Fold(e.Label)) {
		return ""
	}
	return e.Label
}

// unsampled describes the timed rows whose label no sample gets.
func (v Video) unsampled(rate float64) (rows []string) {
	timed := slices.DeleteFunc(slices.Clone(v.Stretches), func(s timeline.Stretch) bool { return math.IsInf(s.End, 1) })
	var middles []float64
	for _, s := range timed {
		for next := (float64(len(middles)) + 0.5) / rate; next < s.End; next += 1 / rate {
			middles = append(middles, next)
		}
	}
	sampled := map[*string]bool{}
	for _, label := range timeline.LabelsAt(timed, middles) {
		sampled[label] = true
	}
	for i, s := range timed {
		if !sampled[&timed[i].Label] && s.Label != "" {
			rows = append(rows, fmt.Sprintf("%s at %.1f s in %s", s.Label, s.Start, filepath.Base(v.Path)))
		}
	}
	return rows
}
