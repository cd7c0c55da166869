package store

import (
	"cmp"
	"fmt"
	"math"
	"path/filepath"
	"strings"
	"time"

	"egolens/server/internal/library/disk"
	"egolens/server/internal/library/fault"
	"egolens/shared/diary"
	"egolens/shared/timeline"
)

// File is a photo, or a chapter of a video.
type File struct {
	ID, Owner, Recording int64
	// Span is empty for a photo.
	diary.Span
	// Hash and Fingerprint are the original's, as package disk takes them.
	Hash        []byte
	Fingerprint int64
	// Name is what its owner called it, and Path where it is now.
	Name, Path string
	Aspect     float64
	// Speed is the seconds on the clock for each second that a video plays: more
	// than 1 for a time-lapse. Its Span is on the clock.
	Speed float64
	// LastCutHole is the ID of the last hole that has been cut out of the copy, or 0.
	LastCutHole int64
}

const selectFiles = `SELECT id, owner, recording, start, start + duration, hash, glance, name, path, aspect, speed, blanked FROM files `

func (f *File) fields() []any {
	return []any{&f.ID, &f.Owner, &f.Recording, &f.Start, &f.End, &f.Hash, &f.Fingerprint, &f.Name, &f.Path, &f.Aspect, &f.Speed, &f.LastCutHole}
}

// InPlace reports whether the file is in its owner's archive, and not the Library's copy.
func (f File) InPlace() bool { return filepath.IsAbs(f.Path) }

// Locate returns the path at which the file can be read. An archive may be
// unplugged, and another, perhaps someone else's, may be in its place.
func (f File) Locate(files disk.Folder) (string, error) {
	path := files.Path(f.Path)
	if glance, err := disk.Fingerprint(path); err != nil || f.InPlace() && glance != f.Fingerprint {
		return "", fault.Unavailable.Errorf("%s is not where it was; plug in its archive, or import it from where it is now", f.Name)
	}
	return path, nil
}

// CopyName names a copy of the file by the camera's clock, so that the commands can read a folder of them.
func (f File) CopyName(clock time.Time) string {
	return fmt.Sprintf("%s_x%x%s", clock.Format("20060102_150405"), f.Hash[:6], strings.ToLower(filepath.Ext(f.Name)))
}

// CutFolder names the folder of a video's copy once time has been cut out of it.
func (f File) CutFolder() string { return fmt.Sprintf("%s/videos/%d", OwnerFolder(f.Owner), f.ID) }

// PlayableFolder names the folder of an account's videos as converted for
// browsers. It lies apart from the footage, which may have to be imported anew.
func PlayableFolder(owner int64) string { return fmt.Sprint("playable/", owner) }

// PlayableFolder names the folder of the video as converted for browsers.
func (f File) PlayableFolder() string { return fmt.Sprintf("%s/%d", PlayableFolder(f.Owner), f.ID) }

// Seconds returns a span as seconds of the video's playing time.
func (f File) Seconds(span diary.Span) timeline.Span {
	return timeline.Span{Start: float64(span.Start-f.Start) / 1000 / f.Speed, End: float64(span.End-f.Start) / 1000 / f.Speed}
}

// Time returns the time on the clock at some seconds of the video's playing time.
func (f File) Time(seconds float64) int64 { return f.Start + int64(math.Round(seconds*f.Speed*1000)) }

// FindFile returns the file of an ID.
func FindFile(tx Tx, id int64) (File, error) {
	return queryOne(tx, (*File).fields, selectFiles+`WHERE id = ?`, id)
}

// FileOf returns an account's file with this content.
func FileOf(tx Tx, owner int64, hash []byte) (File, error) {
	return queryOne(tx, (*File).fields, selectFiles+`WHERE owner = ? AND hash = ?`, owner, hash)
}

// Files returns the recording's files in time order.
func (r Recording) Files(tx Tx) ([]File, error) {
	return queryAll(tx, (*File).fields, selectFiles+`WHERE recording = ? ORDER BY start, id`, r.ID)
}

// FilesIn returns the recording's photos within a span, or its videos that reach into it, in time order.
func (r Recording) FilesIn(tx Tx, span diary.Span) ([]File, error) {
	return queryAll(tx, (*File).fields, selectFiles+`WHERE recording = ? AND start + max(duration, 1) > ? AND start < ? ORDER BY start, id`,
		r.ID, span.Start, span.End)
}

// AddFile adds a file to the recording, and sets its ID. The file is private, even on a day that is shared.
func (r Recording) AddFile(tx Tx, f *File) (err error) {
	f.Owner, f.Recording, f.Speed = r.Owner, r.ID, cmp.Or(f.Speed, 1)
	f.ID, err = queryValue[int64](tx, `INSERT INTO files (owner, recording, hash, glance, name, path, start, duration, aspect, speed)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id`, r.Owner, r.ID, f.Hash, f.Fingerprint, f.Name, f.Path, f.Start, f.Len(), f.Aspect, f.Speed)
	if err := cmp.Or(err, r.withholdFile(tx, *f), r.holdIfAsked(tx)); err != nil {
		return err
	}
	if err := tx.exec(`DELETE FROM sampled WHERE recording = ?`, r.ID); err != nil {
		return err
	}
	if err := tx.exec(`DELETE FROM tombstones WHERE owner = ? AND hash = ?`, r.Owner, f.Hash); err != nil {
		return err
	}
	return tx.exec(`UPDATE recordings SET start = min(start, ?), stop = max(stop, ?), changes = changes + 1, proposer = 0 WHERE id = ?`,
		f.Start, max(f.End, f.Start+1), r.ID)
}

// Replace has the file be read from another path: a new copy of the original, or its place in an archive.
func (f File) Replace(tx Tx, path string) error {
	if !f.InPlace() && f.Path != path {
		if err := Discard(tx, f.Path); err != nil {
			return err
		}
	}
	return tx.exec(`UPDATE files SET path = ?, blanked = 0, cut_hash = NULL WHERE id = ?`, path, f.ID)
}

// CountFiles returns the number of the recording's files.
func (r Recording) CountFiles(tx Tx) (int, error) {
	return queryValue[int](tx, `SELECT count(*) FROM files WHERE recording = ?`, r.ID)
}

// HasMoments reports whether any moment has been taken from the file.
func (f File) HasMoments(tx Tx) (bool, error) {
	return queryValue[bool](tx, `SELECT EXISTS (SELECT 1 FROM moments WHERE file = ?)`, f.ID)
}

// CopyHash returns the SHA-256 that the Library's copy of the file should have.
// It is nil for a video that egolens 0.1.0 rewrote to delete some of it.
func (f File) CopyHash(tx Tx) ([]byte, error) {
	return queryValue[[]byte](tx, `SELECT `+copyHash+` FROM files WHERE id = ?`, f.ID)
}

const copyHash = `iif(blanked = 0, hash, cut_hash)`
