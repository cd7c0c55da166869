package mp4edit

import (
	"errors"
	"math"
	"slices"

	"github.com/abema/go-mp4"
)

// edit is what a track's edit list says: after a wait, the track shows from the
// time begin for some length. Those are in the track's units, and the wait and
// the length in the movie's.
type edit struct {
	wait, begin, length int64
	// scale is the movie's units for each of the track's.
	scale float64
}

func readEdit(movie, trak *box) (edit, error) {
	var (
		mvhd mp4.Mvhd
		mdhd mp4.Mdhd
		elst mp4.Elst
	)
	err := errors.Join(movie.read(&mvhd), trak.find("mdia").read(&mdhd))
	if list := trak.find("edts"); list != nil {
		err = errors.Join(err, list.read(&elst))
	}
	e := edit{scale: float64(mvhd.Timescale) / float64(max(1, mdhd.Timescale))}
	for i := range elst.Entries {
		length := int64(elst.GetSegmentDuration(i))
		if begin := elst.GetMediaTime(i); begin >= 0 {
			e.begin, e.length = begin, length
			return e, err
		}
		e.wait += length
	}
	e.length = int64(float64(mdhd.GetDuration()) * e.scale)
	return e, err
}

// skip writes the edit list of a track that has lost its samples before some
// time, so that the others still show when they did.
func (e edit) skip(trak *box, time int64) error {
	gap := int64(math.Round(float64(max(0, time-e.begin)) * e.scale))
	elst := mp4.Elst{FullBox: mp4.FullBox{Version: 1}}
	if e.wait+gap > 0 {
		elst.Entries = append(elst.Entries, mp4.ElstEntry{SegmentDurationV1: uint64(e.wait + gap), MediaTimeV1: -1, MediaRateInteger: 1})
	}
	elst.Entries = append(elst.Entries,
		mp4.ElstEntry{SegmentDurationV1: uint64(max(0, e.length-gap)), MediaTimeV1: max(0, e.begin-time), MediaRateInteger: 1})
	elst.EntryCount = uint32(len(elst.Entries))
	if trak.find("edts") == nil { // It belongs before the media box.
		trak.children = slices.Insert(trak.children, slices.Index(trak.children, trak.find("mdia")), &box{kind: "edts"})
	}
	return trak.find("edts").write(&elst)
}
