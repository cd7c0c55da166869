package ingest

import (
	"cmp"
	"context"
	"slices"

	"egolens/server/internal/extract"
	"egolens/server/internal/library/analysis"
	"egolens/server/internal/library/store"
	"egolens/shared/diary"
	"egolens/shared/feature"
)

// vectorsAtOnce is how many thumbnails' vectors one transaction saves.
const vectorsAtOnce = 128

// task is a recording, and a sampling that it lacks.
type task struct {
	recording store.Recording
	sampling  store.Sampling
	// isPreview has only the moments of a preview made and sampled.
	isPreview bool
}

// tasks returns what the import has left to do. Long videos come last, after their own previews.
func (j job) tasks(tx store.Tx) ([]task, error) {
	var quick, slow []task
	needs, err := analysis.NeedsOf(tx, j.Owner)
	if err != nil {
		return nil, err
	}
	recordings, err := store.ImportedBy(tx, j.ID)
	if err != nil {
		return nil, err
	}
	for _, r := range recordings {
		backlog, err := needs.Backlog(tx, r)
		if err != nil {
			return nil, err
		}
		if needsPreview(r, backlog) {
			quick = append(quick, task{r, analysis.Appearance, true})
		}
		if len(backlog) == 0 && r.CutChanges != r.Changes { // killed just before its events were cut
			backlog = append(backlog, analysis.Appearance)
		}
		for _, sampling := range backlog {
			if t := (task{recording: r, sampling: sampling}); isLong(r) {
				slow = append(slow, t)
			} else {
				quick = append(quick, t)
			}
		}
	}
	return append(quick, slow...), nil
}

// analyseAll gives the import's recordings their vectors and events.
func (im *Importer) analyseAll(ctx context.Context, j job, ex extract.Extractor) error {
	tasks, err := store.Read(ctx, im.db, j.tasks)
	if err != nil {
		return err
	}
	total := 0
	for _, t := range tasks {
		// Footage shows at once, cut at gaps alone until it has vectors.
		if err := analysis.Recut(ctx, im.db, t.recording.ID); err != nil {
			return err
		}
		size, err := store.Read(ctx, im.db, t.size)
		if total += size; err != nil {
			return err
		}
	}
	if err := im.db.Write(ctx, func(tx store.Tx) error { return j.SetTotal(tx, total) }); err != nil {
		return err
	}
	for _, t := range tasks {
		if err := im.analyse(ctx, j, t, ex); err != nil {
			return err
		}
	}
	return nil
}

// size is about the number of moments that the task has left. Those of a preview count towards the task that completes its sampling.
func (t task) size(tx store.Tx) (int, error) {
	if t.isPreview {
		return 0, nil
	}
	isVideo := t.recording.Kind == store.Video
	moments, err := t.sampling.Moments(tx, t.recording, isVideo)
	if isVideo {
		return max(0, int(t.recording.Len()/diary.Second)-len(moments)), err
	}
	return len(moments), err
}

func (im *Importer) analyse(ctx context.Context, j job, t task, ex extract.Extractor) error {
	sample, turn := im.sampleThumbnails, im.analysingPhotos
	switch {
	case t.isPreview:
		sample = im.preview
	case t.sampling.Rate > 0 && isLong(t.recording):
		sample, turn, ex = im.sampleVideo, im.analysingLongVideo, extract.InBackground(ex)
	case t.sampling.Rate > 0:
		sample, turn = im.sampleVideo, im.analysingVideo
	}
	if err := turn.Acquire(ctx, 1); err != nil {
		return err
	}
	defer turn.Release(1)
	err := im.db.Write(ctx, func(tx store.Tx) error { return cmp.Or(t.begin(tx, t.recording.ID), j.Advance(tx, 0)) })
	if err != nil {
		return err
	}
	if err := sample(ctx, j, t, ex); err != nil {
		return err
	}
	return im.finish(ctx, t)
}

// begin reads the task's recording as it is now, and registers its sampling.
func (t *task) begin(tx store.Tx, recording int64) (err error) {
	if t.recording, err = store.FindRecording(tx, recording); err == nil {
		_, err = t.sampling.Register(tx)
	}
	return err
}

// finish notes that a task is done, and cuts its recording's events anew.
func (im *Importer) finish(ctx context.Context, t task) error {
	err := im.db.Write(ctx, func(tx store.Tx) error {
		if t.isPreview {
			return t.recording.FinishPreview(tx)
		}
		return t.sampling.Finish(tx, t.recording)
	})
	if err != nil {
		return err
	}
	return analysis.Recut(ctx, im.db, t.recording.ID)
}

func (im *Importer) sampleThumbnails(ctx context.Context, j job, t task, ex extract.Extractor) error {
	lacking, err := store.Read(ctx, im.db, func(tx store.Tx) ([]store.Moment, error) { return t.sampling.Moments(tx, t.recording, false) })
	if err != nil {
		return err
	}
	for batch := range slices.Chunk(lacking, vectorsAtOnce) {
		vectors, err := analysis.ThumbnailVectors(ctx, im.db, ex, t.sampling.Spec, batch)
		if err != nil {
			return err
		}
		err = im.db.Write(ctx, func(tx store.Tx) (err error) {
			for i := 0; i < len(batch) && err == nil; i++ {
				err = t.sampling.Save(tx, batch[i].ID, feature.Sample{Vector: vectors[i]})
			}
			return cmp.Or(err, j.Advance(tx, len(batch)))
		})
		if err != nil {
			return err
		}
	}
	return nil
}
