// Package assets embeds the built pages.
package assets

import (
	"embed"
	"io/fs"
)

//go:embed all:built
var built embed.FS

// Pages returns what `make build` made of frontend/ and wasm/.
func Pages() fs.FS {
	pages, _ := fs.Sub(built, "built/page") // fails only for an invalid name
	return pages
}
