package main

import (
	"fmt"
	"image"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"egolens/shared/practice"
)

// Each drawn clip shows one activity for a second and then another, which makes
// more classes than there are activities.
const (
	classes       = 18
	clipsToPerson = 30
	clipSeconds   = 2
	frameRate     = 12
)

func clipActivities(clip int) (first, second practice.Activity) {
	class, n := clip%classes, len(practice.Activities)
	return practice.Activities[class/n], practice.Activities[class%n]
}

// evaluate compares leaving one person out, with every vector already on disk.
func evaluate(b *bench) error {
	for _, people := range []int{5, 20} {
		rows := []string{"path,label,start,end,person"}
		extract := []string{egolens, "extract", "--out", b.scratch}
		for person := range people {
			path, err := b.input(fmt.Sprintf("figure-%d.mp4", person), func(path string) error { return b.draw(path, practice.Figure(person)) })
			if err != nil {
				return err
			}
			extract = append(extract, path)
			for clip := range clipsToPerson {
				first, second := clipActivities(clip)
				rows = append(rows, fmt.Sprintf("%s,%s then %s,%d,%d,%d", path, first, second, clip*clipSeconds, (clip+1)*clipSeconds, person))
			}
		}
		table := filepath.Join(b.scratch, "clips.csv")
		if err := os.WriteFile(table, []byte(strings.Join(rows, "\n")), 0o600); err != nil {
			return err
		}
		if _, err := b.run(extract...); err != nil {
			return err
		}
		if err := b.compare(fmt.Sprintf("evaluate, %d clips of %d people", len(rows)-1, people),
			[]string{egolens, "evaluate", table, "--recipe", "mmsp-tpmm", "--by", "person"},
			rival{"scikit-learn", []string{python, "bench/baseline/evaluate.py", table, b.scratch}}); err != nil {
			return err
		}
	}
	return nil
}

// draw writes one figure's clips, one after another, as a video.
func (b *bench) draw(path string, figure practice.Figure) error {
	frames, pipe := io.Pipe()
	defer frames.Close()
	go func() {
		defer pipe.Close()
		frame := image.NewRGBA(image.Rect(0, 0, 320, 240))
		for i := range clipsToPerson * clipSeconds * frameRate {
			activity, second := clipActivities(i / (clipSeconds * frameRate))
			if i/frameRate%clipSeconds == 1 {
				activity = second
			}
			figure.Draw(frame, activity, float64(i)/frameRate)
			if _, err := pipe.Write(frame.Pix); err != nil {
				return // ffmpeg has failed, and says why
			}
		}
	}()
	ffmpeg := exec.CommandContext(b.ctx, "ffmpeg", "-v", "error", "-f", "rawvideo", "-pix_fmt", "rgba", "-s", "320x240",
		"-r", fmt.Sprint(frameRate), "-i", "-", "-pix_fmt", "yuv420p", "-preset", "veryfast", path)
	ffmpeg.Stdin, ffmpeg.Stderr = frames, os.Stderr
	return ffmpeg.Run()
}
