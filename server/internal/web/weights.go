package web

import (
	"fmt"
	"net/http"
	"slices"

	"github.com/labstack/echo/v5"

	"egolens/server/internal/extract"
	"egolens/shared/feature"
	"egolens/shared/wire"
)

// Weights is what a page knows of SigLIP 2's downloads.
type Weights struct {
	Picture wire.Download `json:"picture"`
	Text    wire.Download `json:"text"`
	// MayDownload says that this visitor may start and cancel them.
	MayDownload bool `json:"mayDownload"`
}

// MountWeights adds the routes that show, start and cancel the towers' downloads. Each answers with Weights.
func (s *Site) MountWeights(shared *extract.Shared) {
	show := func(c *echo.Context) error {
		status, _ := shared.Status()
		return c.JSON(http.StatusOK, Weights{status.Downloads[feature.PictureTower], status.Downloads[feature.TextTower], s.trusts(c)})
	}
	change := func(apply func(*echo.Context, feature.Tower) error) echo.HandlerFunc {
		return func(c *echo.Context) error {
			tower := feature.Tower(c.Param("tower"))
			switch {
			case !s.trusts(c):
				return echo.NewHTTPError(http.StatusForbidden, "only someone at the server, or signed in to its Library, may start or stop a download; ask them")
			case !slices.Contains(feature.Towers, tower):
				return echo.NewHTTPError(http.StatusNotFound, fmt.Sprintf("there is no download %q; use %s or %s", tower, feature.PictureTower, feature.TextTower))
			}
			if err := apply(c, tower); err != nil {
				return echo.NewHTTPError(http.StatusConflict, err.Error())
			}
			return show(c)
		}
	}
	s.GET("/api/weights", show, s.Admitted)
	s.POST("/api/weights/:tower", change(func(c *echo.Context, tower feature.Tower) error {
		return shared.StartDownload(c.Request().Context(), tower)
	}), s.Admitted)
	s.DELETE("/api/weights/:tower", change(func(_ *echo.Context, tower feature.Tower) error {
		shared.CancelDownload(tower)
		return nil
	}), s.Admitted)
}
