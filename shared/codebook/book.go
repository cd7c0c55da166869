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
}

// Levels returns the code's parents, then its name.
func (c Code) Levels() []string { return append(slices.Clone(c.Parents), c.Name) }

// Builtin returns the code books of the ADL, LENA, FPPA and NTCIR-12 datasets.
func Builtin() []Book {
	book := func(name, title, outline string) Book {
		return Book{name, title, leaves(outlinePaths(outline))}
	}
	return []Book{
		book("adl", "ADL: activities at home", codebooks.ADL),
		book("lena", "LENA: everyday life in two levels", codebooks.LENA),
		book("fppa", "FPPA: five personal activities", codebooks.FPPA),
		book("ntcir12", "NTCIR-12: a lifelogger's day", codebooks.NTCIR12),
	}
}

// Find returns the built-in book of that name.
func Find(name string) (Book, error) {
	for _, book := range Builtin() {
		if strings.EqualFold(book.Name, name) {
			return book, nil
		}
	}
	return Book{}, fmt.Errorf("unknown code book %q; use adl, lena, fppa or ntcir12", name)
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
