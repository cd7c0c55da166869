package web

import (
	"net/http"

	"github.com/labstack/echo/v5"

	"egolens/server/internal/extract"
	"egolens/shared/link"
	"egolens/shared/recipes"
)

// MountStudio adds what the Studio needs besides the socket.
func (s *Site) MountStudio(shared *extract.Shared) {
	s.GET("/api/backbones/:name/speed", func(c *echo.Context) error { return speed(c, shared) }, s.Admitted)
	s.POST("/api/convert", convert(), s.Admitted)
}

// speed measures one of the Studio's choices on this extractor, downloading its network first if need be.
// With the query "room" it does so as pupils would use it.
func speed(c *echo.Context, shared *extract.Shared) error {
	video := recipes.DefaultVideo().Switch(c.Param("name"))
	spec := video.Spec
	if c.QueryParams().Has("room") {
		video.Rate = link.Lively // at which a pupil's every sample needs both streams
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
