package account

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"
)

// spent counts the tries that are allowed before the first refusal, up to a bound.
func spent(t *testing.T, try func(n int) error) int {
	t.Helper()
	for n := range 10 * AddressTries {
		if err := try(n); err != nil {
			require.ErrorIs(t, err, ErrTooManyTries)
			return n
		}
	}
	require.FailNow(t, "no try was refused")
	return 0
}

func TestOneAccountIsLimitedFromAnyAddress(t *testing.T) {
	limits := newTries()
	n := spent(t, func(n int) error { return limits.spend(fmt.Sprint("192.0.2.", n), "ada") })
	require.GreaterOrEqual(t, n, AccountTries)
	require.NoError(t, limits.spend("192.0.2.1", "bo"))
}

func TestAGuesserDoesNotKeepTheOwnerOut(t *testing.T) {
	limits := newTries()
	require.GreaterOrEqual(t, spent(t, func(int) error { return limits.spend("192.0.2.1", "ada") }), GuesserTries)
	for range 10 * AccountTries {
		_ = limits.spend("192.0.2.1", "ada")
	}
	require.NoError(t, limits.spend("192.0.2.2", "ada"))
}

func TestOneNetworkIsLimitedForAnyAccount(t *testing.T) {
	limits := newTries()
	n := spent(t, func(n int) error { return limits.spend(fmt.Sprint("2001:db8::", n), fmt.Sprint("name ", n)) })
	require.GreaterOrEqual(t, n, AddressTries)
	require.NoError(t, limits.spend("2001:db8:1::1", "ada"))
}
