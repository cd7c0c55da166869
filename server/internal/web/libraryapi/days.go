package libraryapi

import (
	"context"

	"github.com/labstack/echo/v5"

	"egolens/server/internal/library"
	"egolens/server/internal/library/fault"
	"egolens/shared/diary"
)

// mountDays adds the calls that show, share, retime and delete footage.
func mountDays(g *echo.Group) {
	g.POST("/calendar", fetch(library.User.Calendar))
	g.POST("/timeline", ask(library.User.Timeline))
	g.POST("/events", ask(library.User.Events))
	g.POST("/compare", ask(library.User.Compare))
	g.POST("/deletion", ask(library.User.PreviewDeletion))
	g.POST("/delete-moment", tell(library.User.DeleteMoment))

	type share struct {
		Date     diary.Date
		Guest    string
		Access   library.Access
		Obscured bool
	}
	g.POST("/share", tell(func(u library.User, ctx context.Context, in share) error {
		return u.ShareAs(ctx, in.Date, in.Guest, in.Access, in.Obscured)
	}))

	type retiming struct {
		Recording int64
		Zone      string
		// Correction is nil where a page could not work it out: JSON has no NaN.
		Correction *int64
	}
	g.POST("/set-clock", ask(func(u library.User, ctx context.Context, in retiming) (library.Recording, error) {
		if in.Correction == nil {
			return library.Recording{}, fault.Invalid.Errorf("the clock was not set, because that time cannot be read; check the date and the time")
		}
		if err := u.SetClock(ctx, in.Recording, library.Clock{Zone: in.Zone, Correction: *in.Correction}); err != nil {
			return library.Recording{}, err
		}
		return u.Recording(ctx, in.Recording)
	}))

	type deletion struct {
		diary.Span
		Recording int64
	}
	g.POST("/delete-span", tell(func(u library.User, ctx context.Context, in deletion) error {
		return u.DeleteSpan(ctx, in.Span, in.Recording)
	}))
}
