package labelfile

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"egolens/shared/timeline"
)

// playlist is the videos of one observation. BORIS plays them in turn, and its
// times run on from one into the next.
type playlist struct {
	videos []string
	// ends has the second at which each video but the last gives way to the next.
	ends []float64
	err  error
}

// playlists returns the playlist of each observation.
func (t borisTable) playlists(r *reader) map[string]playlist {
	type sighting struct {
		video string
		at    float64
	}
	var (
		lists     = map[string]playlist{}
		sightings = map[string][]sighting{}
		totals    = map[string]string{}
	)
	for _, row := range t.Rows {
		id := t.cell(row, "Observation id")
		if _, known := lists[id]; known {
			continue
		}
		if list, given := givenPlaylist(t.cell(row, "Source"), t.cell(row, "Media duration (s)")); given {
			lists[id] = list
		} else if video := t.cell(row, pathNames...); video != "" {
			at, _ := t.signed(t.cell(row, borisStarts...))
			sightings[id], totals[id] = append(sightings[id], sighting{video, at}), t.cell(row, "Total length")
		}
	}
	for id, seen := range sightings {
		slices.SortStableFunc(seen, func(a, b sighting) int { return cmp.Compare(a.at, b.at) })
		var videos []string
		for _, s := range seen {
			if !slices.Contains(videos, s.video) {
				videos = append(videos, s.video)
			}
		}
		total, _ := t.notation.Seconds(totals[id])
		lists[id] = measuredPlaylist(r, videos, total)
	}
	return lists
}

// givenPlaylist reads a playlist of several videos as BORIS 8 and later write it:
// "player #1:a.mp4;b.mp4|player #2:c.mp4", with lengths such as "10.0;20.0|30.0".
func givenPlaylist(source, lengths string) (list playlist, given bool) {
	source, _, _ = strings.Cut(source, "|")
	lengths, _, _ = strings.Cut(lengths, "|")
	source, given = strings.CutPrefix(source, "player #1:")
	if list.videos = strings.Split(source, ";"); !given || len(list.videos) == 1 {
		return playlist{}, false
	}
	end := 0.0
	for cell := range strings.SplitSeq(lengths, ";") {
		length, err := strconv.ParseFloat(cell, 64)
		if err != nil {
			return playlist{}, false
		}
		end += length
		list.ends = append(list.ends, end)
	}
	if len(list.ends) != len(list.videos) {
		return playlist{}, false
	}
	list.ends = list.ends[:len(list.ends)-1]
	return list, true
}

// measuredPlaylist makes a playlist of the videos that an export's rows name. A
// video without events is not among them, which the total length shows unless it is 0.
func measuredPlaylist(r *reader, videos []string, total float64) playlist {
	list := playlist{videos: videos}
	if len(videos) == 1 && total == 0 {
		return list
	}
	end := 0.0
	for _, path := range videos {
		video, err := r.Video(Reference{[]string{path}, true})
		if err != nil {
			return playlist{err: err}
		}
		end += video.Lead + video.Duration
		list.ends = append(list.ends, end)
	}
	if total > end+overrun {
		list.err = fmt.Errorf("its observation lasts %g s, but the videos that the file names last %.1f s; export it from BORIS 8 or later, which names them all", total, end)
	}
	list.ends = list.ends[:len(list.ends)-1]
	return list
}

// cut returns a row like the given one for each video that a span of the observation touches.
func (p playlist) cut(row Row, span timeline.Span) []Row {
	if row.Err = p.err; p.err == nil && len(p.videos) == 0 {
		row.Err = errors.New("its observation has no video; export only those that were made from media files")
	}
	if row.Err != nil {
		return []Row{row}
	}
	// In milliseconds, as BORIS writes them, so that no sliver is left over.
	round := func(seconds float64) float64 { return math.Round(seconds*1000) / 1000 }
	var (
		rows  []Row
		begun float64
	)
	for i, end := range append(slices.Clone(p.ends), math.Inf(1)) {
		if end = round(end); span.Start < end {
			row.Reference = Reference{[]string{p.videos[i]}, true}
			row.seconds = &timeline.Span{Start: round(span.Start - begun), End: round(min(span.End, end) - begun)}
			if rows, span.Start = append(rows, row), end; span.End <= end {
				break
			}
		}
		begun = end
	}
	return rows
}
