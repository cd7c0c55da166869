// Package codebook holds lists of activities to label with: those of published
// datasets, and the user's own.
package codebook

import (
	"fmt"
	"slices"
	"strings"

	"egolens/assets/codebooks"
)

// Book is a list of activities.
type Book struct {
	// Name finds a built-in book. It is empty in an imported one.
	Name  string `json:"name"`
	Title string `json:"title"`
	// Codes are the activities to label with, each under a name of its own.
	Codes []Code `json:"codes"`
}

// Code is an activity and its place in the hierarchy.
type Code struct {
	Name string `json:"name"`
	// Parents are the categories above it, the widest first. It is never nil.
	Parents []string `json:"parents"`
	// Descriptions say in words what the activity looks like, each in another way.
	Descriptions []string `json:"descriptions,omitempty"`
}

// Levels returns the code's parents, then its name.
func (c Code) Levels() []string { return append(slices.Clone(c.Parents), c.Name) }

// Everyday returns the code book of everyday life: forty activities in two levels.
func Everyday() Book { return builtin("everyday", "Everyday life", codebooks.Everyday) }

// Builtin returns the everyday code book, and those of the ADL, LENA, FPPA and NTCIR-12 datasets.
func Builtin() []Book {
	return []Book{
		Everyday(),
		builtin("adl", "ADL: activities at home", codebooks.ADL),
		builtin("lena", "LENA: everyday life in two levels", codebooks.LENA),
		builtin("fppa", "FPPA: five personal activities", codebooks.FPPA),
		builtin("ntcir12", "NTCIR-12: a lifelogger's day", codebooks.NTCIR12),
	}
}

func builtin(name, title, text string) Book {
	entries, err := tableEntries(text)
	if err != nil {
		panic(err) // the tests read every one
	}
	return Book{name, title, leaves(entries)}
}

// Find returns the built-in book of that name.
func Find(name string) (Book, error) {
	for _, book := range Builtin() {
		if strings.EqualFold(book.Name, name) {
			return book, nil
		}
	}
	return Book{}, fmt.Errorf("unknown code book %q; use everyday, adl, lena, fppa or ntcir12", name)
}

// Code returns the activity of that name, in any letter case.
func (b Book) Code(name string) (Code, bool) {
	for _, code := range b.Codes {
		if strings.EqualFold(code.Name, name) {
			return code, true
		}
	}
	return Code{}, false
}

// AtLevel returns the book's categories at a depth, 1 being the widest, in place of
// its activities. A category is described by all that lies beneath it. An activity
// that lies no deeper stays as it is, and so does every one at the depth 0.
func (b Book) AtLevel(depth int) Book {
	codes := b.Codes
	b.Codes = nil
	for _, code := range codes {
		if depth > 0 && depth <= len(code.Parents) {
			code = Code{code.Parents[depth-1], code.Parents[: depth-1 : depth-1], append([]string{code.Name}, code.Descriptions...)}
		}
		if i := slices.IndexFunc(b.Codes, func(c Code) bool { return c.Name == code.Name }); i >= 0 {
			b.Codes[i].Descriptions = slices.Concat(b.Codes[i].Descriptions, code.Descriptions)
		} else {
			b.Codes = append(b.Codes, code)
		}
	}
	return b
}
