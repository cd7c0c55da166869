package main

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/url"
	"os"
	"runtime"
	"strconv"

	"github.com/pkg/browser"
	"golang.org/x/sync/errgroup"

	"egolens/assets"
	"egolens/server/internal/extract"
	"egolens/server/internal/web"
	"egolens/server/internal/web/classroom"
	"egolens/shared/recipes"
)

type serveCmd struct {
	Listen    string   `default:"127.0.0.1:8640" env:"EGOLENS_LISTEN" placeholder:"HOST:PORT" help:"The address to listen on (${default}). Browsers store projects by address, so keep it the same."`
	NoOpen    bool     `help:"Do not open a browser."`
	NoWords   bool     `env:"EGOLENS_NO_WORDS" help:"Do without SigLIP 2, even if its weights are here: nothing is recognised or found by words."`
	PublicURL *url.URL `env:"EGOLENS_PUBLIC_URL" placeholder:"URL" help:"The address at which a proxy offers egolens, such as https://example.org/egolens/."`
	dataFlag
	lanFlags
	extractorFlags
	logFlag
}

func (s *serveCmd) Validate() error {
	if u := s.PublicURL; u != nil && (u.Host == "" || u.Scheme != "https" && u.Scheme != "http") {
		return fmt.Errorf("--public-url %s is not a whole address; write it as https://HOST/PATH/", u)
	}
	return s.check()
}

func (s *serveCmd) Run(ctx context.Context, c console) error {
	log := s.logger(c.log)
	listener, err := web.Listen(s.Listen, "choose another address with --listen")
	if err != nil {
		return err
	}
	defer listener.Close()
	port, err := s.openLAN(listener)
	if err != nil {
		return err
	}
	if port != nil {
		defer port.Secure.Close()
	}
	shared, err := s.openLogged(ctx, c, log)
	if err != nil {
		return err
	}
	defer shared.Close()
	if shared.Towers = extract.OnRequest; s.NoWords {
		shared.Towers = extract.Never
	}

	site := web.New(log, s.PublicURL)
	site.MountPages(assets.Pages())
	site.MountExtractor(shared, site.Admitted)
	site.MountWeights(shared)
	site.MountStudio(shared)

	address := s.address(listener)
	link, library, err := s.mountLibrary(ctx, site, shared, address)
	if err != nil {
		return err
	}
	defer library.Close()
	// After the Library, so that an account's extraction does not end with a room that its browser has joined.
	class := classroom.Mount(site, port)

	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return site.Serve(ctx, listener) })
	group.Go(func() error { preload(ctx, shared, log); return nil })
	s.announce(address, link, c)
	if port != nil {
		group.Go(func() error { return serveLAN(ctx, port, site, class, c) })
	}
	return group.Wait()
}

// address is where this machine's user finds the pages.
func (s *serveCmd) address(listener net.Listener) string {
	if s.PublicURL != nil {
		return s.PublicURL.JoinPath("/").String()
	}
	bound := listener.Addr().(*net.TCPAddr).AddrPort()
	host := bound.Addr().Unmap()
	if host.IsUnspecified() {
		return fmt.Sprintf("http://127.0.0.1:%d/", bound.Port())
	}
	return "http://" + net.JoinHostPort(host.String(), strconv.Itoa(int(bound.Port()))) + "/"
}

// announce prints the address, and the sign-in link if there is one, and opens the Studio.
func (s *serveCmd) announce(address, link string, c console) {
	fmt.Fprintln(c.out, address)
	if link != "" {
		fmt.Fprintf(c.out, "To use the Library, sign in once with this link: %s\n", link)
		address = link + "&then=studio" // signs in on the way, and holds up nobody who wants only the Studio
	}
	fmt.Fprintln(c.log, "egolens is running. Ctrl-C stops it.")
	// Without a desktop, xdg-open would start a text browser in this terminal.
	desktop := runtime.GOOS != "linux" || os.Getenv("DISPLAY") != "" || os.Getenv("WAYLAND_DISPLAY") != ""
	if desktop && !s.NoOpen {
		browser.Stdout, browser.Stderr = io.Discard, io.Discard
		go browser.OpenURL(address) //nolint:errcheck // it is printed for when no browser opens
	}
}

// preload readies the Studio's first network while the page opens. After a
// failure the server goes on, and each request tries again.
func preload(ctx context.Context, shared *extract.Shared, log *slog.Logger) {
	if err := shared.Load(ctx, recipes.DefaultVideo().Spec); err != nil && ctx.Err() == nil {
		log.Error("cannot load the network", "error", err)
	}
}
