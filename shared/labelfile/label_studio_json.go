package labelfile

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"egolens/shared/timeline"
)

// Label Studio exports a list of tasks. In its JSON form a task has its data and
// its annotations. In JSON-MIN each annotation is one flat object, with the
// task's data and each control's results side by side.

// studioTask is a video or a photo, and one annotation of it.
type studioTask struct {
	id      string
	data    map[string]json.RawMessage
	results []studioResult
}

// studioResult is what a person did with one control.
type studioResult struct {
	Control string      `json:"from_name"`
	Value   studioValue `json:"value"`
}

type studioValue struct {
	// TimelineLabels gives ranges of frames, counted from 1, with both ends included.
	Ranges   []struct{ Start, End float64 } `json:"ranges"`
	Timeline []string                       `json:"timelinelabels"`
	// Labels on the sound track gives seconds.
	Start, End any
	Labels     []string `json:"labels"`
	// Choices is about the whole file.
	Choices []string `json:"choices"`
	// Boxes drawn on a video tell how many frames Label Studio took it to have.
	Frames   float64 `json:"framesCount"`
	Duration float64 `json:"duration"`
}

func (v studioValue) seconds() (span timeline.Span, ok bool) {
	start, hasStart := v.Start.(float64)
	end, hasEnd := v.End.(float64)
	return timeline.Span{Start: start, End: end}, hasStart && hasEnd
}

func (v studioValue) timed() bool {
	_, inSeconds := v.seconds()
	return inSeconds || len(v.Ranges) > 0
}

// studioTasks returns each task with its ground truth, or else its last annotation. It leaves predictions out.
func studioTasks(r *reader, text string) ([]studioTask, error) {
	if text = strings.TrimSpace(text); strings.HasPrefix(text, "{") {
		text = "[" + text + "]"
	}
	var objects []map[string]json.RawMessage
	if err := json.Unmarshal([]byte(text), &objects); err != nil {
		return nil, err
	}
	var (
		tasks   []studioTask
		several []string
		index   = map[string]int{}
	)
	for i, object := range objects {
		task := studioTask{id: "task " + cmp.Or(string(object["id"]), fmt.Sprint(i+1)), data: object}
		count := 1
		if object["annotations"] == nil {
			task.results = flatResults(object)
		} else {
			var err error
			if count, err = task.readAnnotations(object); err != nil {
				return nil, err
			}
		}
		if earlier, seen := index[task.id]; seen && object["annotation_id"] != nil {
			tasks[earlier], count = task, 2
		} else {
			index[task.id], tasks = len(tasks), append(tasks, task)
		}
		if count > 1 {
			several = append(several, task.id)
		}
	}
	if len(several) > 0 {
		r.note("some tasks have several annotations, and only the ground truth or else the last was read: %s", Some(slices.Compact(several)))
	}
	return tasks, nil
}

// readAnnotations reads a task in the JSON form, and counts its annotations that were not skipped.
func (t *studioTask) readAnnotations(object map[string]json.RawMessage) (count int, err error) {
	var annotations []struct {
		Result      []studioResult
		Skipped     bool `json:"was_cancelled"`
		GroundTruth bool `json:"ground_truth"`
	}
	t.data = nil
	if err := cmp.Or(json.Unmarshal(object["annotations"], &annotations), json.Unmarshal(object["data"], &t.data)); err != nil {
		return 0, err
	}
	settled := false
	for _, a := range annotations {
		if !a.Skipped {
			if count++; !settled {
				t.results, settled = a.Result, a.GroundTruth
			}
		}
	}
	return count, nil
}

// flatResults returns the regions in an object of JSON-MIN.
func flatResults(object map[string]json.RawMessage) []studioResult {
	var results []studioResult
	for _, control := range slices.Sorted(maps.Keys(object)) {
		var values []studioValue
		_ = json.Unmarshal(object[control], &values) // what is no list of regions is the task's data
		for _, value := range values {
			results = append(results, studioResult{control, value})
		}
	}
	return results
}
