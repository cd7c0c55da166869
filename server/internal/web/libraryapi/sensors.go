package libraryapi

import (
	"context"
	"io"

	"github.com/labstack/echo/v5"

	"egolens/server/internal/library"
	"egolens/shared/table"
)

func mountSensors(g *echo.Group) {
	g.POST("/sensors", fetch(library.User.Sensors))
	g.POST("/traces", ask(library.User.Traces))
	g.POST("/remove-sensor", tell(library.User.RemoveSensor))
	g.POST("/import-sensor", receive(table.MaxBytes, func(c *echo.Context, name string, file io.Reader) (library.Sensor, error) {
		return userOf(c).ImportSensor(c.Request().Context(), name, c.QueryParam("zone"), file)
	}))
	type shifting struct{ Sensor, Shift int64 }
	g.POST("/shift-sensor", tell(func(u library.User, ctx context.Context, in shifting) error {
		return u.ShiftSensor(ctx, in.Sensor, in.Shift)
	}))
}
