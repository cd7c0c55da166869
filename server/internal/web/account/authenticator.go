// Package account decides who a visitor to the Library is. It keeps the
// accounts' passwords, their sign-in links and their cookie sessions.
//
// Accounts guard HTTP, not the disk: whoever can run egolens on the data folder
// can issue a link into any of them. Over HTTP nobody can, so that footage is
// private from an administrator too.
package account

import (
	"sync"
	"time"

	"github.com/alexedwards/scs/v2"

	"egolens/server/internal/library"
	"egolens/server/internal/library/store"
)

// Authenticator signs people in to a Library's accounts. Its errors for users are of a
// fault.Kind, or are ErrTooManyTries.
type Authenticator struct {
	library  *library.Library
	db       *store.DB
	now      func() time.Time
	sessions *scs.SessionManager
	tries    tries
	// claiming keeps two people from using one link at once.
	claiming sync.Mutex
}

// New returns the authenticator of a Library. Links expire by the clock that now reads.
func New(lib *library.Library, now func() time.Time) *Authenticator {
	return &Authenticator{library: lib, db: lib.DB(), now: now, sessions: newSessions(lib.DB()), tries: newTries()}
}
