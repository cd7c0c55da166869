package main

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/schollz/progressbar/v3"

	"egolens/server/internal/network/backbone"
	"egolens/server/internal/network/finetune"
	"egolens/server/internal/research/batch"
	"egolens/server/internal/research/dataset"
	"egolens/server/internal/research/experiment"
	"egolens/server/internal/research/vectors"
	"egolens/shared/codebook"
	"egolens/shared/model/words"
	"egolens/shared/recipes"
)

// track draws a bar on a terminal until the function that it returns is called.
// Work that is over at once gets none, and then total is never asked.
func (c console) track(title string, total, done func() int64) (stop func()) {
	if !isTerminal(c.log) {
		return func() {}
	}
	var drawing sync.WaitGroup
	stopped := make(chan struct{})
	drawing.Go(func() {
		var bar *progressbar.ProgressBar
		for tick := time.Tick(200 * time.Millisecond); ; {
			select {
			case <-stopped:
				if bar != nil {
					_ = bar.Clear() // a bar that cannot be drawn must not stop the work
				}
				return
			case <-tick:
			}
			if done() == 0 {
				continue // loading a network has its own lines to show
			}
			if bar == nil {
				bar = progressbar.NewOptions64(max(total(), 1), progressbar.OptionSetWriter(c.log),
					progressbar.OptionSetDescription(title), progressbar.OptionShowCount())
			}
			_ = bar.Set64(min(done(), bar.GetMax64()-1))
		}
	})
	return sync.OnceFunc(func() {
		close(stopped)
		drawing.Wait()
	})
}

// trackSamples returns a function that follows a source through about total
// samples, and at the end says where they came from.
func (c console) trackSamples(source *vectors.Source) func(total func() int64) (stop func()) {
	return func(total func() int64) func() {
		extractedBefore, cachedBefore := source.Counts()
		counts := func() (int64, int64) {
			extracted, cached := source.Counts()
			return extracted - extractedBefore, cached - cachedBefore
		}
		clearBar := c.track("Extracting", total, func() int64 {
			extracted, cached := counts()
			return extracted + cached
		})
		return func() {
			clearBar()
			if extracted, cached := counts(); extracted+cached > 0 {
				fmt.Fprintf(c.log, "Samples: %d extracted, %d from the cache.\n", extracted, cached)
			}
		}
	}
}

// batch returns a batch that reports to the console.
func (c console) batch(source *vectors.Source, recipe recipes.Recipe) *batch.Batch {
	return &batch.Batch{Source: source, Recipe: recipe, Warn: c.warn, TrackSamples: c.trackSamples(source)}
}

// experiment returns an experiment that reports to the console.
func (c console) experiment(source *vectors.Source, weights backbone.Weights, d *dataset.Dataset, codes []codebook.Code) experiment.Experiment {
	return experiment.Experiment{
		Data: d, Source: source, Tuner: finetune.NewTuner(weights), TrackSamples: c.trackSamples(source),
		TrackFolds: func(total, done func() int64) func() { return c.track("Training", total, done) },
		Words:      func(ctx context.Context) ([]words.Meaning, error) { return c.describe(ctx, source, codes) },
	}
}

// describe returns the meanings of some activities, and shows how far the text tower has come.
func (c console) describe(ctx context.Context, source *vectors.Source, codes []codebook.Code) ([]words.Meaning, error) {
	const phrasesAtOnce = 60
	return words.Describe(ctx, codes, func(ctx context.Context, phrases []string) (all [][]float32, _ error) {
		var done atomic.Int64
		defer c.track("Reading the words", func() int64 { return int64(len(phrases)) }, done.Load)()
		for some := range slices.Chunk(phrases, phrasesAtOnce) {
			made, err := source.Phrases(ctx, some)
			if err != nil {
				return nil, err
			}
			all = append(all, made...)
			done.Store(int64(len(all)))
		}
		return all, nil
	})
}
