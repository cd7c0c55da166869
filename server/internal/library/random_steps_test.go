package library_test

import (
	"bytes"
	"fmt"
	"image"
	"image/jpeg"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/stretchr/testify/require"

	"egolens/server/internal/library"
	"egolens/server/internal/library/ingest"
	"egolens/shared/diary"
	"egolens/shared/practice"
)

// Each step of a history does one thing to the Library and the same to the rules, and logs it.

const cardPhotos = 10

var activities = []string{"food", "food;eating", "food;cooking", "walk"}

// card is a folder of one camera's photos, and the recording that it became.
type card struct {
	folder string
	start  int64
	// pause is how long the camera was off halfway through.
	pause     int64
	recording int64
}

func (c card) timeOf(photo int) int64 {
	return c.start + int64(photo)*diary.Minute + int64(2*photo/cardPhotos)*c.pause
}

type backup struct {
	data string
	state
}

// importCard adds a camera's photos from near a midnight, where cameras overlap and a small move changes the date.
func (h *history) importCard() {
	c := card{folder: h.TempDir(), start: dates[1].Midnight().UnixMilli() + h.rng.Int64N(8)*diary.Minute}
	c.pause = pick(h, []int64{0, 6 * diary.Minute})
	if h.rng.IntN(2) == 0 {
		c.start -= (cardPhotos+8)*diary.Minute + c.pause
	}
	frame := image.NewRGBA(image.Rect(0, 0, 64, 48))
	practice.Figure(1+h.rng.IntN(1000)).Draw(frame, practice.Waving, 0)
	var photo bytes.Buffer
	require.NoError(h, jpeg.Encode(&photo, frame, nil))
	for i := range cardPhotos {
		path := filepath.Join(c.folder, time.UnixMilli(c.timeOf(i)).UTC().Format("20060102_150405.jpg"))
		require.NoError(h, os.WriteFile(path, slices.Concat(photo.Bytes(), []byte(path)), 0o600)) // no two files are alike
	}
	h.importAnew(c, false)
}

// importAgain changes nothing, unless it is told to bring back a deleted card.
func (h *history) importAgain() {
	i := h.rng.IntN(len(h.cards))
	c := h.cards[i]
	if len(h.photosOf(c.recording)) > 0 || h.rng.IntN(2) == 0 {
		h.Log("import recording", c.recording, "again")
		h.runImport(c, false)
		return
	}
	h.cards = slices.Concat(h.cards[:i], h.cards[i+1:])
	h.importAnew(c, true)
}

func (h *history) importAnew(c card, again bool) {
	h.runImport(c, again)
	day, err := h.lib.As(owner).Timeline(h.Context(), library.Day{Date: diary.DateAt(c.start, time.UTC)})
	require.NoError(h, err)
	known := momentsOf(h.photos)
	added := slices.DeleteFunc(day.Moments, func(m library.TaggedMoment) bool { return slices.Contains(known, m.ID) })
	require.Len(h, added, cardPhotos)
	c.recording = added[0].Recording
	for i, moment := range added {
		h.photos = append(h.photos, photo{moment: moment.ID, recording: c.recording, time: c.timeOf(i)})
	}
	h.cards = append(slices.Clip(h.cards), c)
	h.Log("import recording", c.recording, "from", clock(c.start), "to", clock(c.timeOf(cardPhotos-1)))
}

func (h *history) runImport(c card, again bool) {
	id, err := h.lib.BeginImport(h.Context(), h.lib.As(owner), ingest.Options{Paths: []string{c.folder}, Zone: "UTC", Again: again})
	require.NoError(h, err)
	require.NoError(h, h.lib.As(owner).RunImport(h.Context(), id, oneScene{}))
}

func (h *history) photosOf(recording int64) []photo {
	return h.where(func(p photo) bool { return p.recording == recording })
}

// someMinutes returns a photo, which may be a deleted one, and a few minutes of its date from it on.
func (h *history) someMinutes() (photo, diary.Span) {
	p := pick(h, h.photos)
	span := diary.Span{Start: p.time, End: p.time + (1+h.rng.Int64N(8))*diary.Minute}
	return p, span.Intersect(p.date().In(time.UTC))
}

// label has anyone try to label or clear some minutes.
func (h *history) label() {
	p, span := h.someMinutes()
	e := edit{author: pick(h, h.accounts()), date: p.date(), activity: pick(h, append(activities, ""))}
	photos, access := h.visible(e.author, e.date)
	e.moments = momentsOf(slices.DeleteFunc(photos, func(p photo) bool { return !span.Holds(p.time) }))
	if access == library.Blind {
		e.coder = e.author
	}
	var err error
	e.id, err = h.lib.As(e.author).Edit(h.Context(), library.Edit{
		Day: library.Day{Owner: owner, Date: e.date}, Verb: library.Label, Marks: []library.Mark{{Span: span, Activity: e.activity}}, Force: true,
	})
	h.Logf("account %d labels %s to %s %q: edit %d, %v", e.author, clock(span.Start), clock(span.End), e.activity, e.id, err)
	switch {
	case access == "" || access == library.Labels:
		require.Error(h, err)
	case len(e.moments) > 0:
		require.NoError(h, err)
		h.edits = append(h.edits, e)
	}
}

func (h *history) undoOrRedo() {
	if len(h.edits) == 0 {
		return
	}
	e, account := &h.edits[h.rng.IntN(len(h.edits))], pick(h, h.accounts())
	if h.rng.IntN(4) > 0 && slices.Contains(h.accounts(), e.author) {
		account = e.author
	}
	toggle := h.lib.As(account).Undo
	if e.undone {
		toggle = h.lib.As(account).Redo
	}
	err := toggle(h.Context(), e.id)
	h.Logf("account %d sets undone to %t on edit %d: %v", account, !e.undone, e.id, err)
	if e.rename.From != "" || len(h.where(func(p photo) bool { return slices.Contains(e.moments, p.moment) })) > 0 {
		require.Equal(h, account == e.author && h.mayUndo(*e), err == nil)
	}
	if err == nil {
		e.undone = !e.undone
	}
}

