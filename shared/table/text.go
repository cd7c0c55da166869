package table

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode"

	"golang.org/x/text/encoding"
	utf "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxBytes is the size of the largest table or label file.
const MaxBytes = 128 << 20

var (
	errNotText = errors.New(`it is not UTF-8 text; save it as "CSV UTF-8" or as plain text in UTF-8`)
	tidy       = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\ufeff", "", "```csv", "", "```text", "", "```", "")
)

// Text reads UTF-8, or UTF-16 after a byte-order mark. Each line of the result
// ends in a line feed alone, and the fences of a copied Markdown block are gone.
func Text(r io.Reader) (string, error) {
	limited := &io.LimitedReader{R: r, N: MaxBytes + 1}
	var text strings.Builder
	_, err := io.Copy(&text, transform.NewReader(limited, transform.Chain(utf.BOMOverride(transform.Nop), encoding.UTF8Validator)))
	switch {
	case limited.N == 0:
		return "", fmt.Errorf("it is larger than %d MB; split it", MaxBytes>>20)
	case errors.Is(err, encoding.ErrInvalidUTF8), strings.ContainsRune(text.String(), 0):
		return "", errNotText
	}
	return tidy.Replace(text.String()), err
}

// Clean returns a name as people read it: without invisible marks, and with
// one plain space between words and none around them.
func Clean(name string) string {
	return strings.Join(strings.Fields(strings.Map(func(r rune) rune {
		if strings.ContainsRune("\u00ad\u200b\u200e\u200f", r) || unicode.IsControl(r) && !unicode.IsSpace(r) {
			return -1
		}
		return r
	}, name)), " ")
}
