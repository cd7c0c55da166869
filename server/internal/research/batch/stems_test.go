package batch

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/server/internal/research/dataset"
)

func TestNoOutputOverwritesAnother(t *testing.T) {
	want := map[string]string{
		"/d/alone.mp4":     "alone",
		"/d/bend/p1.mp4":   "bend/p1",
		"/d/wave/P1.mp4":   "wave/P1",
		"/d/x/day/a.mp4":   "x/day/a",
		"/d/y/day/a.mp4":   "y/day/a",
		"/d/live.mov":      "live.mov",
		"/d/live.heic":     "live.heic",
		"/d/twin.mp4":      "d/twin.mp4",
		"/d/twin.MP4":      "d/twin.MP4 (2)",
		"/d/photos.2026/.": "photos.2026",
	}
	var inputs []Input
	for _, path := range []string{"/d/twin.mp4", "/d/twin.MP4"} {
		inputs = append(inputs, Input{Path: path})
	}
	for path := range want {
		inputs = append(inputs, Input{Path: path})
		if filepath.Base(path) == "." {
			inputs[len(inputs)-1].Photos = []dataset.Photo{{Path: "/d/photos.2026/1.jpg"}}
		}
	}
	distinct, stems := OutputStems(inputs)
	require.Len(t, distinct, len(want))
	require.Equal(t, want, stems)
}
