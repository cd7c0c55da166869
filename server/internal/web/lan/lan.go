// Package lan offers egolens to other devices on the local network, over HTTPS,
// without which their browsers give a page no camera.
package lan

import (
	"cmp"
	"crypto/tls"
	"fmt"
	"net"
	"net/netip"
	"os"
	"slices"
	"strings"
	"time"
)

// Options say which certificate a port shows, and what it is called.
type Options struct {
	// Certificate and Key are the user's own PEM files. Without them the port
	// signs its own, with an authority that it keeps in the file Authority.
	Certificate, Key, Authority string
	// Name is one more by which devices find this machine.
	Name string
}

// Port is one TCP port that speaks both HTTPS and plain HTTP. A browser puts
// its warning before any page of the first, so only the second can explain it.
type Port struct {
	Secure, Plain net.Listener
	// Names are those that the port answers to, besides its IP addresses.
	Names []string
	// Authority is the certificate that a device may install, as DER. It is nil with the user's own.
	Authority []byte

	// preferred are the names and addresses that the user or the user's certificate gave.
	preferred []string
}

// Open takes over a listener.
func Open(listener net.Listener, options Options) (*Port, error) {
	p := &Port{}
	if options.Name != "" {
		p.preferred = []string{strings.ToLower(options.Name)}
	}
	configure := p.signOwn
	if options.Certificate != "" {
		configure = p.useUsers
	}
	config, err := configure(options)
	if err != nil {
		return nil, err
	}
	p.Secure, p.Plain = split(listener, config)
	return p, nil
}

func (p *Port) useUsers(options Options) (*tls.Config, error) {
	pair, err := tls.LoadX509KeyPair(options.Certificate, options.Key)
	if err != nil {
		return nil, fmt.Errorf("%s and %s: %w; give a certificate chain and its key, both as PEM", options.Certificate, options.Key, err)
	}
	if end := pair.Leaf.NotAfter; time.Now().After(end) {
		return nil, fmt.Errorf("%s: the certificate ended on %s; renew it, or leave out --cert", options.Certificate, end.Format(time.DateOnly))
	}
	for _, name := range pair.Leaf.DNSNames {
		if !strings.HasPrefix(name, "*") {
			p.preferred = append(p.preferred, strings.ToLower(name))
		}
	}
	for _, ip := range pair.Leaf.IPAddresses {
		p.preferred = append(p.preferred, ip.String())
	}
	if len(p.preferred) == 0 {
		return nil, fmt.Errorf("%s: the certificate names no single host; say which this machine is with --lan-name", options.Certificate)
	}
	p.Names = p.preferred
	return &tls.Config{Certificates: []tls.Certificate{pair}}, nil
}

func (p *Port) signOwn(options Options) (*tls.Config, error) {
	signer, err := openAuthority(options.Authority, time.Now())
	if err != nil {
		return nil, err
	}
	p.Authority, p.Names = signer.certificate.Raw, append(slices.Clone(p.preferred), multicastName())
	return &tls.Config{GetCertificate: func(hello *tls.ClientHelloInfo) (*tls.Certificate, error) {
		if name := strings.ToLower(hello.ServerName); slices.Contains(p.Names, name) {
			return signer.issue(name)
		}
		// A client names no host when it dials an IP address.
		return signer.issue(addressOf(hello.Conn.LocalAddr()).Addr().String())
	}}, nil
}

// multicastName is this machine's where Bonjour or Avahi runs.
func multicastName() string {
	name, _ := os.Hostname() // without one, the name below only fails to resolve
	name, _, _ = strings.Cut(strings.ToLower(name), ".")
	return cmp.Or(name, "egolens") + ".local"
}

func addressOf(address net.Addr) netip.AddrPort {
	tcp := address.(*net.TCPAddr).AddrPort()
	return netip.AddrPortFrom(tcp.Addr().Unmap().WithZone(""), tcp.Port())
}
