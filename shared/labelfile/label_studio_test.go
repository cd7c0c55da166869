package labelfile_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/shared/labelfile"
)

// Label Studio shows its frame 26 at 1 s when it counts 25 a second, and a range includes its last frame.
const (
	studioJSON = `[{"id": 7, "file_upload": "0a1b2c3d-my_day.mp4", "data": {"video": "\/data\/upload\/1\/0a1b2c3d-my_day.mp4"},
  "predictions": [{"result": [{"from_name": "acts", "value": {"ranges": [{"start": 1, "end": 9}], "timelinelabels": ["guess"]}}]}],
  "annotations": [
    {"was_cancelled": false, "result": [
      {"from_name": "acts", "type": "timelinelabels", "value": {"ranges": [{"start": 1, "end": 25}], "timelinelabels": ["eat"]}},
      {"from_name": "acts", "type": "timelinelabels", "value": {"ranges": [{"start": 26, "end": 75}], "timelinelabels": ["walk"]}},
      {"from_name": "quality", "type": "choices", "value": {"choices": ["sharp"]}}]},
    {"was_cancelled": true, "result": []}]},
 {"id": 8, "data": {"clip": "/data/local-files/?d=study%20one/a.mp4", "fps": 10}, "annotations": [{"result": [
      {"from_name": "acts", "type": "timelinelabels", "value": {"ranges": [{"start": 11, "end": 20}], "timelinelabels": ["eat"]}}]}]},
 {"id": 9, "data": {"video": "https://example.org/b.mp4?token=1"}, "annotations": []}]`
	studioMin = `[{"video": "/data/upload/1/0a1b2c3d-my_day.mp4", "id": 7, "annotation_id": 1, "acts": [{"ranges": [{"start": 1, "end": 2}], "timelinelabels": ["first try"]}]},
 {"video": "/data/upload/1/0a1b2c3d-my_day.mp4", "id": 7, "annotation_id": 2, "annotator": 1, "quality": "sharp",
  "acts": [{"ranges": [{"start": 1, "end": 25}], "timelinelabels": ["eat"]}, {"ranges": [{"start": 26, "end": 75}], "timelinelabels": ["walk"]}]},
 {"video": "s3://bucket/a.mp4", "id": 8, "annotation_id": 3, "acts": [{"start": 1, "end": 2, "channel": 0, "labels": ["eat"]}]}]`
)

func TestLabelStudio(t *testing.T) {
	for text, note := range map[string]string{studioJSON: "only acts was read", studioMin: "several annotations"} {
		got := mustTell(t, "project.json", text, labelfile.Options{})
		require.Equal(t, "my day.mp4 0-1 eat, my day.mp4 1-3 walk, a.mp4 1-2 eat", got.rows)
		require.Contains(t, got.notes, note)
		require.Contains(t, got.notes, "at each video's own rate")
	}
	got := mustTell(t, "project.json", studioJSON, labelfile.Options{FrameRate: 50})
	require.Equal(t, "my day.mp4 0-0.5 eat, my day.mp4 0.5-1.5 walk, a.mp4 0.2-0.4 eat", got.rows)
	require.Contains(t, got.notes, "task 9")
	require.Equal(t, "my day.mp4 sharp", mustTell(t, "project.json", studioJSON, labelfile.Options{Label: "quality"}).rows)
}

func TestWhatLabelStudioDidNotWriteIsRefused(t *testing.T) {
	for text, want := range map[string]string{
		studioJSON[:300]:   "not a whole export of Label Studio",
		`{"title": "IMG"}`: "no labels on a timeline",
		"[]":               "no labels on a timeline",
		strings.Replace(studioMin, `"acts"`, `"places"`, 2): "it has the controls acts, places; name one with --label",
	} {
		_, err := tell("project.json", text, labelfile.Options{})
		require.ErrorContains(t, err, want)
	}
}
