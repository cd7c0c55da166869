package main

import (
	"encoding/json"
	"fmt"
	"io"
	"os"

	"golang.org/x/term"
)

// console is where a command writes: results to out, progress to log.
type console struct {
	out, log io.Writer
}

// warn tells of something that does not stop the command.
func (c console) warn(text string) {
	if isTerminal(c.log) {
		fmt.Fprint(c.log, "\r\x1b[K") // over any progress bar
	}
	fmt.Fprintln(c.log, "warning:", text)
}

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

func printJSON(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

func counted(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprintf("%d %s", n, many)
}
