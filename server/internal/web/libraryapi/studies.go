package libraryapi

import (
	"context"

	"github.com/labstack/echo/v5"

	"egolens/server/internal/library"
)

// mountStudies adds the calls that run a study. All but the first two need the query's "in".
func (a api) mountStudies(g *echo.Group) {
	g.POST("/studies", fetch(library.User.Studies))
	g.POST("/add-study", ask(library.User.AddStudy))
	g.POST("/set-rules", tell(library.User.SetRules))
	g.POST("/members", fetch(library.User.Members))
	g.POST("/set-member", tell(library.User.SetMember))
	g.POST("/log", ask(library.User.StudyLog))
	g.POST("/delete-study", confirmed(a, func(u library.User, ctx context.Context) (any, error) { return nil, u.DeleteStudy(ctx) }))

	g.POST("/preview-wearers", ask(library.User.PreviewWearers))
	g.POST("/add-wearer", ask(library.User.AddWearer))
	g.POST("/rename-wearer", tell(library.User.RenameWearer))
	g.POST("/hand-over", func(c *echo.Context) error { return answer(c, nil, a.auth.HandOver(c, userOf(c))) })
	g.POST("/release", tell(library.User.Release))
	g.POST("/preview-withdrawal", fetch(library.User.PreviewWithdrawal))
	g.POST("/withdraw", confirmed(a, library.User.Withdraw))
	g.POST("/receipts", fetch(library.User.Receipts))

	g.POST("/deal", ask(library.User.Deal))
	g.POST("/take-back", tell(library.User.TakeBack))
	g.POST("/queue", fetch(library.User.Queue))
	g.POST("/finish", tell(library.User.Finish))
	g.POST("/reopen", tell(library.User.Reopen))
	g.POST("/progress", fetch(library.User.Progress))
	g.POST("/disputes", fetch(library.User.Disputes))
	g.POST("/reliability", ask(library.User.Reliability))
	g.POST("/study-results", ask(library.User.StudyResults))
}

// confirmed is fetch for a step that cannot be undone. The request's JSON is the account's password.
func confirmed[Out any](a api, do func(library.User, context.Context) (Out, error)) echo.HandlerFunc {
	return withJSON(MaxSignIn, func(c *echo.Context, password string) (none Out, _ error) {
		if err := a.auth.Confirm(c, accountOf(c), password); err != nil {
			return none, err
		}
		return do(userOf(c), c.Request().Context())
	})
}
