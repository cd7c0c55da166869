package media

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/server/internal/media/vision"
	"egolens/shared/testkit"
	"egolens/shared/timeline"
)

// BenchmarkFullHD samples 10 s of 1080p30 H.264 once a second, as a camera writes
// it (a key frame each second) and as an editor does (one in 250, with B-frames).
func BenchmarkFullHD(b *testing.B) {
	source := testkit.Footage(b, "media/gopro-walk.mp4")
	for _, kind := range [][2]string{{"camera", "-g 30 -bf 0"}, {"editor", "-g 250 -bf 3"}} {
		path := filepath.Join(b.TempDir(), "video.mp4")
		options := strings.Fields("-t 10 -an -vf scale=1920:1080 -c:v libx264 -preset veryfast " + kind[1])
		runFFmpeg(b, nil, append(append([]string{"-i", source}, options...), path)...)

		job := job{path: path, side: side, sampling: everySecond}
		run := func(name string, source func(*video) frames) {
			b.Run(kind[0]+"/"+name, func(b *testing.B) {
				for b.Loop() {
					_, err := job.pass(source, func(timeline.Pick, vision.Image, vision.Image) bool { return true })
					require.NoError(b, err)
				}
			})
		}
		run("every frame", func(v *video) frames { return v.everyFrame(b.Context(), 1) })
		run("skipping", job.skipping(b.Context()))
	}
}

func BenchmarkShortClips(b *testing.B) {
	paths, err := List(testkit.Footage(b, "weizmann"))
	require.NoError(b, err)
	for b.Loop() {
		for _, path := range paths {
			_, err := collect(b, path, timeline.Sampling{Rate: 4, Motion: true})
			require.NoError(b, err)
		}
	}
}

func BenchmarkPhoto(b *testing.B) {
	paths, err := List(testkit.Footage(b, "edub-day/full-size"))
	require.NoError(b, err)
	for i := 0; b.Loop(); i++ {
		_, err := Photo(b.Context(), paths[i%len(paths)], side)
		require.NoError(b, err)
	}
}
