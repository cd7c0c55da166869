package libraryapi

import (
	"mime"
	"strings"

	"github.com/labstack/echo/v5"

	"egolens/server/internal/library"
)

func mountResults(g *echo.Group) {
	g.POST("/results", ask(library.User.Results))
	g.GET("/export", export)
}

// export streams the file that the JSON in the query's "what" asks for. It is a
// GET so that a browser saves gigabytes straight to the disk.
func export(c *echo.Context) error {
	what, err := decode[library.Export](strings.NewReader(c.QueryParam("what")))
	if err != nil {
		return err
	}
	attach(c, what.FileName())
	err = userOf(c).Export(c.Request().Context(), c.Response(), what)
	if err != nil { // a refusal is no download
		c.Response().Header().Del(echo.HeaderContentDisposition)
		c.Response().Header().Del(echo.HeaderContentType)
	}
	return err
}

// attach makes the response a download.
func attach(c *echo.Context, name string) {
	header := c.Response().Header()
	header.Set(echo.HeaderContentType, echo.MIMEOctetStream)
	header.Set(echo.HeaderContentDisposition, mime.FormatMediaType("attachment", map[string]string{"filename": name}))
}
