package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

// longVideoSeconds is the length of the video that the job library imports.
const longVideoSeconds = 600

// library uploads a long 1080p video as the page does, and times each thing that its owner waits for.
func library(b *bench) error {
	video, err := b.longHD()
	if err != nil {
		return err
	}
	decode := exec.CommandContext(b.ctx, "ffmpeg", "-v", "error", "-i", video, "-f", "null", "-")
	began := time.Now()
	if err := decode.Run(); err != nil {
		return err
	}
	printStage("ffmpeg decodes it", time.Since(began), decode.ProcessState.UserTime()+decode.ProcessState.SystemTime())

	t := &trial{bench: b, folder: b.scratch}
	t.prepare("models", "fetch", "siglip2", "efficientnet-b0", "vgg16")
	t.visit(t.file("library"), func(v *visitor) { v.awaitVideo(video) })
	if t.err != nil {
		return t.err
	}
	database, err := os.Stat(databaseIn(t.file("library")))
	if err == nil {
		fmt.Printf("%.1f MB on the disk beside the copy, and %d MB of memory\n", float64(database.Size())/1e6, t.worst.megabytes)
	}
	return err
}

// longHD returns a video that repeats 20 s of a walk. As in a camera's own file, it has a key frame every second.
func (b *bench) longHD() (string, error) {
	return b.input("1080p-long.mp4", func(path string) error {
		part := filepath.Join(b.scratch, "part.mp4")
		if err := b.makeHD(part, 20, "-g", "30"); err != nil {
			return err
		}
		_, err := b.run("ffmpeg", "-stream_loop", "-1", "-i", part, "-t", strconv.Itoa(longVideoSeconds), "-c", "copy", path)
		return err
	})
}

// awaitVideo imports a video, and prints each stage with the time since the end of the upload.
func (v *visitor) awaitVideo(video string) {
	var id int64
	v.call("begin-import", object{"zone": "UTC", "date": firstDate}, &id)
	v.upload(fmt.Sprintf("upload/%d?name=walk.mp4", id), video)
	began, used := time.Now(), v.serverTime()
	v.call("resume-import", id, nil)
	await := func(stage string, reached func() bool) {
		for !reached() && v.err == nil {
			time.Sleep(time.Second / 2)
		}
		printStage(stage, time.Since(began), v.serverTime()-used)
	}
	await("It can be played", func() bool {
		var reports []struct{ Dates []string }
		v.call("imports", nil, &reports)
		return len(reports) > 0 && len(reports[0].Dates) > 0
	})

	type event struct{ Proposed bool }
	look := func(route string) (day struct {
		Analysing  bool
		Events     []event
		Moments    []struct{ Time int64 }
		Recordings []struct{ End int64 }
	},
	) {
		v.call(route, object{"date": firstDate}, &day)
		return day
	}
	await("It has pictures up to its end", func() bool {
		day := look("timeline")
		return len(day.Moments) > 0 && day.Recordings[0].End-day.Moments[len(day.Moments)-1].Time <= 10_000
	})
	await("It has proposals", func() bool { return slices.Contains(look("events").Events, event{Proposed: true}) })
	await("Its motion has been read", func() bool { return !look("events").Analysing })
	await("It is indexed", func() bool {
		var index struct{ Done, Total int }
		v.call("indexing", nil, &index)
		return index.Done == index.Total
	})
}

// serverTime returns the processor time that the server has used so far.
func (v *visitor) serverTime() (used time.Duration) {
	clock, err := exec.CommandContext(v.ctx, "ps", "-o", "time=", "-p", strconv.Itoa(v.pid)).Output()
	v.check(err)
	for part := range strings.SplitSeq(strings.TrimSpace(string(clock)), ":") {
		count, err := time.ParseDuration(part + "s")
		v.check(err)
		used = 60*used + count
	}
	return used
}

func printStage(stage string, wall, processor time.Duration) {
	fmt.Printf("%-32s %6.1f s %6.0f s of CPU\n", stage, wall.Seconds(), processor.Seconds())
}
