package store

import (
	"database/sql"
	"encoding/binary"
	"encoding/json"
	"fmt"

	"egolens/server/internal/library/store/packed"
	"egolens/shared/diary"
	"egolens/shared/feature"
)

// Sampling says which vectors are taken from a recording.
type Sampling struct {
	Spec feature.Spec
	// Rate is samples a second of video, or 0 for one of each moment's thumbnail.
	Rate float64
}

// samplingID is a subquery for a sampling's ID. The query's arguments must come from Sampling.key.
const samplingID = `(SELECT id FROM samplings WHERE spec = ?1 AND rate = ?2)`

func (s Sampling) key(more ...any) []any {
	spec, _ := json.Marshal(s.Spec)
	return append([]any{string(spec), s.Rate}, more...)
}

// Register returns the sampling's ID. It must be called once before Save.
func (s Sampling) Register(tx Tx) (int64, error) {
	if err := tx.exec(`INSERT OR IGNORE INTO samplings (spec, rate) VALUES (?, ?)`, s.key()...); err != nil {
		return 0, err
	}
	return queryValue[int64](tx, `SELECT `+samplingID, s.key()...)
}

// Save stores a moment's samples, whose times are seconds into the moment. It
// does nothing if the moment has them, or has been deleted.
func (s Sampling) Save(tx Tx, moment int64, samples ...feature.Sample) error {
	data := []byte{}
	for _, sample := range samples {
		data = binary.LittleEndian.AppendUint16(data, uint16(sample.Time*1000+0.5))
		data = feature.Float16.Append(data, sample.Vector)
	}
	return s.insert(tx, moment, data, false)
}

// SavePacked is Save for samples that package packed has encoded.
func (s Sampling) SavePacked(tx Tx, moment int64, data []byte) error {
	return s.insert(tx, moment, data, true)
}

func (s Sampling) insert(tx Tx, moment int64, data []byte, isPacked bool) error {
	return tx.exec(`INSERT OR IGNORE INTO vectors SELECT id, `+samplingID+`, ?4, ?5 FROM moments WHERE id = ?3`, s.key(moment, data, isPacked)...)
}

// Drop deletes the samples of some of a recording's moments, so that it is no longer Complete.
func (s Sampling) Drop(tx Tx, r Recording, moments []Moment) error {
	err := tx.exec(`DELETE FROM sampled WHERE recording = ?3 AND sampling = `+samplingID, s.key(r.ID)...)
	for i := 0; i < len(moments) && err == nil; i++ {
		err = tx.exec(`DELETE FROM vectors WHERE moment = ?3 AND sampling = `+samplingID, s.key(moments[i].ID)...)
	}
	return err
}

// Count returns how many of the recording's moments within a span have such samples.
func (s Sampling) Count(tx Tx, r Recording, span diary.Span) (int64, error) {
	return queryValue[int64](tx, `SELECT count(*) FROM moments JOIN vectors ON moment = moments.id AND sampling = `+samplingID+`
		WHERE recording = ?3 AND time >= ?4 AND time < ?5`, s.key(r.ID, span.Start, span.End)...)
}

// Moments returns the recording's moments that have such samples, or those that
// have none, in time order.
func (s Sampling) Moments(tx Tx, r Recording, sampled bool) ([]Moment, error) {
	return queryAll(tx, (*Moment).fields, selectMoments+`WHERE recording = ?3 AND ?4 = EXISTS
		(SELECT 1 FROM vectors WHERE moment = moments.id AND sampling = `+samplingID+`) ORDER BY time`, s.key(r.ID, sampled)...)
}

// MomentsIn returns the recording's moments within a span that have such samples, in time order.
func (s Sampling) MomentsIn(tx Tx, r Recording, span diary.Span) ([]Moment, error) {
	return queryAll(tx, (*Moment).fields, selectMoments+`WHERE recording = ?3 AND time >= ?4 AND time < ?5 AND EXISTS
		(SELECT 1 FROM vectors WHERE moment = moments.id AND sampling = `+samplingID+`) ORDER BY time`, s.key(r.ID, span.Start, span.End)...)
}

// Complete reports whether Finish was called since the recording last grew.
func (s Sampling) Complete(tx Tx, r Recording) (bool, error) {
	return queryValue[bool](tx, `SELECT count(*) > 0 FROM sampled WHERE recording = ?3 AND sampling = `+samplingID, s.key(r.ID)...)
}

