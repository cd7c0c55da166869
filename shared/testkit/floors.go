package testkit

import (
	"cmp"
	_ "embed" // for go:embed
	"math/big"
	"os"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/sys/cpu"
)

// floors is the table of floors, which the browser tests read too.
//
//go:embed floors.tsv
var floors string

// floorOf returns a measure's floor on this processor.
func floorOf(measure string) (floor float64, known bool) {
	_, rest, _ := strings.Cut(floors, "\n"+measure+"\t")
	cells, _, _ := strings.Cut(rest, "\n")
	cell, withoutVNNI, _ := strings.Cut(cells, "\t")
	if runtime.GOARCH == "amd64" && !cpu.X86.HasAVX512VNNI && !cpu.X86.HasAVXVNNI {
		cell = cmp.Or(withoutVNNI, cell)
	}
	share, known := new(big.Rat).SetString(cell)
	if known {
		floor, _ = share.Float64()
	}
	return floor, known
}

// Accuracy skips a test that belongs to `make accuracy`. The name of such a test starts with TestAccuracy.
func Accuracy(tb testing.TB) {
	tb.Helper()
	if os.Getenv("EGOLENS_ACCURACY") == "" {
		tb.Skip("measures accuracy on real footage; run make accuracy")
	}
}

// Floor logs a measure, and fails the test if that is below its floor.
func Floor(tb testing.TB, measure string, share float64) {
	tb.Helper()
	floor, known := floorOf(measure)
	tb.Logf("%s: %.1f%%, with a floor of %.1f%%", measure, 100*share, 100*floor)
	switch {
	case !known:
		tb.Errorf("%q has no floor; add one to shared/testkit/floors.tsv", measure)
	case !(share >= floor):
		tb.Errorf("%q has fallen below its floor", measure)
	}
}
