package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"egolens/server/internal/library"
)

type dataFlag struct {
	Data string `type:"path" default:"${data}" env:"EGOLENS_DATA" placeholder:"DIR" help:"The Library's folder (${default})."`
}

// defaultDataDir follows the XDG base directory specification.
func defaultDataDir() string {
	if base := os.Getenv("XDG_DATA_HOME"); filepath.IsAbs(base) {
		return filepath.Join(base, "egolens")
	}
	return "~/.local/share/egolens" // kong expands the tilde
}

// userFlags name one account's Library.
type userFlags struct {
	dataFlag
	User string `placeholder:"NAME" help:"The account, once there are several."`
}

// openLibrary opens a Library that must exist: a mistyped folder is no empty Library.
func openLibrary(ctx context.Context, data string) (*library.Library, error) {
	if !library.Exists(data) {
		return nil, fmt.Errorf("there is no Library in %s; check the folder, or make one with egolens import", data)
	}
	return library.Open(ctx, data)
}
