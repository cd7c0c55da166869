package table

import (
	"errors"
	"io"
)

// readWorkbook refuses, because the library that reads workbooks would add
// megabytes to the page, even unused.
func readWorkbook(io.Reader) ([]Sheet, error) {
	return nil, errors.New(`a workbook cannot be read here; save its sheet as "CSV UTF-8"`)
}
