package labelfile

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"egolens/shared/footage"
	"egolens/shared/table"
	"egolens/shared/timeline"
)

func isLabelStudio(text string) bool {
	return strings.HasPrefix(strings.TrimLeft(text, "[ \t\n"), "{")
}

func readLabelStudio(r *reader, text string) error {
	tasks, err := studioTasks(r, text)
	if err != nil {
		return fmt.Errorf("it is not a whole export of Label Studio (%w); export the project again, as JSON", err)
	}
	all, timed := map[string]bool{}, map[string]bool{}
	for _, task := range tasks {
		for _, result := range task.results {
			if result.Value.timed() {
				timed[result.Control] = true
			}
			if result.Value.timed() || len(result.Value.Choices) > 0 {
				all[result.Control] = true
			}
		}
	}
	switch {
	case len(all) == 0:
		return errors.New("it has no labels on a timeline and no choices; export a Label Studio project that does, as JSON")
	case len(timed) == 0:
		timed = all
	}
	control, err := r.choose("controls", slices.Sorted(maps.Keys(all)), slices.Sorted(maps.Keys(timed)))
	if err != nil {
		return err
	}
	uploaded := regexp.MustCompile(`^(?:[0-9a-f]{8}|[0-9a-f]{32})-`)
	for _, task := range tasks {
		task.addRows(r, control, task.footage(uploaded))
	}
	return nil
}

// text returns the first of some fields of the task's data.
func (t studioTask) text(names ...string) string {
	for _, name := range names {
		for key, raw := range t.data {
			if table.Fold(key) == name {
				text := string(bytes.TrimPrefix(raw, []byte("null")))
				_ = json.Unmarshal(raw, &text) // a number stays as it is written
				return text
			}
		}
	}
	return ""
}

// footage finds the task's video or photo among its data. Label Studio puts a
// random prefix before the name of an upload, which uploaded matches.
func (t studioTask) footage(uploaded *regexp.Regexp) Reference {
	for _, key := range append([]string{"video", "videourl", "image"}, slices.Sorted(maps.Keys(t.data))...) {
		name := t.text(table.Fold(key))
		if address, err := url.Parse(name); err == nil && !strings.Contains(name, `\`) {
			name = cmp.Or(address.Query().Get("d"), address.Path) // local files are served as /data/local-files/?d=path
		}
		kind := footage.KindOf(name)
		switch base := path.Base(name); {
		case kind == footage.Other:
		case strings.Contains("/"+name, "/upload/"):
			return Reference{slices.Compact([]string{base, uploaded.ReplaceAllString(base, "")}), kind == footage.Video}
		default:
			return Reference{[]string{name}, kind == footage.Video}
		}
	}
	return Reference{}
}

func (t studioTask) addRows(r *reader, control string, footage Reference) {
	row := Row{Where: t.id, Reference: footage, Person: t.text(personNames...), observed: true}
	if row.Values = map[string]string{"person": row.Person}; footage.Paths == nil {
		row.Err = errors.New("its data names no video or photo; check the project")
	}
	count := 0
	add := func(row Row, labels []string) {
		for _, row.Label = range labels {
			count++
			row.Where = fmt.Sprintf("%s, region %d", t.id, count)
			r.add(row)
		}
	}
	for _, result := range t.results {
		switch seconds, inSeconds := result.Value.seconds(); {
		case result.Control != control:
		case inSeconds:
			region := row
			region.seconds = &seconds
			add(region, result.Value.Labels)
		default:
			add(row, result.Value.Choices)
			for _, frames := range result.Value.Ranges {
				rate, err := t.frameRate(r, footage)
				region := row
				region.seconds, region.Err = &timeline.Span{Start: max(0, frames.Start-1) / rate, End: frames.End / rate}, cmp.Or(row.Err, err)
				add(region, result.Value.Timeline)
			}
		}
	}
	if count == 0 {
		r.Unlabelled = append(r.Unlabelled, t.id)
	}
}

// frameRate returns the rate at which Label Studio counted frames. That is a
// setting of the project, which an export holds only in passing, if at all.
func (t studioTask) frameRate(r *reader, footage Reference) (float64, error) {
	given, _ := table.Notation{}.Seconds(t.text("fps", "framerate"))
	for _, result := range t.results {
		if result.Value.Duration > 0 {
			given = cmp.Or(given, result.Value.Frames/result.Value.Duration)
		}
	}
	if rate := cmp.Or(r.FrameRate, given); rate > 0 {
		return rate, nil
	}
	video, err := r.Video(footage)
	if err != nil || video.FrameRate == 0 {
		return 1, cmp.Or(err, errors.New("the frame rate of its video is not known; give the project's frameRate with --fps"))
	}
	r.note("counted frames at each video's own rate; if the project's frameRate was another (it is 24 unless set), give that with --fps")
	return video.FrameRate, nil
}
