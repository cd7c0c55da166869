package labelfile_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/shared/labelfile"
)

// videos are those that the tests' files name, by their stems.
var videos = map[string]labelfile.Video{
	"a":      {Name: "a.mp4", Duration: 180, FrameRate: 30},
	"b":      {Name: "b.mp4", Duration: 360, FrameRate: 25},
	"my_day": {Name: "my day.mp4", Duration: 60, FrameRate: 25},
	"late":   {Name: "late.mp4", Duration: 10, Lead: 3},
}

func findVideo(ref labelfile.Reference) (labelfile.Video, error) {
	for _, path := range ref.Paths {
		if video, found := videos[labelfile.Stem(path)]; found {
			return video, nil
		}
	}
	return labelfile.Video{}, fmt.Errorf("no video %v", ref.Paths)
}

// told is what a file says. Each row is "video start-end label", or its place and its error.
type told struct{ rows, notes string }

func tell(name, text string, o labelfile.Options) (told, error) {
	o.Dataset, o.Video = true, findVideo
	file, err := labelfile.Read(name, strings.NewReader(text), o)
	if err != nil {
		return told{}, err
	}
	var rows []string
	for _, row := range file.Rows {
		line, err := tellRow(row)
		if err != nil {
			line = fmt.Sprintf("%s: %v", row.Where, err)
		}
		rows = append(rows, line)
	}
	return told{strings.Join(rows, ", "), strings.Join(append(file.Notes, file.Unlabelled...), "\n")}, nil
}

func tellRow(row labelfile.Row) (string, error) {
	if row.Err != nil {
		return "", row.Err
	}
	video, err := findVideo(row.Reference)
	if err != nil || !row.Timed() {
		return video.Name + " " + row.Label, err
	}
	span, err := row.InVideo(video)
	return fmt.Sprintf("%s %.6g-%.6g %s", video.Name, span.Start, span.End, row.Label), err
}

func mustTell(t *testing.T, name, text string, o labelfile.Options) told {
	t.Helper()
	got, err := tell(name, text, o)
	require.NoError(t, err, text)
	return got
}

func FuzzRead(f *testing.F) {
	for _, text := range []string{"path,label,start_ms,duration\na.mp4,x,1,2\n", borisAggregated, borisTabular, studioJSON, studioMin} {
		f.Add("t.csv", text)
	}
	f.Add("t.eaf", elanTiers)
	f.Add("t.csv", oxfordTable)
	f.Fuzz(func(t *testing.T, name, text string) {
		_, _ = tell(name, text, labelfile.Options{})
		placed, _ := labelfile.Place(name, strings.NewReader(text), labelfile.Options{}, anasDiary())
		for _, label := range placed.Labels {
			require.False(t, label.Empty())
			require.NotEmpty(t, label.Value)
		}
	})
}
