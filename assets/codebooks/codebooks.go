// Package codebooks embeds the built-in code books. It stands apart from
// package assets so that WebAssembly can have them without the pages.
package codebooks

import _ "embed" // for go:embed

// The code books, each an outline that package codebook reads.
var (
	//go:embed adl.txt
	ADL string
	//go:embed lena.txt
	LENA string
	//go:embed fppa.txt
	FPPA string
	//go:embed ntcir12.txt
	NTCIR12 string
)