// rename gives an activity in use one of the usual names, and so often merges two.
func (h *history) rename() {
	used := slices.Sorted(maps.Values(h.labels(h.where(func(photo) bool { return true }), 0)))
	if len(used) == 0 {
		return
	}
	rename := diary.Rename{From: pick(h, used), To: pick(h, activities)}
	if rename.From == "" || rename.From == rename.To || slices.ContainsFunc(used, func(name string) bool { return strings.Count(name, ";") > 3 }) {
		return
	}
	id, err := h.lib.As(owner).RenameActivity(h.Context(), rename)
	h.Logf("rename %q to %q: edit %d", rename.From, rename.To, id)
	require.NoError(h, err)
	h.edits = append(h.edits, edit{id: id, author: owner, rename: rename})
}

func (h *history) moveClock() {
	id := pick(h, h.cards).recording
	by := pick(h, []int64{-24 * 60, -12, -5, 5, 12, 24 * 60}) * diary.Minute
	photos := h.photosOf(id)
	if len(photos) == 0 || slices.ContainsFunc(h.photos, func(p photo) bool {
		return p.recording == id && !slices.Contains(dates, diary.DateAt(p.time+by, time.UTC))
	}) {
		return
	}
	h.Log("move recording", id, "by", time.Duration(by)*time.Millisecond)
	recording, err := h.lib.As(owner).Recording(h.Context(), id)
	require.NoError(h, err)
	require.NoError(h, h.lib.As(owner).SetClock(h.Context(), id, library.Clock{Zone: "UTC", Correction: recording.Correction + by}))
	h.move(id, by)
}

func (h *history) shareDay() {
	guest, date := pick(h, h.guests[:]), pick(h, h.photos).date()
	access := pick(h, []library.Access{library.Labels, library.Pictures, library.Pictures, library.Blind, library.Blind, ""})
	if _, own := h.visible(owner, date); own == "" {
		return
	}
	// The manual does not say whether a share outlasts all its footage, so the owner ends any such first.
	if _, before := h.visible(guest.ID, date); before == "" {
		require.NoError(h, h.lib.As(owner).Share(h.Context(), date, guest.Name, ""))
	}
	h.Logf("share %s with account %d as %q", date, guest.ID, access)
	require.NoError(h, h.lib.As(owner).Share(h.Context(), date, guest.Name, access))
	h.share(guest.ID, date, access)
}

// deleteFootage deletes a photo, a recording, or some minutes of one recording or of all.
func (h *history) deleteFootage() {
	p, span := h.someMinutes()
	recording, one := p.recording, false
	switch h.rng.IntN(4) {
	case 0:
		span.End, one = span.Start+diary.Minute, true
	case 1:
		span = diary.Always
	case 2:
		recording = 0
	}
	gone := h.where(func(p photo) bool { return span.Holds(p.time) && (recording == 0 || p.recording == recording) })
	after := h.clone()
	after.delete(gone)
	if p.deleted || !after.keepsPace() {
		return
	}
	h.Log("delete moments", momentsOf(gone))
	if one {
		require.NoError(h, h.lib.As(owner).DeleteMoment(h.Context(), p.moment))
	} else {
		require.NoError(h, h.lib.As(owner).DeleteSpan(h.Context(), span, recording))
	}
	h.rules = after
}

// keepsPace reports whether most of each recording's photos still follow the one
// before by a minute. Otherwise its last photo would stand for some other time.
func (r *rules) keepsPace() bool {
	lead := map[int64]int{}
	photos := r.where(func(photo) bool { return true })
	for i, p := range photos {
		switch {
		case i == 0 || photos[i-1].recording != p.recording:
			lead[p.recording] = 0
		case p.time-photos[i-1].time == diary.Minute:
			lead[p.recording]++
		default:
			lead[p.recording]--
		}
	}
	return !slices.ContainsFunc(photos, func(p photo) bool { return lead[p.recording] <= 0 })
}

// replaceGuest deletes an account, and gives its name to a new one, which inherits nothing.
func (h *history) replaceGuest() {
	i := h.rng.IntN(len(h.guests))
	h.Log("delete account", h.guests[i].ID)
	require.NoError(h, h.lib.As(owner).DeleteAccount(h.Context(), h.guests[i].ID))
	h.invite(i)
}

func (h *history) invite(guest int) {
	var err error
	h.guests[guest], err = h.lib.AddAccount(h.Context(), fmt.Sprint("guest ", guest), false)
	require.NoError(h, err)
}

// backUpOrRestore makes a backup, or goes on in a Library restored from an earlier one.
func (h *history) backUpOrRestore() {
	data := h.TempDir()
	if len(h.backups) == 0 || h.rng.IntN(3) == 0 {
		h.Log("make backup", len(h.backups))
		h.copyLibrary(h.data, data)
		h.backups = append(h.backups, backup{data, state{h.clone(), h.guests, h.cards}})
		return
	}
	i := h.rng.IntN(len(h.backups))
	h.Log("restore backup", i)
	from := h.backups[i]
	h.copyLibrary(from.data, data)
	h.open(data)
	h.state = state{from.clone(), from.guests, from.cards}
}

func (h *history) copyLibrary(from, to string) {
	report, err := library.Backup(h.Context(), from, to)
	require.NoError(h, err)
	require.Empty(h, report.Damaged)
}

func clock(at int64) string { return time.UnixMilli(at).UTC().Format("01-02 15:04") }
