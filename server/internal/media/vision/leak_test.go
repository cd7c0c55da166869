//go:build matprofile

package vision

import (
	"fmt"
	"os"
	"testing"

	"gocv.io/x/gocv"
)

// With the tag matprofile, gocv records each open Mat, and none may be left.
func TestMain(m *testing.M) {
	code := m.Run()
	if open := gocv.MatProfile.Count(); open > 0 {
		fmt.Fprintln(os.Stderr, open, "Mats were not closed:")
		_ = gocv.MatProfile.WriteTo(os.Stderr, 1)
		code = 1
	}
	os.Exit(code)
}
