// Package outcome words what a command did. The page shows these words and makes
// up none of its own, so a message reports what happened and not what was asked for.
package outcome

import (
	"context"
	"errors"
	"fmt"
	"strings"
)

// Report is the result of a command that changes something. The zero value says nothing.
type Report struct {
	// Text is such as "Deleted the take".
	Text string `json:"text"`
	// Step is the step of the undo history that reverses what Text says, or "".
	Step string `json:"step"`
	// Skipped has a message for each thing that was left out.
	Skipped []string `json:"skipped,omitempty"`
}

// Say returns a report that cannot be undone.
func Say(format string, args ...any) Report { return Report{Text: fmt.Sprintf(format, args...)} }

// Cancelled is the error of work that the user has cancelled. It is no fault.
type Cancelled struct{ Text string }

func (c *Cancelled) Error() string { return c.Text }

// Stopped returns the error for work whose context has ended. It says what the work
// was doing, such as "reading walk.mp4", and adds a sentence on what it leaves, if any.
// A context that ends with no cause of its own was cancelled by the user.
func Stopped(ctx context.Context, doing, left string) error {
	if cause := context.Cause(ctx); !errors.Is(cause, context.Canceled) {
		return errors.New(strings.TrimSpace(fmt.Sprintf("Stopped %s, because %v. %s", doing, cause, left)))
	}
	return &Cancelled{strings.TrimSpace(fmt.Sprintf("Stopped %s. %s", doing, left))}
}

// Count returns such as "1 take" and "2 takes".
func Count(n int, noun string) string {
	switch stem, y := strings.CutSuffix(noun, "y"); {
	case n == 1:
	case y:
		noun = stem + "ies"
	default:
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

// List returns such as "a, b and c". It counts all but the first few of many.
func List(names []string) string {
	const most = 4
	switch n := len(names); {
	case n < 2:
		return strings.Join(names, "")
	case n > most:
		return fmt.Sprintf("%s and %d others", strings.Join(names[:most-1], ", "), n-most+1)
	default:
		return strings.Join(names[:n-1], ", ") + " and " + names[n-1]
	}
}

// Problem returns an error's text, or "" for nil.
func Problem(err error) string {
	if err == nil {
		return ""
	}
	return err.Error()
}
