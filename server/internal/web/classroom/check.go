package classroom

import (
	"crypto/rand"
	"net/http"
	"slices"
	"sync"

	"github.com/labstack/echo/v5"
)

// maxChecks is how many of the latest checks are remembered.
const maxChecks = 32

// steps are where a device may stand. Until it reports one, it has not reached the server.
var steps = []string{"certificate", "socket", "camera", "ready"}

// checks let a teacher's screen follow a device through the check before a lesson.
type checks struct {
	mu     sync.Mutex
	latest []check
}

type check struct {
	ID   string `json:"id"`
	Step string `json:"step"`
}

func (cs *checks) begin(c *echo.Context) error {
	next := check{ID: rand.Text()[:6]}
	cs.mu.Lock()
	cs.latest = append(cs.latest[max(0, len(cs.latest)+1-maxChecks):], next)
	cs.mu.Unlock()
	return c.JSON(http.StatusOK, next)
}

func (cs *checks) look(c *echo.Context) error {
	return c.JSON(http.StatusOK, cs.update(c.Param("id"), ""))
}

func (cs *checks) report(c *echo.Context) error {
	// The step that is kept is this package's string, which holds on to no request.
	i := slices.Index(steps, c.Param("step"))
	if i < 0 {
		return echo.NewHTTPError(http.StatusNotFound, "the check has no such step; reload the page")
	}
	cs.update(c.Param("id"), steps[i])
	return c.NoContent(http.StatusNoContent)
}

// update sets a check's step unless that is "", and returns the check. One that is not known has no ID.
func (cs *checks) update(id, step string) check {
	cs.mu.Lock()
	defer cs.mu.Unlock()
	i := slices.IndexFunc(cs.latest, func(c check) bool { return c.ID == id })
	if i < 0 {
		return check{}
	}
	if step != "" {
		cs.latest[i].Step = step
	}
	return cs.latest[i]
}

// reach answers with nothing, so that a page can see whether a request or a websocket gets through.
func reach(c *echo.Context) error {
	if !c.IsWebSocket() {
		c.Response().Header().Set("Cross-Origin-Resource-Policy", "cross-origin") // the doorstep asks, from plain HTTP
		return c.NoContent(http.StatusNoContent)
	}
	if conn, err := upgrader.Upgrade(c.Response(), c.Request(), nil); err == nil { // else Upgrade has answered
		conn.Close()
	}
	return nil
}
