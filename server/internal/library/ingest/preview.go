package ingest

import (
	"context"
	"slices"

	"egolens/server/internal/extract"
	"egolens/server/internal/library/analysis"
	"egolens/server/internal/library/store"
	"egolens/server/internal/media"
	"egolens/shared/diary"
)

// A long video first gets a preview: a moment for a key frame every few seconds,
// with its vector of appearance. That decodes few frames, and is enough for browsing,
// events and proposals from words. The other moments come with the motion.
const (
	leastPreviewed = diary.Minute
	previewStride  = 5 // seconds
)

// needsPreview reports whether a recording, with the samplings that it lacks, should have a preview first.
func needsPreview(r store.Recording, backlog []store.Sampling) bool {
	return isLong(r) && !r.Previewed && slices.Contains(backlog, analysis.Appearance)
}

func isLong(r store.Recording) bool { return r.Kind == store.Video && r.Len() >= leastPreviewed }

func (im *Importer) preview(ctx context.Context, j job, t task, ex extract.Extractor) error {
	files, err := store.Read(ctx, im.db, t.recording.Files)
	for i := 0; i < len(files) && err == nil; i++ {
		if files[i].Speed == 1 { // a time-lapse has few frames to pass over
			err = im.previewFile(ctx, t.recording, files[i])
		}
	}
	if err != nil {
		return err
	}
	return im.sampleThumbnails(ctx, j, t, ex)
}

// previewFile goes on after the file's last moment.
func (im *Importer) previewFile(ctx context.Context, r store.Recording, file store.File) error {
	moments, err := store.Read(ctx, im.db, func(tx store.Tx) ([]store.Moment, error) { return r.Moments(tx, file.Span) })
	if err != nil {
		return err
	}
	from := 0.0
	if len(moments) > 0 {
		from = file.Seconds(diary.Span{Start: moments[len(moments)-1].Time + diary.Second}).Start
	}
	path, err := file.Locate(im.files)
	if err != nil {
		return err
	}
	var seconds []second
	save := func() error {
		defer func() { seconds = nil }()
		return im.saveMoments(ctx, r, file, seconds, func(store.Tx, []int64) error { return nil })
	}
	for frame, err := range media.KeyFrames(ctx, path, from, previewStride, analysis.Appearance.Spec.FrameSide()) {
		if err != nil || file.Time(frame.Time) >= file.End { // the pass over all frames reports any damage
			break
		}
		if seconds = append(seconds, second{index: secondOf(frame.Time), first: frame.First}); len(seconds) == secondsAtOnce {
			if err := save(); err != nil {
				return err
			}
		}
	}
	return save()
}
