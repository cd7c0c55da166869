package libraryapi

import (
	"context"

	"github.com/labstack/echo/v5"

	"egolens/server/internal/library"
	"egolens/shared/diary"
)

// mountDays adds the calls that show, share, retime and delete footage.
func mountDays(g *echo.Group) {
	g.POST("/calendar", fetch(library.User.Calendar))
	g.POST("/timeline", ask(library.User.Timeline))
	g.POST("/events", ask(library.User.Events))
	g.POST("/compare", ask(library.User.Compare))
	g.POST("/delete-moment", tell(library.User.DeleteMoment))

	type share struct {
		Date   diary.Date
		Guest  string
		Access library.Access
	}
	g.POST("/share", tell(func(u library.User, ctx context.Context, in share) error {
		return u.Share(ctx, in.Date, in.Guest, in.Access)
	}))

	type retiming struct {
		Recording int64
		library.Clock
	}
	g.POST("/set-clock", tell(func(u library.User, ctx context.Context, in retiming) error {
		return u.SetClock(ctx, in.Recording, in.Clock)
	}))

	type deletion struct {
		diary.Span
		Recording int64
	}
	g.POST("/delete-span", tell(func(u library.User, ctx context.Context, in deletion) error {
		return u.DeleteSpan(ctx, in.Span, in.Recording)
	}))
}
