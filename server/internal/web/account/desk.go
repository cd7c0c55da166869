package account

import (
	"context"
	"errors"
	"time"

	"github.com/labstack/echo/v5"

	"egolens/server/internal/library"
	"egolens/server/internal/library/store"
)

// DeskLifetime is how long a wearer may stay at a lead's desk.
const DeskLifetime = 3 * time.Hour

// HandOver signs a lead out, and gives their browser to the wearer that they work within.
func (a *Authenticator) HandOver(c *echo.Context, lead library.User) error {
	wearer, err := lead.HandOver(c.Request().Context())
	if err != nil {
		return err
	}
	return a.replaceSession(c, map[string]any{deskKey: wearer, deskEndKey: a.now().Add(DeskLifetime).UnixMilli()})
}

// atDesk returns the visitor of a session that HandOver began, who is a stranger once it has run out or the wearer has gone.
func (a *Authenticator) atDesk(ctx context.Context, wearer int64) (Visitor, error) {
	_, err := store.Read(ctx, a.db, func(tx store.Tx) (store.Owner, error) { return store.FindOwner(tx, wearer) })
	if errors.Is(err, store.ErrNoRow) || a.now().UnixMilli() > a.sessions.GetInt64(ctx, deskEndKey) {
		return Visitor{}, nil
	}
	return Visitor{Desk: wearer}, err
}
