package main

import (
	"bytes"
	"fmt"
	"io"
	"net/url"
	"path/filepath"
	"time"
)

var firstDay = object{"date": firstDate}

var routeRows = []row{
	{"day", "Open a day, its events, its agreement, a picture: the slowest", 7, "days", reading((*trial).days, openDay)},
	{"day-busy", "The same", photosADay, "photos in the day", reading((*trial).busyDay, openDay)},
	{"overview", "The calendar, a month, clips, review, results, activities and imports: the slowest", 7, "days", reading((*trial).days, overview)},
	{"overview-long", "The same", 30, "days of 200 photos", reading((*trial).shortDays, overview)},
	{"similar", "Moments like this", 7, "days", reading((*trial).days, func(v *visitor) { v.ask("search", object{"like": 100}) })},
	{"download", "Export epochs", 7, "days", reading((*trial).days, func(v *visitor) {
		v.get("export?what="+url.QueryEscape(`{"format":"epochs"}`), io.Discard)
	})},
	{"edit", "Label, undo, tag, share, rename, set a clock: the slowest", 7, "days", changing((*trial).days, edit)},
	{"propose", "New proposals after a correction", 7, "days", changing((*trial).days, correct)},
	{"propose-busy", "The same", photosADay, "photos in the day", changing((*trial).busyDay, correct)},
	{"propose-video", "The same", 6, "minutes of video", changing((*trial).longVideo, correct)},
	{"models", "Score, download, load and remove a model: the slowest", 7, "days", changing((*trial).days, models)},
	{"uploads", "Begin, feed, date and dismiss an import; send labels: the slowest", 7, "days", changing((*trial).days, uploads)},
	{"accounts", "Invite, claim, sign in and out, change a password: the slowest", 7, "days", changing((*trial).days, accounts)},
	{"delete", "Delete a photo, an hour, a day: the slowest", 7, "days", changing((*trial).days, func(v *visitor) {
		v.tell("delete-moment", 100, nil)
		v.tell("delete-span", span(morning, time.Hour), nil)
		v.tell("delete-span", span(morning, 17*time.Hour), nil)
	})},
	{"delete-account", "Erase an account with all its days", 7, "days", changing((*trial).days, func(v *visitor) {
		v.tell("delete-account", object{"account": 1, "password": password}, nil)
	})},
	{"play", "Play a video that must be converted first", 4, "s of video", changing(func(t *trial) string {
		return t.kept(fmt.Sprint("library-video-", t.size), func(data string) { t.prepare(t.importing(t.video(t.size), data)...) })
	}, func(v *visitor) { v.get("videos/1", io.Discard) })},
	{"convert", "`api/convert`", 20, "s of video", func(t *trial) {
		t.visit(t.folder, func(v *visitor) { v.upload("../convert?name=video.avi", t.video(t.size)) })
	}},
}

// reading returns a row that leaves its Library as it is.
func reading(library func(*trial) string, do func(*visitor)) func(*trial) {
	return func(t *trial) { t.visit(library(t), do) }
}

func changing(library func(*trial) string, do func(*visitor)) func(*trial) {
	return func(t *trial) { t.visit(t.copyOf(library(t)), do) }
}

func span(start time.Time, length time.Duration) object {
	return object{"start": start.UnixMilli(), "end": start.Add(length).UnixMilli()}
}

// correction is an edit that gives the first day's start another activity.
func correction() object {
	mark := span(morning, 30*time.Second)
	mark["activity"] = "scene 2"
	return object{"date": firstDate, "verb": "label", "force": true, "marks": []object{mark}}
}

func openDay(v *visitor) {
	for _, route := range []string{"timeline", "events", "propose", "compare"} {
		v.ask(route, firstDay)
	}
	v.get("thumbnails/100", io.Discard)
	v.get("pictures/100", io.Discard)
}

func overview(v *visitor) {
	for _, route := range []string{"visitor", "calendar", "tags", "imports", "code-books", "clips", "favourites"} {
		v.ask(route, nil)
	}
	v.ask("overview", object{"from": firstDate, "to": morning.AddDate(0, 0, 30).Format(time.DateOnly)})
	v.ask("activities", 0)
	v.ask("results", object{})
	v.ask("search", object{"leastCertainFirst": true})
}

func edit(v *visitor) {
	var id int64
	v.tell("edit", correction(), &id)
	v.tell("undo", id, nil)
	v.tell("redo", id, nil)
	v.tell("set-tags", object{"moment": 100, "tags": []string{"friends"}}, nil)
	v.upload("read-code-book?name=book.txt", v.write(v.file("book.txt"), []byte("food\n  cooking\n  eating\n")))
	v.tell("add-activities", []string{"food;cooking"}, nil)
	v.tell("remove-activity", "food;cooking", nil)
	v.tell("rename-activity", object{"from": "scene 1", "to": "park"}, nil)
	v.tell("set-clock", object{"recording": 1, "zone": "Europe/Madrid"}, nil)
	v.prepare("account", "add", "ana", "--data", v.file("data"))
	v.tell("share", object{"date": firstDate, "guest": "ana", "access": "blind"}, nil)
}

func correct(v *visitor) {
	v.call("edit", correction(), nil)
	v.tell("propose", firstDay, nil)
}

func models(v *visitor) {
	var (
		list = []struct{ ID int64 }{{}}
		file bytes.Buffer
	)
	v.tell("models", nil, &list)
	v.get(fmt.Sprint("models/", list[0].ID), &file)
	v.upload("import-model?name=mine.egolens", v.write(v.file("mine.egolens"), file.Bytes()))
	v.call("models", nil, &list) // the imported one comes first
	v.tell("remove-model", list[0].ID, nil)
}

func uploads(v *visitor) {
	var id int64
	v.tell("begin-import", object{"zone": "UTC"}, &id)
	photo := filepath.Join(v.drawPhotos(v.file("card"), photosADay, photosADay+1), photoName(photosADay))
	v.upload(fmt.Sprintf("upload/%d?name=card/undated.jpg", id), photo)
	v.tell("resume-import", id, nil)
	for reports := []struct{ Stage string }{{}}; reports[0].Stage != "asking" && v.err == nil; time.Sleep(20 * time.Millisecond) {
		v.call("imports", nil, &reports)
	}
	v.tell("date-import", object{"import": id, "folder": "card", "date": firstDate}, nil)
	v.tell("dismiss-import", id, nil)
	v.upload("import-labels?name=labels.csv", v.labels(v.size, 1, eventLength))
}

func accounts(v *visitor) {
	var token string
	v.tell("invite", nil, &token)
	v.ask("accounts", nil)
	ana := v.stranger(v.address)
	ana.tell("follow-link", token, nil)
	ana.tell("claim", object{"name": "ana", "password": password}, nil)
	ana.tell("rename-account", "Ana", nil)
	ana.tell("sign-out", nil, nil)
	ana.tell("sign-in", object{"name": "Ana", "password": password}, nil)
	ana.tell("change-password", object{"old": password, "new": password + "s"}, nil)
}