// CompleteWithout returns the IDs of an account's recordings that are Complete in this sampling and not in another.
func (s Sampling) CompleteWithout(tx Tx, owner int64, other Sampling) ([]int64, error) {
	return queryColumn[int64](tx, `SELECT id FROM recordings JOIN sampled ON recording = id AND sampling = `+samplingID+`
		WHERE owner = ?5 AND NOT EXISTS (SELECT 1 FROM sampled WHERE recording = recordings.id
		AND sampling = (SELECT id FROM samplings WHERE spec = ?3 AND rate = ?4)) ORDER BY id`, s.key(other.key(owner)...)...)
}

// Finish notes that the recording has all such samples that it can have,
// unless it has grown since it was read.
func (s Sampling) Finish(tx Tx, r Recording) error {
	if err := tx.exec(`INSERT OR IGNORE INTO sampled SELECT id, `+samplingID+` FROM recordings
		WHERE id = ?3 AND stop - start = ?4`, s.key(r.ID, r.Len())...); err != nil {
		return err
	}
	if err := r.Changed(tx); err != nil {
		return err
	}
	return Revise(tx, r.Owner)
}

// Each calls do, in time order, for the recording's moments within a span. The
// samples are nil where there are none, and their times are seconds from the
// recording's start.
func (s Sampling) Each(tx Tx, r Recording, span diary.Span, do func(Moment, []feature.Sample) error) error {
	var (
		moment Moment
		row    vectorRow
	)
	return tx.each(append(moment.fields(), &row.data, &row.packed), func() error {
		samples, err := s.parse(row, r.Seconds(moment.Time))
		if err != nil {
			return err
		}
		return do(moment, samples)
	}, `SELECT id, recording, file, time, view, data, packed IS TRUE FROM moments
		LEFT JOIN vectors ON moment = moments.id AND sampling = `+samplingID+`
		WHERE recording = ?3 AND time >= ?4 AND time < ?5 ORDER BY time`, s.key(r.ID, span.Start, span.End)...)
}

// EachOf calls do with the samples of each of some moments that has any. Their
// times are seconds into the moment.
func (s Sampling) EachOf(tx Tx, moments []int64, do func([]feature.Sample) error) error {
	var row vectorRow
	return tx.each([]any{&row.data, &row.packed}, func() error {
		samples, err := s.parse(row, 0)
		if err != nil || len(samples) == 0 {
			return err
		}
		return do(samples)
	}, `SELECT data, packed FROM json_each(?3) CROSS JOIN vectors ON moment = value AND sampling = `+samplingID, s.key(jsonList(moments))...)
}

// Vector returns the vector of a moment's first sample.
func (s Sampling) Vector(tx Tx, moment int64) (vector []float32, err error) {
	err = s.EachOf(tx, []int64{moment}, func(samples []feature.Sample) error {
		vector = samples[0].Vector
		return nil
	})
	if err == nil && vector == nil {
		err = ErrNoRow
	}
	return vector, err
}

// vectorRow is a moment's samples as they are stored.
type vectorRow struct {
	data   sql.RawBytes
	packed bool
}

// parse returns a row's samples, with start added to their times.
func (s Sampling) parse(row vectorRow, start float64) (samples []feature.Sample, err error) {
	if row.packed {
		samples, err = packed.Decode(s.Spec, row.data)
	} else {
		samples, err = s.parseFloats(row.data)
	}
	if err != nil {
		return nil, fmt.Errorf("a stored vector of %s cannot be read: %w; the database is damaged", s.Spec, err)
	}
	for i := range samples {
		samples[i].Time += start
	}
	return samples, nil
}

func (s Sampling) parseFloats(data []byte) (samples []feature.Sample, err error) {
	size := 2 + s.Spec.Len()*int(feature.Float16)
	if len(data)%size != 0 {
		return nil, fmt.Errorf("it has %d bytes", len(data))
	}
	for ; len(data) > 0 && err == nil; data = data[size:] {
		sample := feature.Sample{Time: float64(binary.LittleEndian.Uint16(data)) / 1000}
		sample.Vector, err = feature.Float16.Parse(data[2:size])
		samples = append(samples, sample)
	}
	return samples, err
}

// Seconds returns a time as seconds from the recording's start.
func (r Recording) Seconds(time int64) float64 { return float64(time-r.Start) / 1000 }

// Time returns the time at some seconds from the recording's start.
func (r Recording) Time(seconds float64) int64 { return r.Start + int64(seconds*1000+0.5) }
