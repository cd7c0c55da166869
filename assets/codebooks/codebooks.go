// Package codebooks embeds the built-in code books. It stands apart from
// package assets so that WebAssembly can have them without the pages.
package codebooks

import _ "embed" // for go:embed

// The code books, each a table that package codebook reads. It has a row for
// each description of an activity. After a change, run `make meanings`.
var (
	//go:embed everyday.csv
	Everyday string
	//go:embed adl.csv
	ADL string
	//go:embed lena.csv
	LENA string
	//go:embed fppa.csv
	FPPA string
	//go:embed ntcir12.csv
	NTCIR12 string
)

// Meanings holds SigLIP 2's vector of each name and description in the code
// books, so that they need no text tower. `make meanings` writes it.
//
//go:embed meanings.json
var Meanings []byte
