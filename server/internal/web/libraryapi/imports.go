package libraryapi

import (
	"context"

	"github.com/labstack/echo/v5"

	"egolens/server/internal/library"
	"egolens/shared/diary"
)

func mountImports(g *echo.Group) {
	g.POST("/imports", fetch(library.User.Imports))
	g.POST("/begin-import", ask(library.User.BeginImport))
	g.POST("/upload/:id", upload)
	g.POST("/resume-import", tell(library.User.ResumeImport))
	g.POST("/dismiss-import", tell(library.User.DismissImport))

	type dating struct {
		Import int64
		Folder string
		Date   diary.Date
	}
	g.POST("/date-import", tell(func(u library.User, ctx context.Context, in dating) error {
		return u.DateImport(ctx, in.Import, in.Folder, in.Date)
	}))
}

// upload streams one file into an import.
func upload(c *echo.Context) error {
	id, err := idOf(c)
	if err != nil {
		return err
	}
	name, r := c.QueryParam("name"), c.Request()
	if err := checkLength(c, name, MaxFootage); err != nil {
		return err
	}
	return answer(c, nil, userOf(c).Upload(r.Context(), id, name, r.ContentLength, r.Body))
}
