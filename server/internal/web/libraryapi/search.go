package libraryapi

import (
	"context"

	"github.com/labstack/echo/v5"

	"egolens/server/internal/extract"
	"egolens/server/internal/library"
)

// mountSearch adds the search, whose words the extractor reads.
func mountSearch(g *echo.Group, ex extract.Extractor) {
	g.POST("/search", ask(func(u library.User, ctx context.Context, filter library.Filter) (library.Found, error) {
		return u.Search(ctx, filter, ex)
	}))
}
