package main

import (
	"database/sql"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"time"
)

// A study's size, and its days' share that is coded twice.
const (
	studyWearers = 40
	studyDays    = 7
	codedTwice   = 0.2
)

// studyOwner is the study's ID, and its wearers' follow.
const studyOwner = 100

// study codes a whole study of drawn days over HTTP, and times what its lead then waits for.
func study(b *bench) error {
	t := &trial{bench: b, size: studyWearers * studyDays, folder: b.scratch}
	// Indexing so many photos would go on throughout.
	t.check(os.Setenv("EGOLENS_NO_WORDS", "1"))
	defer os.Unsetenv("EGOLENS_NO_WORDS")
	data := t.kept("library-study", func(data string) {
		t.check(os.CopyFS(data, os.DirFS(t.archive(photosADay))))
		t.check(repetition{times: t.size, step: 24 * time.Hour, apart: true}.apply(data))
		t.check(makeStudy(data))
		maker := *t
		maker.visit(data, func(v *visitor) { v.codeStudy() })
		t.check(maker.err)
	})
	t.visit(data, func(v *visitor) {
		day := studyDay(0)
		v.ask(inStudy("progress"), nil)
		v.ask("timeline", day)
		v.ask(inStudy("reliability"), 0)
		v.ask(inStudy("disputes"), nil)
		v.ask(inStudy("study-results"), 0)
		v.get(studyExport("minutes"), io.Discard)
		v.get(studyExport("epochs"), io.Discard)
		var correction int64
		for event := range 3 {
			v.call("edit", labelling(0, event, event+1, 1+int(time.Now().Unix()%(scenes-1))), &correction)
			v.tell("propose", day, nil)
			defer v.call("undo", correction, nil)
		}
		v.get(studyExport("minutes"), io.Discard) // every day is proposed anew
		v.tell(inStudy("models"), nil, nil)
	})
	t.prepare("export", "--study", "study", "--data", data) // which leaves the proposals fresh for the next run
	fmt.Printf("The server peaked at %d MB.\n", t.worst.megabytes)
	return t.err
}

func inStudy(route string) string { return fmt.Sprint(route, "?in=", studyOwner) }

func studyExport(format string) string {
	return inStudy("export") + "&what=" + url.QueryEscape(fmt.Sprintf(`{"wholeStudy":true,"format":%q}`, format))
}

// studyDay names the nth day of the whole study.
func studyDay(n int) object {
	return object{"owner": studyOwner + 1 + n/studyDays, "date": morning.AddDate(0, 0, n).Format(time.DateOnly)}
}

// labelling is an edit of some events of the nth day. Each gets the name of its own scene, or of one so many further on.
func labelling(n, first, end, wrongBy int) object {
	var marks []object
	for event := first; event < end; event++ {
		start := morning.AddDate(0, 0, n).Add(time.Duration(event) * eventLength)
		marks = append(marks, object{"start": start.UnixMilli(), "end": start.Add(eventLength).UnixMilli(), "activity": fmt.Sprint("scene ", (event+wrongBy)%scenes)})
	}
	edit := studyDay(n)
	edit["verb"], edit["marks"], edit["force"] = "label", marks, true
	return edit
}

// makeStudy gives a Library's days to the wearers of a study that its owner leads.
func makeStudy(data string) error {
	db, err := sql.Open("sqlite3", databaseIn(data)+"?_journal_mode=OFF")
	if err != nil {
		return err
	}
	_, err = db.Exec(fmt.Sprintf(`
		INSERT INTO owners (id, name, kind, title, everyday) VALUES (%[1]d, 'study', 'study', 'study', 0);
		INSERT INTO studies VALUES (%[1]d, 0, 600);
		INSERT INTO members VALUES (%[1]d, 1, 'lead', NULL, 0);
		UPDATE recordings SET owner = %[1]d + 1 + (id - 1) / %[2]d;
		UPDATE files SET owner = %[1]d + 1 + (recording - 1) / %[2]d;
		INSERT INTO owners (id, name, kind, title, study) SELECT DISTINCT owner, owner, 'wearer', 'P' || (owner - %[1]d), %[1]d FROM recordings`,
		studyOwner, studyDays))
	return errors.Join(err, db.Close())
}

// codeStudy has two coders label every event of the days that are dealt to them. The second gets a few wrong.
func (v *visitor) codeStudy() {
	var last struct{ Analysing bool }
	for last.Analysing = true; last.Analysing && v.err == nil; time.Sleep(time.Second) {
		v.call("events", studyDay(v.size-1), &last)
	}
	var book []string
	for scene := range scenes {
		book = append(book, fmt.Sprint("scene ", scene))
	}
	v.call(inStudy("add-activities"), book, nil)
	v.call("edit", labelling(0, 3, eventsADay, 0), nil)
	v.get(studyExport("minutes"), io.Discard) // with one day labelled, which is timed only as the study is made
	var (
		coders   []*visitor
		accounts []int64
	)
	for _, name := range []string{"first", "second"} {
		var (
			token string
			who   struct{ Account struct{ ID int64 } }
		)
		coder := v.stranger(v.address)
		v.call("invite", nil, &token)
		coder.call("follow-link", token, nil)
		coder.call("claim", object{"name": name, "password": password}, nil)
		coder.call("visitor", nil, &who)
		v.call(inStudy("set-member"), object{"name": name, "role": "coder"}, nil)
		coders, accounts = append(coders, coder), append(accounts, who.Account.ID)
	}
	v.call(inStudy("deal"), object{"coders": accounts, "twice": codedTwice}, nil)
	for i, coder := range coders {
		var queue struct{ Open []struct{ Date string } }
		coder.call(inStudy("queue"), nil, &queue)
		for _, day := range queue.Open {
			date, err := time.Parse(time.DateOnly, day.Date)
			v.check(err)
			n := int(date.Sub(morning.Truncate(24*time.Hour)) / (24 * time.Hour))
			coder.call("edit", labelling(n, 3, eventsADay, 0), nil)
			coder.call("edit", labelling(n, 3+n%40, 4+n%40, i), nil)
			coder.call("finish", studyDay(n), nil)
		}
	}
	v.get(studyExport("minutes"), io.Discard)
}
