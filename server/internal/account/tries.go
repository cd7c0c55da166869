package account

import (
	"errors"
	"net/netip"
	"time"

	"github.com/labstack/echo/v5/middleware"
)

// Limits on trying passwords: so many at once, and then one for each pause.
// An address gets more than an account, since a whole class may share it.
const (
	AccountTries = 10
	AccountPause = 30 * time.Second
	AddressTries = 60
	AddressPause = 2 * time.Second
)

// ErrTooManyTries is the answer past those limits, to the right password too.
var ErrTooManyTries = errors.New("too many passwords were tried; wait a minute, then try again")

type tries struct {
	byAccount, byAddress *middleware.RateLimiterMemoryStore
}

func newTries() tries {
	limit := func(burst int, pause time.Duration) *middleware.RateLimiterMemoryStore {
		return middleware.NewRateLimiterMemoryStoreWithConfig(middleware.RateLimiterMemoryStoreConfig{
			Rate: 1 / pause.Seconds(), Burst: burst, ExpiresIn: time.Duration(burst) * pause,
		})
	}
	return tries{limit(AccountTries, AccountPause), limit(AddressTries, AddressPause)}
}

// spend counts one try at the named account. The address is asked first, which
// bounds how many names a flood can make the limiter remember.
func (t tries) spend(address, name string) error {
	// One IPv6 subscriber has a whole /64 to choose from.
	if ip, err := netip.ParseAddr(address); err == nil && ip.Unmap().Is6() {
		address = netip.PrefixFrom(ip, 64).Masked().String()
	}
	if allowed, _ := t.byAddress.Allow(address); !allowed {
		return ErrTooManyTries
	}
	if allowed, _ := t.byAccount.Allow(name); !allowed {
		return ErrTooManyTries
	}
	return nil
}
