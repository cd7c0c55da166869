package main

import (
	"context"
	"io"

	"egolens/server/internal/extract"
	"egolens/server/internal/web"
)

func (s *serveCmd) mountLibrary(context.Context, *web.Site, extract.Extractor, string, console) (link string, _ io.Closer, _ error) {
	return "", io.NopCloser(nil), nil
}
