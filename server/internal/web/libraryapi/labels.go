package libraryapi

import (
	"context"
	"io"

	"github.com/labstack/echo/v5"

	"egolens/server/internal/library"
	"egolens/server/internal/library/fault"
	"egolens/shared/codebook"
	"egolens/shared/table"
)

// mountLabels adds the calls that give labels and tags, and keep the code book.
func mountLabels(g *echo.Group) {
	g.POST("/edit", ask(library.User.Edit))
	g.POST("/undo", tell(library.User.Undo))
	g.POST("/redo", tell(library.User.Redo))
	g.POST("/import-labels", receive(table.MaxBytes, func(c *echo.Context, name string, file io.Reader) (library.LabelsImported, error) {
		var options library.LabelOptions
		if err := echo.BindQueryParams(c, &options); err != nil {
			return library.LabelsImported{}, fault.Invalid.Errorf("%q is not a frame rate; give a number, such as 25", c.QueryParam("fps"))
		}
		return userOf(c).ImportLabels(c.Request().Context(), options, name, file)
	}))

	type tagging struct {
		Moment int64
		Tags   []string
	}
	g.POST("/tags", fetch(library.User.Tags))
	g.POST("/set-tags", tell(func(u library.User, ctx context.Context, in tagging) error {
		return u.SetTags(ctx, in.Moment, in.Tags)
	}))

	g.POST("/activities", ask(library.User.Activities))
	g.POST("/add-activities", tell(library.User.AddActivities))
	g.POST("/adopt-code-book", tell(library.User.AdoptCodeBook))
	g.POST("/descriptions", fetch(library.User.Descriptions))
	g.POST("/describe", tell(library.User.Describe))
	g.POST("/remove-activity", tell(library.User.RemoveActivity))
	g.POST("/rename-activity", ask(library.User.RenameActivity))
	g.POST("/preview-rename", ask(library.User.PreviewRename))
	g.POST("/code-books", func(c *echo.Context) error { return answer(c, codebook.Builtin(), nil) })
	g.POST("/read-code-book", receive(codebook.MaxBytes, func(_ *echo.Context, name string, file io.Reader) (codebook.Book, error) {
		book, err := codebook.Read(name, file)
		if err != nil {
			return book, fault.Invalid.Errorf("%w", err)
		}
		return book, nil
	}))
}
