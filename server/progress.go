package main

import (
	"context"
	"fmt"
	"math"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"

	"egolens/server/internal/media"
	"egolens/server/internal/vectors"
	"egolens/shared/timeline"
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

// trackSamples follows a source through about total samples, and at the end says
// where they came from.
func (c console) trackSamples(source *vectors.Source, total func() int64) (stop func()) {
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

// expectedSamples is about how many samples a stretch of video gives. A nil span is all of it.
func expectedSamples(ctx context.Context, path string, span *timeline.Span, rate float64) int64 {
	if span == nil {
		info, _ := media.Probe(ctx, path) // extraction reports a bad file
		span = &timeline.Span{End: info.Duration}
	}
	return int64(math.Ceil((span.End - span.Start) * rate))
}
