package store

import (
	"database/sql"
	"encoding/binary"
	"fmt"
	"slices"

	"egolens/shared/diary"
)

// A stored word sketch follows its moment's ID and clock.
const wordSketchHeader = 16

// SaveWordSketch stores the sketch by which words find a moment. It does nothing
// if the moment has one, is dark or covered, or has been deleted.
func SaveWordSketch(tx Tx, moment int64, sketch []byte) error {
	var recording, clock int64
	return tx.each([]any{&recording, &clock}, func() error {
		data := binary.LittleEndian.AppendUint64(nil, uint64(moment))
		data = binary.LittleEndian.AppendUint64(data, uint64(clock))
		return tx.exec(`INSERT OR IGNORE INTO word_sketches VALUES (?, ?, ?, ?)`, recording, clock, moment, append(data, sketch...))
	}, `SELECT recording, time - shift FROM moments JOIN recordings ON recordings.id = recording WHERE moments.id = ? AND view = 'clear'`, moment)
}

// EachWordSketch calls do for each of the recording's moments within a span that
// has a sketch, in no set order. Every sketch has size bytes, and is valid during the call.
func (r Recording) EachWordSketch(tx Tx, span diary.Span, size int, do func(moment, time int64, sketch []byte)) error {
	var all sql.RawBytes
	size += wordSketchHeader
	// SQLite joins the rows into one, because fetching a row costs more than scoring it.
	return tx.each([]any{&all}, func() error {
		if len(all)%size != 0 {
			return fmt.Errorf("the search index of recording %d has %d bytes; the database is damaged", r.ID, len(all))
		}
		for entry := range slices.Chunk(all, size) {
			do(int64(binary.LittleEndian.Uint64(entry)), int64(binary.LittleEndian.Uint64(entry[8:]))+r.Shift, entry[wordSketchHeader:])
		}
		return nil
	}, `SELECT CAST(group_concat(data, '') AS BLOB) FROM word_sketches WHERE recording = ? AND clock >= ? AND clock < ?`,
		r.ID, span.Start-r.Shift, span.End-r.Shift)
}
