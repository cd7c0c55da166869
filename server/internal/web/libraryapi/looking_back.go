package libraryapi

import (
	"context"
	"encoding/json"
	"io"
	"math"
	"net/http"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/labstack/echo/v5"

	"egolens/server/internal/library"
	"egolens/server/internal/library/fault"
)

// progressEvery is how often the page is told how far a video has come.
const progressEvery = 250 * time.Millisecond

// mountLookingBack adds the calls for weeks and months, clips and their clocks, favourites and saved videos.
func mountLookingBack(g *echo.Group) {
	g.POST("/overview", ask(library.User.Overview))
	g.POST("/clips", fetch(library.User.Clips))
	g.POST("/preview-clocks", ask(library.User.PreviewClocks))
	g.POST("/set-clocks", tell(library.User.SetClocks))

	type choice struct {
		Moment    int64
		Favourite bool
	}
	g.POST("/favourites", fetch(library.User.Favourites))
	g.POST("/set-favourite", tell(func(u library.User, ctx context.Context, in choice) error {
		return u.SetFavourite(ctx, in.Moment, in.Favourite)
	}))

	g.POST("/preview-excerpt", ask(library.User.PreviewExcerpt))
	g.POST("/save-excerpt", saveExcerpt)
}

// saveExcerpt answers with lines of JSON while the video is made: {"done": 0.4}, and at last
// {"error": "…"}, or {"bytes": 1234} followed by the MP4. Being one request, it ends
// when the page cancels it or is closed, and it leaves nothing on the server.
func saveExcerpt(c *echo.Context) error {
	if err := checkLength(c, "the request", MaxCall); err != nil {
		return err
	}
	excerpt, err := decode[library.Excerpt](c.Request().Body)
	if err != nil {
		return err
	}
	ctx, user, w := c.Request().Context(), userOf(c), c.Response()
	if _, err := user.PreviewExcerpt(ctx, excerpt); err != nil { // so that a refusal has its status
		return err
	}
	w.Header().Set(echo.HeaderContentType, echo.MIMEOctetStream)
	w.Header().Set("X-Accel-Buffering", "no") // or nginx would hold the lines back
	say := func(key string, value any) error {
		if err := json.NewEncoder(w).Encode(map[string]any{key: value}); err != nil {
			return err
		}
		return http.NewResponseController(w).Flush()
	}

	video, err := withProgress(func(done float64) error { return say("done", done) }, func(progress func(float64)) (*os.File, error) {
		return user.SaveExcerpt(ctx, excerpt, progress)
	})
	if fault.Of(err) != "" {
		return say("error", err.Error())
	} else if err != nil {
		return err
	}

	defer video.Close()
	info, err := video.Stat()
	if err != nil {
		return err
	}
	if err := say("bytes", info.Size()); err != nil {
		return err
	}
	_, err = io.Copy(w, video)
	return err
}

// withProgress runs work, and meanwhile reports its latest progress at a steady
// pace, which also keeps a proxy from closing the connection while work waits its turn.
func withProgress(report func(float64) error, work func(progress func(float64)) (*os.File, error)) (*os.File, error) {
	var (
		done      atomic.Uint64
		reporting sync.WaitGroup
		finished  = make(chan struct{})
	)
	defer reporting.Wait()
	defer close(finished)
	reporting.Go(func() {
		for report(math.Float64frombits(done.Load())) == nil {
			select {
			case <-finished:
				return
			case <-time.After(progressEvery):
			}
		}
	})
	return work(func(share float64) { done.Store(math.Float64bits(share)) })
}
