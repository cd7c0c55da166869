package web

import (
	"cmp"
	"fmt"
	"io"
	"net/http"
	"os"
	"runtime"
	"strings"

	"github.com/labstack/echo/v5"

	"egolens/server/internal/media"
	"egolens/shared/footage"
)

const (
	// MaxConvertBytes is the largest file that the server decodes for a page.
	// A GoPro's chapters end at 12 GB.
	MaxConvertBytes = 16 << 30
	// conversions is how many files are converted at once. Others wait.
	conversions = 2
	photoSide   = 1280
)

// convert answers a video or photo that the browser cannot decode with one that it can.
func convert() echo.HandlerFunc {
	places := make(chan struct{}, conversions)
	return func(c *echo.Context) error {
		ctx, name := c.Request().Context(), cmp.Or(c.QueryParam("name"), "the file")
		if c.Request().ContentLength > MaxConvertBytes {
			return echo.NewHTTPError(http.StatusRequestEntityTooLarge,
				fmt.Sprintf("%s: it is larger than %d GiB; cut it into parts", name, MaxConvertBytes>>30))
		}
		select {
		case places <- struct{}{}:
			defer func() { <-places }()
		case <-ctx.Done():
			return ctx.Err()
		}
		path, discard, err := spool(http.MaxBytesReader(c.Response(), c.Request().Body, MaxConvertBytes))
		if err != nil {
			return echo.NewHTTPError(http.StatusInsufficientStorage,
				fmt.Sprintf("%s: the server could not take it in: %v; make room in its temporary folder, or send a smaller file", name, err))
		}
		defer discard()

		if footage.KindOf(name) == footage.Photo {
			var jpeg []byte
			if jpeg, err = media.Preview(ctx, path, photoSide); err == nil {
				return c.Blob(http.StatusOK, "image/jpeg", jpeg)
			}
		} else {
			c.Response().Header().Set("Content-Type", "video/mp4")
			if err = media.TranscodeOnClock(ctx, path, c.Response(), media.Quick); err == nil {
				return nil
			}
		}
		c.Response().Header().Del("Content-Type")
		return echo.NewHTTPError(http.StatusUnprocessableEntity, strings.ReplaceAll(err.Error(), path, name))
	}
}

// spool copies an upload to a temporary file, as most containers cannot be read
// without seeking. On Linux the file has no name, so even a kill leaves no copy.
func spool(upload io.Reader) (path string, discard func(), err error) {
	file, err := os.CreateTemp("", "egolens-upload-")
	if err != nil {
		return "", nil, err
	}
	path = file.Name()
	discard = func() {
		file.Close()
		os.Remove(file.Name())
	}
	if runtime.GOOS == "linux" && os.Remove(path) == nil {
		path = fmt.Sprintf("/proc/%d/fd/%d", os.Getpid(), file.Fd())
	}
	if _, err := io.Copy(file, upload); err != nil {
		discard()
		return "", nil, err
	}
	return path, discard, nil
}
