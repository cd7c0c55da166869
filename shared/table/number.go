package table

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Number reads a number with any sign and exponent, and a decimal point or comma.
func (n Notation) Number(cell string) (float64, error) {
	text := strings.Replace(plain(cell), "−", "-", 1)
	if unsigned := strings.TrimPrefix(text, "-"); groupedPattern.MatchString(unsigned) {
		value, err := n.Seconds(unsigned)
		if err != nil {
			return 0, fmt.Errorf("%q may have a decimal mark or a thousands separator; write numbers with a decimal point alone", cell)
		}
		if unsigned != text {
			value = -value
		}
		return value, nil
	}
	value, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	if err != nil || math.IsNaN(value) || math.IsInf(value, 0) {
		return 0, fmt.Errorf("%q is not a number; write one such as -0.25, or leave the cell empty", cell)
	}
	return value, nil
}
