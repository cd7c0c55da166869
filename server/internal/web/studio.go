package web

import (
	"net/http"

	"github.com/labstack/echo/v5"

	"egolens/server/internal/extract"
	"egolens/shared/feature"
	"egolens/shared/recipes"
)

// MountStudio adds what the Studio needs besides the socket.
func (s *Site) MountStudio(shared *extract.Shared) {
	s.GET("/api/backbones/:name/speed", func(c *echo.Context) error { return speed(c, shared) }, s.Admitted)
	s.POST("/api/convert", convert(), s.Admitted)
}

// speed measures a backbone on this extractor, downloading it first if need be.
func speed(c *echo.Context, shared *extract.Shared) error {
	video := recipes.DefaultVideo()
	spec := video.Spec.WithBackbone(c.Param("name"))
	if spec.Backbone == feature.Words.Backbone {
		spec = recipes.WordsMotion().Spec
	}
	if err := spec.Validate(); err != nil {
		return echo.NewHTTPError(http.StatusNotFound, err.Error())
	}
	rate, err := shared.Speed(c.Request().Context(), spec, video.Rate)
	if err != nil {
		return echo.NewHTTPError(http.StatusServiceUnavailable, err.Error())
	}
	status, _ := shared.Status()
	return c.JSON(http.StatusOK, map[string]any{"rate": rate, "device": status.Devices[spec.Backbone]})
}
