package main

import (
	"context"
	"errors"
	"io"
	"sync"
	"time"

	"egolens/server/internal/extract"
	"egolens/server/internal/library"
	"egolens/server/internal/web"
	"egolens/server/internal/web/account"
	"egolens/server/internal/web/libraryapi"
)

// mountLibrary adds the Library to a site and starts its background work. Until
// the owner has claimed an account it returns a sign-in link.
func (s *serveCmd) mountLibrary(ctx context.Context, site *web.Site, ex extract.Watched, base string) (link string, _ io.Closer, _ error) {
	lib, err := library.Open(ctx, s.Data)
	if err != nil {
		return "", nil, err
	}
	keys := account.New(lib, time.Now)
	token, err := keys.IssueToOwner(ctx)
	if err != nil {
		return "", nil, errors.Join(err, lib.Close())
	}
	if token != "" {
		link = token.URL(base)
	}
	libraryapi.Mount(site, lib, keys, ex)

	served := &servedLibrary{library: lib}
	ctx, served.stop = context.WithCancel(ctx)
	served.work.Go(func() { lib.Work(ctx, ex, site.Logger) })
	return link, served, nil
}

// servedLibrary is a Library with its background work.
type servedLibrary struct {
	library *library.Library
	stop    context.CancelFunc
	work    sync.WaitGroup
}

func (s *servedLibrary) Close() error {
	s.stop()
	s.work.Wait()
	return s.library.Close()
}
