// Package fault sorts the Library's errors by what a caller can do about them.
package fault

import (
	"errors"
	"fmt"
)

// Kind is a class of error, to be tested for with errors.Is. An error of no
// Kind is the program's or the machine's, and its text is not for users.
type Kind string

// The kinds.
const (
	// NotFound is also the answer for what exists but is another account's.
	NotFound Kind = "not found"
	// Forbidden is for what the account may see but not change.
	Forbidden Kind = "forbidden"
	Invalid   Kind = "invalid"
	// Unavailable is for a passing condition: an archive is unplugged, or a video is being rewritten.
	Unavailable Kind = "unavailable"
	Full        Kind = "the disk is full"
)

func (k Kind) Error() string { return string(k) }

// Errorf returns an error of this kind, whose text is for users.
func (k Kind) Errorf(format string, args ...any) error {
	return &kinded{k, fmt.Errorf(format, args...)}
}

// Of returns the kind of err, or "" if it has none.
func Of(err error) Kind {
	kind, _ := errors.AsType[Kind](err)
	return kind
}

type kinded struct {
	kind Kind
	error
}

func (e *kinded) Unwrap() []error { return []error{e.kind, e.error} }
