package library_test

import (
	"slices"
	"strings"
	"time"

	"egolens/server/internal/library"
	"egolens/shared/diary"
)

// This file says what the manual promises of one owner's Library, as simply as
// it can. Each photo stands for one whole minute, and all clocks are in UTC.

// rules is what a Library should hold.
type rules struct {
	photos []photo
	edits  []edit // the oldest first
	shares []share
}

type photo struct {
	moment, recording, time int64
	deleted                 bool
}

func (p photo) date() diary.Date { return diary.DateAt(p.time, time.UTC) }

// edit gives some photos an activity, or else renames one in all earlier edits.
type edit struct {
	id, author int64
	// coder is the author if they coded blind, and otherwise 0.
	coder    int64
	date     diary.Date
	moments  []int64
	activity string
	rename   diary.Rename
	undone   bool
}

type share struct {
	guest   int64
	date    diary.Date
	access  library.Access
	moments []int64
}

// clone returns rules that later changes leave alone. No change writes into a list of moments.
func (r *rules) clone() rules {
	return rules{slices.Clone(r.photos), slices.Clone(r.edits), slices.Clone(r.shares)}
}

// where returns the photos that remain and pass a test.
func (r *rules) where(test func(photo) bool) []photo {
	return slices.DeleteFunc(slices.Clone(r.photos), func(p photo) bool { return p.deleted || !test(p) })
}

func momentsOf(photos []photo) (moments []int64) {
	for _, p := range photos {
		moments = append(moments, p.moment)
	}
	return moments
}

// visible returns what an account may know of on a date, and its access, which is empty if that is nothing.
func (r *rules) visible(account int64, date diary.Date) ([]photo, library.Access) {
	s := share{access: library.Own, moments: momentsOf(r.photos)}
	if account != owner {
		s = r.shareOf(account, date)
	}
	photos := r.where(func(p photo) bool { return p.date() == date && slices.Contains(s.moments, p.moment) })
	if len(photos) == 0 {
		return nil, ""
	}
	return photos, s.access
}

func (r *rules) shareOf(guest int64, date diary.Date) share {
	for _, s := range r.shares {
		if s.guest == guest && s.date == date {
			return s
		}
	}
	return share{}
}

// share covers the photos that the date has now, unless it only changes the access of a guest who sees some.
func (r *rules) share(guest int64, date diary.Date, access library.Access) {
	photos, before := r.visible(guest, date)
	if before == "" || before == access {
		photos, _ = r.visible(owner, date)
	}
	r.shares = slices.DeleteFunc(r.shares, func(s share) bool { return s.guest == guest && s.date == date })
	if access != "" {
		r.shares = append(r.shares, share{guest, date, access, momentsOf(photos)})
	}
}

// move shifts a recording with its labels. What it brings to a date is private there.
func (r *rules) move(recording, by int64) {
	for i, p := range r.photos {
		if p.recording != recording {
			continue
		}
		if r.photos[i].time += by; r.photos[i].date() == p.date() {
			continue
		}
		for j, s := range r.shares {
			r.shares[j].moments = slices.DeleteFunc(slices.Clone(s.moments), func(moment int64) bool { return moment == p.moment })
		}
	}
}

func (r *rules) delete(photos []photo) {
	for i, p := range r.photos {
		r.photos[i].deleted = p.deleted || slices.Contains(photos, p)
	}
}

// mayUndo reports whether an edit's author could still make all that is left of it.
func (r *rules) mayUndo(e edit) bool {
	photos, access := r.visible(e.author, e.date)
	needed := library.Pictures
	if e.coder != 0 {
		needed = library.Blind
	}
	outOfSight := r.where(func(p photo) bool { return slices.Contains(e.moments, p.moment) && !slices.Contains(photos, p) })
	return e.author == owner || access == needed && len(outOfSight) == 0
}

// labels returns the activity of each minute that some photos show, or "". Where
// two cameras saw a minute it counts once, under the owner's label or else the later one.
func (r *rules) labels(photos []photo, coder int64) map[int64]string {
	minutes, ranks := map[int64]string{}, map[int64]int{}
	for _, p := range photos {
		activity, rank := "", 0
		for i, e := range r.edits {
			if e.undone {
				continue
			}
			activity = renamed(activity, e.rename)
			if e.coder == coder && slices.Contains(e.moments, p.moment) {
				if activity, rank = e.activity, i; e.author == owner {
					rank += len(r.edits)
				}
			}
		}
		if minutes[p.time] == "" || activity != "" && rank > ranks[p.time] {
			minutes[p.time], ranks[p.time] = activity, rank
		}
	}
	return minutes
}

// renamed moves the activities beneath the old name too, unless the new name is one of them.
func renamed(activity string, rename diary.Rename) string {
	if activity == rename.From {
		return rename.To
	}
	if rest, beneath := strings.CutPrefix(activity, rename.From+";"); beneath && !strings.HasPrefix(rename.To, rename.From+";") {
		return rename.To + ";" + rest
	}
	return activity
}

// sight is what an account is shown of a day.
type sight struct {
	Access library.Access
	// Moments are the pictures that it is offered, in order of their IDs.
	Moments []int64
	// Minutes is the time of each activity that people gave, and under "" the rest of the wear.
	Minutes map[string]float64
	// Agreement has, for the owner and by blind coder, the minutes that both labelled and that they labelled alike.
	Agreement map[int64][2]float64
}

func (r *rules) sight(account int64, date diary.Date) sight {
	photos, access := r.visible(account, date)
	s := sight{Access: access, Minutes: map[string]float64{}, Agreement: map[int64][2]float64{}}
	if access != library.Labels {
		s.Moments = slices.Sorted(slices.Values(momentsOf(photos)))
	}
	labels := r.labels(photos, 0)
	if access == library.Blind {
		labels = r.labels(photos, account)
	}
	for _, activity := range labels {
		s.Minutes[activity]++
	}
	// A coder's work counts whatever has become of the share, and of the account.
	for _, e := range r.edits {
		if account != owner || e.coder == 0 {
			continue
		}
		var both, alike float64
		for at, activity := range r.labels(photos, e.coder) {
			if activity != "" && labels[at] != "" {
				if both++; activity == labels[at] {
					alike++
				}
			}
		}
		if both > 0 {
			s.Agreement[e.coder] = [2]float64{both, alike}
		}
	}
	return s
}
