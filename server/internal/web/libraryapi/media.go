package libraryapi

import (
	"context"
	"net/http"
	"path/filepath"
	"strings"
	"time"

	"github.com/labstack/echo/v5"

	"egolens/server/internal/library"
)

// mountMedia adds pictures and video. They keep the site's "no-store": a
// browser's cache would hold them after a deletion or a sign-out.
func mountMedia(g *echo.Group) {
	g.GET("/thumbnails/:id", picture(library.User.Thumbnail))
	g.GET("/pictures/:id", picture(library.User.Picture))
	g.GET("/videos/:id", video)
}

func picture(read func(library.User, context.Context, int64) ([]byte, error)) echo.HandlerFunc {
	return func(c *echo.Context) error {
		moment, err := idOf(c)
		if err != nil {
			return err
		}
		jpeg, err := read(userOf(c), c.Request().Context(), moment)
		if err != nil {
			return err
		}
		return c.Blob(http.StatusOK, "image/jpeg", jpeg)
	}
}

func video(c *echo.Context) error {
	id, err := idOf(c)
	if err != nil {
		return err
	}
	file, err := userOf(c).Play(c.Request().Context(), id)
	if err != nil {
		return err
	}
	defer file.Close()
	// The type is never sniffed from a user's file, which could pass for a page.
	kind := "video/mp4"
	if strings.EqualFold(filepath.Ext(file.Name()), ".webm") {
		kind = "video/webm"
	}
	c.Response().Header().Set("Content-Type", kind)
	http.ServeContent(c.Response(), c.Request(), "", time.Time{}, file)
	return nil
}
