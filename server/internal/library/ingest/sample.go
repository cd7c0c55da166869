package ingest

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"sync"

	"egolens/server/internal/extract"
	"egolens/server/internal/library/analysis"
	"egolens/server/internal/library/store"
	"egolens/server/internal/library/store/packed"
	"egolens/server/internal/media"
	"egolens/shared/diary"
	"egolens/shared/feature"
	"egolens/shared/timeline"
)

// secondsAtOnce is how much video one transaction saves.
const secondsAtOnce = 10

// second is a moment of video with its samples.
type second struct {
	index   int64
	first   feature.Picture
	samples []feature.Sample
}

// damaged wraps the error of a video that cannot be decoded, as against the extractor's.
type damaged struct{ error }

// sampleVideo takes the samples that a recording lacks, and makes its moments as it goes.
func (im *Importer) sampleVideo(ctx context.Context, j job, t task, ex extract.Extractor) error {
	files, err := store.Read(ctx, im.db, t.recording.Files)
	if err != nil {
		return err
	}
	for _, file := range files {
		err := im.sampleFile(ctx, t, file.ID, ex, j.Advance)
		if cause, ok := errors.AsType[damaged](err); ok && ctx.Err() == nil {
			err = im.db.Write(ctx, func(tx store.Tx) error { return im.giveUp(tx, j, t.recording, file, cause) })
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// progress is told of some seconds on the clock, in the transaction that saves them.
type progress func(tx store.Tx, seconds int) error

func (im *Importer) sampleFile(ctx context.Context, t task, id int64, ex extract.Extractor, advance progress) error {
	var (
		file  store.File
		spans []timeline.Span
	)
	err := im.db.Read(ctx, func(tx store.Tx) (err error) {
		if file, err = store.FindFile(tx, id); err == nil {
			spans, err = t.unsampled(tx, file)
		}
		return err
	})
	if err != nil || len(spans) == 0 {
		return err
	}
	path, err := file.Locate(im.files)
	if err != nil {
		return err
	}

	var firsts sync.Map // each second's first frame, until its samples come
	pairs := func(yield func(media.Pair, error) bool) {
		sampling := timeline.Sampling{Rate: t.sampling.Rate, Spans: spans, Motion: t.sampling.Spec.Streams.HasMotion()}
		if step := file.Step(); step > diary.Second {
			sampling.Rate = float64(diary.Second) / float64(step)
		}
		for pair, err := range media.ClockPairs(ctx, path, file.Speed, sampling, t.sampling.Spec.FrameSide()) {
			if err != nil {
				err = damaged{err}
			} else {
				firsts.LoadOrStore(secondOf(pair.Time), pair.First)
			}
			if !yield(pair, err) {
				return
			}
		}
	}
	var seconds []second
	save := func() error {
		defer func() { seconds = nil }()
		for i := range seconds {
			if first, ok := firsts.LoadAndDelete(seconds[i].index); ok {
				seconds[i].first = first.(feature.Picture)
			}
		}
		return im.saveSeconds(ctx, t, file, seconds, advance)
	}
	for sample, err := range extract.Pairs(ctx, ex, t.sampling.Spec, pairs) {
		if err != nil {
			return err
		}
		if index := secondOf(sample.Time); len(seconds) == 0 || seconds[len(seconds)-1].index != index {
			if len(seconds) == secondsAtOnce {
				if err := save(); err != nil {
					return err
				}
			}
			seconds = append(seconds, second{index: index})
		}
		last := &seconds[len(seconds)-1]
		sample.Time = max(0, sample.Time-float64(last.index))
		last.samples = append(last.samples, sample)
	}
	return save()
}

func secondOf(time float64) int64 { return int64(time + 0.0005) }

// unsampled returns the parts of a file that are neither sampled nor deleted, in
// seconds on the clock from its start. Each begins at a moment.
func (t task) unsampled(tx store.Tx, file store.File) ([]timeline.Span, error) {
	holes, err := t.recording.Holes(tx)
	if err != nil {
		return nil, err
	}
	done, err := t.sampling.Moments(tx, t.recording, true)
	left, step := diary.Track[bool]{}.Paint(file.Span, true), file.Step()
	for _, hole := range holes {
		left = left.Erase(hole.Span)
	}
	for _, moment := range done {
		if moment.File == file.ID {
			left = left.Erase(diary.Span{Start: moment.Time, End: moment.Time + step})
		}
	}
	var spans []timeline.Span
	for _, piece := range left {
		if start, end := (piece.Start-file.Start+step-1)/step*step, piece.End-file.Start; start < end {
			spans = append(spans, timeline.Span{Start: float64(start) / 1000, End: float64(end) / 1000})
		}
	}
	return spans, err
}

// saveSeconds stores some seconds' moments with their samples. Only the samples
// of the Library's own recipe are packed, since another's model may not bear the rounding.
func (im *Importer) saveSeconds(ctx context.Context, t task, file store.File, seconds []second, advance progress) error {
	var encoded [][]byte
	if t.sampling == analysis.LearntSampling(store.Video) {
		for _, s := range seconds {
			encoded = append(encoded, packed.Encode(t.sampling.Spec, s.samples))
		}
	}
	return im.saveMoments(ctx, t.recording, file, seconds, func(tx store.Tx, moments []int64) (err error) {
		for i := 0; i < len(moments) && err == nil; i++ {
			if encoded != nil {
				err = t.sampling.SavePacked(tx, moments[i], encoded[i])
			} else {
				err = t.sampling.Save(tx, moments[i], seconds[i].samples...)
			}
		}
		return cmp.Or(err, advance(tx, len(seconds)*int(file.Step()/diary.Second)))
	})
}

// saveMoments makes sure that each second has a moment, and calls then in the same
// transaction with their IDs. The ID is 0 for a second that has been deleted.
func (im *Importer) saveMoments(ctx context.Context, r store.Recording, file store.File, seconds []second, then func(store.Tx, []int64) error) (err error) {
	thumbnails, visibility := make([][]byte, len(seconds)), make([]diary.Visibility, len(seconds))
	for i, s := range seconds {
		if thumbnails[i], err = thumbnailOf(s.first, file.Aspect); err != nil {
			return err
		}
		visibility[i] = visibilityOf(s.first)
	}
	return im.db.Write(ctx, func(tx store.Tx) error {
		// Its clock may have been corrected, or a part deleted, since it was read.
		file, err := store.FindFile(tx, file.ID)
		if err != nil {
			return err
		}
		ids := make([]int64, len(seconds))
		holes, err := r.Holes(tx)
		for i := 0; i < len(seconds) && err == nil; i++ {
			moment := store.Moment{Recording: file.Recording, File: file.ID, Time: file.Start + seconds[i].index*diary.Second, Visibility: visibility[i]}
			if _, gone := holes.At(moment.Time); !gone {
				err = moment.Ensure(tx, thumbnails[i])
				ids[i] = moment.ID
			}
		}
		if err != nil {
			return err
		}
		return then(tx, ids)
	})
}

// stillAt returns an error if a file has been deleted, rewritten or unplugged since it was read.
// A failure to decode it then says nothing about the file.
func (im *Importer) stillAt(tx store.Tx, file store.File) error {
	now, err := store.FindFile(tx, file.ID)
	if err != nil || now.Path != file.Path {
		return cmp.Or(err, store.ErrNoRow)
	}
	_, err = file.Locate(im.files)
	return err
}

// giveUp lists a video that cannot be decoded. What was read of it stays.
func (im *Importer) giveUp(tx store.Tx, j job, r store.Recording, file store.File, cause error) error {
	if err := im.stillAt(tx, file); err != nil {
		return err
	}
	problem := file.Name + ": " + strings.TrimPrefix(cause.Error(), im.files.Path(file.Path)+": ")
	if err := j.AddProblem(tx, file, problem); err != nil {
		return err
	}
	if read, err := file.HasMoments(tx); err != nil || read || file.LastCutHole != 0 {
		return err
	}
	return cmp.Or(r.Reject(tx, file), j.Count(tx, store.Counts{Added: -1}))
}
