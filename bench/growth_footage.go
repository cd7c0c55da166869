package main

import (
	"bytes"
	"fmt"
	"image"
	"image/jpeg"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"egolens/shared/practice"
)

// A drawn day has a photo every 20 s. Each event shows one of a few figures in
// their own scene, which is the event's activity.
const (
	photosADay    = 2000
	photoStep     = 20 * time.Second
	photosToEvent = 40
	eventsADay    = photosADay / photosToEvent
	eventLength   = photosToEvent * photoStep
	scenes        = 11
)

var (
	morning   = time.Date(2026, 3, 1, 7, 0, 0, 0, time.UTC)
	firstDate = morning.Format(time.DateOnly)
)

// takenAt returns the time of the nth photo of all days.
func takenAt(n int) time.Time {
	return morning.AddDate(0, 0, n/photosADay).Add(time.Duration(n%photosADay) * photoStep)
}

func photoName(n int) string { return takenAt(n).Format("20060102_150405.jpg") }

func sceneOf(n int) int { return n % photosADay / photosToEvent % scenes }

func (t *trial) write(path string, data []byte) string {
	t.check(os.MkdirAll(filepath.Dir(path), 0o700))
	t.check(os.WriteFile(path, data, 0o600))
	return path
}

// drawPhotos draws a range of photos into a folder. They are small, as `photos` times decoding.
func (t *trial) drawPhotos(folder string, first, end int) string {
	frame := image.NewRGBA(image.Rect(0, 0, 96, 72))
	for n := first; n < end; n++ {
		var photo bytes.Buffer
		practice.Figure(sceneOf(n)).Draw(frame, practice.Activities[n/photosToEvent%len(practice.Activities)], float64(n)/7)
		t.check(jpeg.Encode(&photo, frame, nil))
		fmt.Fprint(&photo, n) // a pose may come again, and an import skips a file that it has
		t.write(filepath.Join(folder, photoName(n)), photo.Bytes())
	}
	return folder
}

// photos returns a folder of photos. Later days repeat the first, and so its cached vectors.
func (t *trial) photos(count int) string {
	day := t.kept("drawn-day", func(folder string) { t.drawPhotos(folder, 0, photosADay) })
	return t.kept(fmt.Sprint("drawn-photos-", count), func(folder string) {
		t.check(os.Mkdir(folder, 0o700))
		for n := range count {
			t.check(os.Link(filepath.Join(day, photoName(n%photosADay)), filepath.Join(folder, photoName(n))))
		}
	})
}

// newPhotos returns a folder of photos that no Library has.
func (t *trial) newPhotos() string {
	const first = 100 * photosADay
	return t.drawPhotos(t.file("card"), first, first+20)
}

// photoSet returns a table of so many photos, with a row for each event.
func (t *trial) photoSet(count int) string {
	folder, rows := t.photos(count), []string{"path,label,start,end"}
	for n := 0; n < count; n += photosToEvent {
		rows = append(rows, fmt.Sprintf("%s,scene %d,%s,%s", folder, sceneOf(n),
			takenAt(n).Format(time.DateTime), takenAt(n+photosToEvent-1).Format(time.DateTime)))
	}
	return t.write(t.file("photos.csv"), []byte(strings.Join(rows, "\n")))
}

// labels returns a table that labels every other event of some days, from the given one on.
func (t *trial) labels(days, first int, length time.Duration) string {
	rows := []string{"start,end,label"}
	for day := range days {
		for event := first; event < eventsADay; event += 2 {
			start := morning.AddDate(0, 0, day).Add(time.Duration(event) * length)
			rows = append(rows, fmt.Sprintf("%s,%s,scene %d", start.Format(time.RFC3339), start.Add(length).Format(time.RFC3339), event%scenes))
		}
	}
	return t.write(t.file("labels.csv"), []byte(strings.Join(rows, "\n")))
}

func (t *trial) figure(person int) string {
	return t.kept(fmt.Sprintf("figure-%d.mp4", person), func(path string) { t.check(t.draw(path, practice.Figure(person))) })
}

// clipSet returns a table of so many clips. Its people are two figures over and over.
func (t *trial) clipSet(count int) string {
	rows := []string{"path,label,start,end"}
	for n := range count {
		person, clip := n/clipsToPerson, n%clipsToPerson
		figure := t.figure(person % 2)
		path := t.kept(fmt.Sprintf("person-%d.mp4", person), func(path string) { t.check(os.Link(figure, path)) })
		first, second := clipActivities(clip)
		rows = append(rows, fmt.Sprintf("%s,%s then %s,%d,%d", path, first, second, clip*clipSeconds, (clip+1)*clipSeconds))
	}
	return t.write(t.file("clips.csv"), []byte(strings.Join(rows, "\n")))
}

// video returns a drawn video, in a format that browsers do not play.
func (t *trial) video(seconds int) string {
	figure := t.figure(0)
	return t.kept(fmt.Sprintf("drawn-%ds-%s.avi", seconds, morning.Format("20060102_150405")), func(path string) {
		_, err := t.run("ffmpeg", "-stream_loop", "-1", "-i", figure, "-t", strconv.Itoa(seconds), "-q:v", "3", path)
		t.check(err)
	})
}
