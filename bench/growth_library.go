package main

import (
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	_ "github.com/mattn/go-sqlite3"
)

// clipLength is the video that a long one repeats.
const clipLength = 12 * time.Second

// card returns a data folder with copies of so many photos.
func (t *trial) card(photos int) string {
	return t.kept(fmt.Sprint("library-card-", photos), func(data string) { t.prepare(t.importing(t.photos(photos), data)...) })
}

// archive returns a data folder that refers to so many photos where they lie.
func (t *trial) archive(photos int) string {
	return t.kept(fmt.Sprint("library-archive-", photos), func(data string) {
		t.prepare(append(t.importing(t.photos(photos), data), "--in-place")...)
	})
}

// days returns a data folder with the trial's number of days.
func (t *trial) days() string { return t.daysOf("days", photosADay) }

// shortDays is days with a tenth of the photos, so that there can be many.
func (t *trial) shortDays() string { return t.daysOf("short-days", photosADay/10) }

func (t *trial) daysOf(unit string, photos int) string {
	return t.library(unit, t.archive(photos), repetition{times: t.size, step: 24 * time.Hour, apart: true}, t.labels(t.size, 0, eventLength))
}

// busyDay returns a data folder whose one day has the trial's number of photos.
func (t *trial) busyDay() string {
	times := t.size / photosADay
	return t.library("photos", t.archive(photosADay), repetition{times: times, step: photoStep / time.Duration(times)}, t.labels(1, 0, eventLength))
}

// longVideo returns a data folder whose one video lasts the trial's minutes.
func (t *trial) longVideo() string {
	clip := t.kept("library-clip", func(data string) { t.prepare(t.importing(t.video(int(clipLength.Seconds())), data)...) })
	return t.library("minutes", clip, repetition{times: t.size * int(time.Minute/clipLength), step: clipLength}, t.labels(1, 0, 6*time.Second))
}

// library returns a data folder that repeats another's recording, with some
// labels and with proposals for the rest. Importing that much would take an hour.
func (t *trial) library(unit, seed string, r repetition, labels string) string {
	return t.kept(fmt.Sprintf("library-%d-%s", t.size, unit), func(data string) {
		t.check(os.CopyFS(data, os.DirFS(seed)))
		t.check(r.apply(data))
		maker := *t // whose steps do not count
		maker.visit(data, func(v *visitor) {
			var last struct{ Analysing bool }
			for last.Analysing = true; last.Analysing && v.err == nil; time.Sleep(time.Second / 4) {
				v.call("events", object{"date": morning.Add(time.Duration(r.times-1) * r.step).Format(time.DateOnly)}, &last)
			}
		})
		t.check(maker.err)
		t.prepare("import", labels, "--data", data)
		t.prepare("export", "--data", data)
	})
}

// copyOf returns a data folder that the trial may change.
func (t *trial) copyOf(data string) string {
	if t.err == nil {
		t.check(os.CopyFS(t.file("data"), os.DirFS(data)))
		file, err := os.Open(databaseIn(t.file("data")))
		if t.check(err); err == nil { // so that the first commit does not wait for all of it
			t.check(errors.Join(file.Sync(), file.Close()))
		}
	}
	return t.file("data")
}

func databaseIn(data string) string { return filepath.Join(data, "library", "library.db") }

// repetition says how often a recording's moments come, each time a step later.
type repetition struct {
	times int
	step  time.Duration
	// apart makes each time a recording of its own.
	apart bool
}

// apply copies the rows of a Library's only recording. The server finds the
// events of the copies when it next starts.
func (r repetition) apply(data string) error {
	db, err := sql.Open("sqlite3", databaseIn(data)+"?_journal_mode=OFF")
	if err != nil {
		return err
	}
	_, err = db.Exec(`
		CREATE TEMP TABLE copies AS
			WITH RECURSIVE counted (k) AS (SELECT 0 UNION ALL SELECT k + 1 FROM counted WHERE k + 1 < ?)
			SELECT k * 10000 AS ids, k * ? AS later, k * ? AS other FROM counted WHERE k > 0;
		INSERT INTO recordings (id, owner, import, folder, kind, name, zone, shift, start, stop)
			SELECT id + other, owner, import, folder || other, kind, name, zone, shift, start + later, stop + later FROM copies CROSS JOIN recordings WHERE other > 0;
		INSERT OR IGNORE INTO sampled SELECT recording + other, sampling FROM copies CROSS JOIN sampled;
		INSERT INTO files (id, owner, recording, hash, glance, name, path, start, duration, aspect)
			SELECT id + ids, owner, recording + other, randomblob(32), glance, name, path, start + later, duration, aspect FROM copies CROSS JOIN files;
		INSERT INTO moments SELECT id + ids, recording + other, file + ids, time + later, view FROM copies CROSS JOIN moments;
		INSERT INTO thumbnails SELECT moment + ids, jpeg FROM copies CROSS JOIN thumbnails;
		INSERT INTO vectors SELECT moment + ids, sampling, data, packed FROM copies CROSS JOIN vectors;
		UPDATE recordings SET changes = changes + 1, stop = max(stop, (SELECT max(start + duration) FROM files WHERE recording = recordings.id))`,
		r.times, r.step.Milliseconds(), r.apart)
	return errors.Join(err, db.Close())
}
