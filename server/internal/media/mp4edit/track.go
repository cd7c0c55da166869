package mp4edit

import (
	"errors"
	"math"

	"github.com/abema/go-mp4"
)

// sample is a frame, a block of sound or a piece of telemetry. Times are in its track's units.
type sample struct {
	offset      int64
	size        uint32
	description uint32
	// duration runs until the next sample is decoded, and delay from decoding until showing.
	duration, delay int64
	key             bool
}

// track is one stream's tables.
type track struct {
	// tables is the sample table box within the track's own.
	trak, tables *box
	video        bool
	edit         edit
	chunks       []int64
	// samples is empty for uncompressed sound, whose tables stay as they are:
	// they list single values, and zeros are silence.
	samples []sample
}

func readTrack(movie, trak *box) (*track, error) {
	t, handler := &track{trak: trak, tables: trak.find("mdia", "minf", "stbl")}, trak.find("mdia", "hdlr")
	if t.tables == nil || t.tables.find("stsz") == nil || handler == nil || len(handler.data) < 12 {
		return nil, errors.New("a track has no table of sizes")
	}
	kind := string(handler.data[8:12])
	t.video = kind == "vide"

	var (
		stco mp4.Stco
		co64 mp4.Co64
		stts mp4.Stts
	)
	edit, err := readEdit(movie, trak)
	t.edit, err = edit, errors.Join(err, t.tables.read(&stco, &co64, &stts))
	for _, offset := range stco.ChunkOffset {
		t.chunks = append(t.chunks, int64(offset))
	}
	for _, offset := range co64.ChunkOffset {
		t.chunks = append(t.chunks, int64(offset))
	}
	if err != nil || kind == "soun" && len(stts.Entries) == 1 && stts.Entries[0].SampleDelta == 1 {
		return t, err
	}
	return t, t.readSamples(stts)
}

// remove takes out the samples that lie in some extents. The sample before them
// lasts until the next that stays. Where there is none before them, a video's
// first remaining frame shows from the start, because times count from that
// frame, and another track starts later.
func (t *track) remove(extents []Extent) error {
	var (
		kept     []sample
		skipped  int64
		earliest int64 = math.MaxInt64
	)
	for _, s := range t.samples {
		switch {
		case !holds(extents, s.offset):
			kept = append(kept, s)
		case len(kept) > 0:
			kept[len(kept)-1].duration += s.duration
		default:
			earliest = min(earliest, skipped+s.delay)
			skipped += s.duration
		}
	}
	if len(kept) == len(t.samples) {
		return nil
	}
	t.samples = kept
	switch {
	case skipped == 0 || len(kept) == 0:
	case t.video:
		kept[0].duration, kept[0].delay = skipped+kept[0].duration, max(t.edit.begin, earliest)
	default:
		if err := t.edit.skip(t.trak, skipped); err != nil {
			return err
		}
	}
	return t.writeSamples()
}

// writeOffsets stores where the chunks lie, given where each byte is to be placed.
func (t *track) writeOffsets(place func(int64) int64) error {
	narrow, wide := mp4.Stco{EntryCount: uint32(len(t.chunks))}, mp4.Co64{EntryCount: uint32(len(t.chunks))}
	needsWide := t.tables.find("co64") != nil
	for _, offset := range t.chunks {
		offset = place(offset)
		narrow.ChunkOffset, wide.ChunkOffset = append(narrow.ChunkOffset, uint32(offset)), append(wide.ChunkOffset, uint64(offset))
		needsWide = needsWide || offset > math.MaxUint32
	}
	if !needsWide {
		return t.tables.write(&narrow)
	}
	t.tables.drop("stco")
	return t.tables.write(&wide)
}
