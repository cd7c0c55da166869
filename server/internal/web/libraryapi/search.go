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
	// The text tower takes a second to load, so the page has that begun while the user types.
	g.POST("/prepare-search", func(c *echo.Context) error {
		_, _ = extract.Phrases(c.Request().Context(), ex, []string{"a photo"}) // the search itself reports any failure
		return answer(c, nil, nil)
	})
}
