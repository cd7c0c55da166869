package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"path/filepath"
	"strings"

	"golang.org/x/sync/errgroup"

	"egolens/assets"
	"egolens/server/internal/web"
	"egolens/server/internal/web/classroom"
	"egolens/server/internal/web/lan"
)

// lanFlags say how other devices reach the server.
type lanFlags struct {
	LAN       bool   `name:"lan" group:"Classroom" env:"EGOLENS_LAN" help:"Let phones and other computers on this network connect, over HTTPS on the next port."`
	LANListen string `name:"lan-listen" group:"Classroom" placeholder:"HOST:PORT" help:"With --lan, listen here and not on the next port of every address."`
	LANName   string `name:"lan-name" group:"Classroom" placeholder:"HOST" help:"With --lan, a name or address by which devices find this machine, to offer first."`
	Cert      string `group:"Classroom" type:"path" and:"certificate" placeholder:"FILE" help:"With --lan, your own certificate chain as PEM. Without it egolens makes one and keeps it."`
	Key       string `group:"Classroom" type:"path" and:"certificate" placeholder:"FILE" help:"The key of --cert, as PEM."`
}

func (f lanFlags) check() error {
	switch {
	case !f.LAN && f != (lanFlags{}):
		return errors.New("--lan-listen, --lan-name, --cert and --key are settings of --lan; add that flag")
	case strings.ContainsAny(f.LANName, "/: ") && net.ParseIP(f.LANName) == nil:
		return fmt.Errorf("--lan-name %s is more than a host; leave out the scheme, port and path", f.LANName)
	}
	return nil
}

// openLAN opens the port after the local one. It returns nil without --lan.
func (s *serveCmd) openLAN(local net.Listener) (*lan.Port, error) {
	if !s.LAN {
		return nil, nil
	}
	next := fmt.Sprintf(":%d", local.Addr().(*net.TCPAddr).Port+1)
	listener, err := web.Listen(cmp.Or(s.LANListen, next), "choose another address with --lan-listen")
	if err != nil {
		return nil, err
	}
	port, err := lan.Open(listener, lan.Options{
		Certificate: s.Cert, Key: s.Key, Authority: filepath.Join(s.Data, "lan-authority.pem"), Name: s.LANName,
	})
	if err != nil {
		listener.Close()
	}
	return port, err
}

// serveLAN answers other devices until ctx ends, and says where they find it.
func serveLAN(ctx context.Context, port *lan.Port, site *web.Site, class *classroom.Classroom, c console) error {
	if addresses := port.Addresses(); len(addresses) == 0 {
		fmt.Fprintln(c.log, "This machine is on no network yet. Other devices can connect once it joins one.")
	} else {
		fmt.Fprintf(c.out, "On this network: https://%s/\n", addresses[0].Host)
	}
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return site.Serve(ctx, port.Secure) })
	group.Go(func() error { return class.Doorstep(assets.Pages()).Serve(ctx, port.Plain) })
	return group.Wait()
}
