package libraryapi

import (
	"io"
	"net/http"

	"github.com/labstack/echo/v5"

	"egolens/server/internal/library"
	"egolens/shared/model"
)

func mountModels(g *echo.Group) {
	g.POST("/propose", ask(library.User.Propose))
	g.POST("/indexing", fetch(library.User.Indexing))
	g.POST("/everyday", ask(library.User.Everyday))
	g.POST("/set-everyday", tell(library.User.SetEveryday))
	g.POST("/models", fetch(library.User.Models))
	g.POST("/remove-model", tell(library.User.RemoveModel))
	g.POST("/import-model", receive(library.MaxModelBytes, func(c *echo.Context, name string, file io.Reader) (any, error) {
		return nil, userOf(c).ImportModel(c.Request().Context(), name, file)
	}))
	g.GET("/models/:id", modelFile)
}

func modelFile(c *echo.Context) error {
	id, err := idOf(c)
	if err != nil {
		return err
	}
	file, err := userOf(c).ModelFile(c.Request().Context(), id)
	if err != nil {
		return err
	}
	attach(c, "library"+model.Extension)
	return c.Blob(http.StatusOK, echo.MIMEOctetStream, file)
}
