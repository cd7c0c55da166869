package account

import (
	"errors"
	"net/netip"
	"time"

	"github.com/labstack/echo/v5/middleware"
)

// Limits on trying passwords: so many at once, and then one for each pause.
const (
	// A guesser is one address at one account. It gets a sixth of the account's
	// tries, so that it cannot keep the account's owner out.
	GuesserTries = 10
	GuesserPause = 3 * time.Minute

	AccountTries = 60
	AccountPause = 30 * time.Second

	// A whole class may share an address.
	AddressTries = 60
	AddressPause = 2 * time.Second
)

// ErrTooManyTries is the answer past those limits, to the right password too.
var ErrTooManyTries = errors.New("too many passwords were tried; wait three minutes, then try again")

type tries struct {
	byAddress, byGuesser, byAccount *middleware.RateLimiterMemoryStore
}

func newTries() tries {
	limit := func(burst int, pause time.Duration) *middleware.RateLimiterMemoryStore {
		return middleware.NewRateLimiterMemoryStoreWithConfig(middleware.RateLimiterMemoryStoreConfig{
			Rate: 1 / pause.Seconds(), Burst: burst, ExpiresIn: time.Duration(burst) * pause,
		})
	}
	return tries{limit(AddressTries, AddressPause), limit(GuesserTries, GuesserPause), limit(AccountTries, AccountPause)}
}

// spend counts one try at the named account. The address is asked first, which
// bounds how many names a flood can make the limiter remember.
func (t tries) spend(address, name string) error {
	// One IPv6 subscriber has a whole /64 to choose from.
	if ip, err := netip.ParseAddr(address); err == nil && ip.Unmap().Is6() {
		address = netip.PrefixFrom(ip, 64).Masked().String()
	}
	allows := func(limit *middleware.RateLimiterMemoryStore, key string) bool {
		allowed, _ := limit.Allow(key) // this store never fails
		return allowed
	}
	if !allows(t.byAddress, address) || !allows(t.byGuesser, address+" "+name) || !allows(t.byAccount, name) {
		return ErrTooManyTries
	}
	return nil
}
