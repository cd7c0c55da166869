package library

import (
	"bytes"
	"image"
	"image/color"
	"image/jpeg"
	"math"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"egolens/server/internal/library/ingest"
	"egolens/server/internal/media"
	"egolens/server/internal/media/drawn"
	"egolens/shared/diary"
	"egolens/shared/practice"
)

// subject draws what a camera sees at some second.
type subject func(frame *image.RGBA, t float64)

func doing(figure practice.Figure, activity practice.Activity, start float64) subject {
	return func(frame *image.RGBA, t float64) { figure.Draw(frame, activity, start+t) }
}

// bands draws moving bands of colour along the level lines of a function.
func bands(level func(x, y float64) float64) subject {
	return func(frame *image.RGBA, t float64) {
		for y := range frame.Rect.Dy() {
			for x := range frame.Rect.Dx() {
				sin, cos := math.Sincos(level(float64(x), float64(y))/4 + t)
				frame.SetRGBA(x, y, color.RGBA{uint8(128 + 127*sin), uint8(128 + 127*cos), uint8(x), 255})
			}
		}
	}
}

var (
	rings       = bands(math.Hypot)
	spots       = bands(func(x, y float64) float64 { return 9 * math.Sin(x/9) * math.Sin(y/9) })
	subjectSize = image.Pt(240, 180)
)

func TestPhotosOfOtherThingsStayUnlabelled(t *testing.T) {
	sitting, walking := doing(1, practice.Squatting, 0), doing(2, practice.Waving, 0)
	folder, frame, count := t.TempDir(), image.NewRGBA(image.Rectangle{Max: subjectSize}), 0
	for _, event := range []struct {
		draw   subject
		photos int
	}{{sitting, 8}, {walking, 8}, {rings, 8}, {sitting, 8}, {spots, 12}} {
		for range event.photos {
			event.draw(frame, float64(count)/7)
			var photo bytes.Buffer
			require.NoError(t, jpeg.Encode(&photo, frame, nil))
			name := nine.Add(time.Duration(count) * 30 * time.Second).Format("20060102_150405.jpg")
			require.NoError(t, os.WriteFile(filepath.Join(folder, name), append(photo.Bytes(), name...), 0o600))
			count++
		}
	}
	f := newFixture(t)
	f.add(ingest.Options{}, folder)
	f.edit(Label, photos(0, 8), "sit")
	f.edit(Label, photos(8, 16), "walk")
	const want = "0-8 sit, 8-16 walk, 16-24 clear, 24-32 sit?, 32-44 clear"
	require.Equal(t, want, tell(f.propose(ownersDay).Events))

	results, err := f.Results(t.Context(), Period{})
	require.NoError(t, err)
	require.Equal(t, []diary.Amount{{Activity: "sit", Labelled: 4, Proposed: 4}, {Activity: "walk", Labelled: 4}}, results.Days[0].Activities)
	found, err := f.Search(t.Context(), Filter{Source: "unchecked", LeastCertainFirst: true}, nil)
	require.NoError(t, err)
	require.Equal(t, "32-44 clear, 16-24 clear, 24-32 sit?", tellHits(found.Hits))

	f.loadLearntModel()
	require.Equal(t, want, tell(f.propose(ownersDay).Events))
}

func TestVideoOfOtherThingsStaysUnlabelled(t *testing.T) {
	const seconds = 2
	folder := t.TempDir()
	for i, draw := range []subject{doing(1, practice.Waving, 0), doing(1, practice.Squatting, 0), doing(1, practice.Waving, 7), rings, spots} {
		var clip bytes.Buffer
		require.NoError(t, media.Record(t.Context(), &clip, subjectSize, drawn.FrameRate, seconds*drawn.FrameRate, draw))
		name := nine.Add(time.Duration(i)*time.Minute).Format("20060102_150405") + ".mp4"
		require.NoError(t, os.WriteFile(filepath.Join(folder, name), clip.Bytes(), 0o600))
	}
	f := newFixture(t)
	require.Empty(t, f.add(ingest.Options{}, folder).Problems)
	clips := f.open(ownersDay).Recordings
	activities := func() (activities []string) {
		for _, event := range f.propose(ownersDay).Events {
			if event.Visibility == diary.Clear {
				activities = append(activities, event.Activity)
			}
		}
		return activities
	}

	f.edit(Label, clips[0].Span, "wave")
	require.Equal(t, []string{"wave", "", ""}, activities()[2:], "one activity")
	f.edit(Label, clips[1].Span, "squat")
	require.Equal(t, []string{"wave", "squat", "wave", "", ""}, activities())
	f.loadLearntModel()
	require.Equal(t, []string{"wave", "squat", "wave", "", ""}, activities(), "a loaded model")
}
