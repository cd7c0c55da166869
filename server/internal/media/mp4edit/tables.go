package mp4edit

import (
	"errors"
	"fmt"
	"math"

	"github.com/abema/go-mp4"
)

// maxSamples bounds the memory that a track takes: it is three days at 60 frames a second.
const maxSamples = 1 << 24

// readSamples gathers what the tables say of each sample.
func (t *track) readSamples(stts mp4.Stts) error {
	var (
		stsz mp4.Stsz
		stsc mp4.Stsc
		ctts mp4.Ctts
		stss mp4.Stss
	)
	if err := t.tables.read(&stsz, &stsc, &ctts, &stss); err != nil {
		return err
	}
	if stsz.SampleCount > maxSamples {
		return errors.New("a track has too many samples")
	}
	t.samples = make([]sample, stsz.SampleCount)
	allKeys := t.tables.find("stss") == nil
	for i := range t.samples {
		t.samples[i] = sample{size: stsz.SampleSize, key: allKeys}
	}
	for i, size := range stsz.EntrySize {
		t.samples[i].size = size
	}
	for _, number := range stss.SampleNumber {
		if number >= 1 && number <= stsz.SampleCount {
			t.samples[number-1].key = true
		}
	}

	// The other tables describe runs of samples.
	var rest []sample
	take := func(count uint32) (run []sample) {
		n := min(int(count), len(rest))
		run, rest = rest[:n], rest[n:]
		return run
	}
	rest = t.samples
	for _, entry := range stts.Entries {
		run := take(entry.SampleCount)
		for i := range run {
			run[i].duration = int64(entry.SampleDelta)
		}
	}
	rest = t.samples
	for n, entry := range ctts.Entries {
		run := take(entry.SampleCount)
		for i := range run {
			run[i].delay = int64(int32(ctts.GetSampleOffset(n))) // QuickTime's are signed in version 0 too
		}
	}
	rest = t.samples
	for n, entries := 0, stsc.Entries; n < len(t.chunks) && len(entries) > 0; n++ {
		if len(entries) > 1 && int(entries[1].FirstChunk) <= n+1 {
			entries = entries[1:]
		}
		run, offset := take(entries[0].SamplesPerChunk), t.chunks[n]
		for i := range run {
			run[i].offset, run[i].description = offset, entries[0].SampleDescriptionIndex
			offset += int64(run[i].size)
		}
	}
	t.samples = t.samples[:len(t.samples)-len(rest)]
	return nil
}

// writeSamples stores the samples in the tables, and gives each run of adjacent ones a chunk.
func (t *track) writeSamples() error {
	var (
		stsz = mp4.Stsz{SampleCount: uint32(len(t.samples))}
		stts mp4.Stts
		stsc mp4.Stsc
		ctts mp4.Ctts
		stss mp4.Stss
	)
	if err := t.tables.read(&ctts); err != nil { // for its version
		return err
	}
	ctts.Entries, t.chunks = nil, nil
	var last sample
	for i, s := range t.samples {
		if s.duration > math.MaxInt32 {
			return fmt.Errorf("%w: a gap is too long for its track's clock", ErrLayout)
		}
		stsz.EntrySize = append(stsz.EntrySize, s.size)
		if s.key {
			stss.SampleNumber = append(stss.SampleNumber, uint32(i+1))
		}
		if i == 0 || s.duration != last.duration {
			stts.Entries = append(stts.Entries, mp4.SttsEntry{SampleDelta: uint32(s.duration)})
		}
		if i == 0 || s.delay != last.delay {
			ctts.Entries = append(ctts.Entries, mp4.CttsEntry{SampleOffsetV0: uint32(s.delay), SampleOffsetV1: int32(s.delay)})
		}
		if i == 0 || s.offset != last.offset+int64(last.size) || s.description != last.description {
			t.chunks = append(t.chunks, s.offset)
			stsc.Entries = append(stsc.Entries, mp4.StscEntry{FirstChunk: uint32(len(t.chunks)), SampleDescriptionIndex: s.description})
		}
		stts.Entries[len(stts.Entries)-1].SampleCount++
		ctts.Entries[len(ctts.Entries)-1].SampleCount++
		stsc.Entries[len(stsc.Entries)-1].SamplesPerChunk++
		last = s
	}
	stts.EntryCount, stsc.EntryCount = uint32(len(stts.Entries)), uint32(len(stsc.Entries))
	ctts.EntryCount, stss.EntryCount = uint32(len(ctts.Entries)), uint32(len(stss.SampleNumber))

	tables := []mp4.IBox{&stts, &stsz, &stsc}
	for _, optional := range []mp4.IBox{&ctts, &stss} {
		if t.tables.find(optional.GetType().String()) != nil {
			tables = append(tables, optional)
		}
	}
	// These hints for players go by the samples' old numbers.
	t.tables.drop("sdtp", "stps", "sbgp", "subs", "cslg")
	return t.tables.write(tables...)
}
