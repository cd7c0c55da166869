package main

import (
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
)

// megabytes rounds a size of weights, so that every message gives the same one.
func megabytes(bytes int64) int64 { return (bytes + 5e5) / 1e6 }

// showDownloads returns a callback that announces each download of weights,
// and on a terminal draws its progress.
func showDownloads(w io.Writer) func(name string, done, total int64) {
	var mu sync.Mutex
	bars := map[string]*progressbar.ProgressBar{}
	return func(name string, done, total int64) {
		mu.Lock()
		defer mu.Unlock()
		if bars[name] == nil {
			fmt.Fprintf(w, "Downloading the weights of %s (%d MB), once only.\n", name, megabytes(total))
			bars[name] = progressbar.NewOptions64(total,
				progressbar.OptionSetWriter(w),
				progressbar.OptionSetVisibility(isTerminal(w)),
				progressbar.OptionShowBytes(true),
				progressbar.OptionThrottle(100*time.Millisecond),
				progressbar.OptionClearOnFinish(),
			)
		}
		_ = bars[name].Set64(done) // a bar that cannot be drawn must not stop the download
		if done == total {
			delete(bars, name)
		}
	}
}
