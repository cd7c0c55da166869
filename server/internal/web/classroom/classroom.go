// Package classroom is the server's part in teaching with other devices: the
// relay of rooms, the addresses for their QR codes, the page that explains a
// certificate warning, and the check before a lesson.
package classroom

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"net/http"
	"strings"

	"github.com/gorilla/websocket"
	"github.com/labstack/echo/v5"

	"egolens/server/internal/web"
	"egolens/server/internal/web/lan"
)

// Every request has passed the site's check of its origin, which knows about proxies.
var upgrader = websocket.Upgrader{CheckOrigin: func(*http.Request) bool { return true }}

// Classroom holds what the site and the doorstep share.
type Classroom struct {
	site   *web.Site
	port   *lan.Port
	checks checks
}

// Mount adds the classroom's routes to a site, and admits pupils to extraction.
// The port is nil without --lan.
func Mount(site *web.Site, port *lan.Port) *Classroom {
	cr := &Classroom{site: site, port: port}
	mountRooms(site)
	site.GET("/api/classroom", func(c *echo.Context) error { return c.JSON(http.StatusOK, cr.Network()) }, site.Admitted)
	site.POST("/api/checks", cr.checks.begin, site.Admitted)
	site.GET("/api/checks/:id", cr.checks.look, site.Admitted)
	site.GET("/api/reach", reach)
	cr.mountOpen(site)
	return cr
}

// mountOpen adds what is for anyone, over plain HTTP too.
func (cr *Classroom) mountOpen(site *web.Site) {
	site.POST("/api/checks/:id/:step", cr.checks.report)
	if cr.port == nil {
		return
	}
	for _, name := range cr.port.Names {
		site.AllowHost(name)
	}
	if cr.port.Authority != nil {
		// A phone offers to install a file of this type.
		site.GET("/egolens.crt", func(c *echo.Context) error {
			return c.Blob(http.StatusOK, "application/x-x509-ca-cert", cr.port.Authority)
		})
	}
}

// Doorstep returns the site for the port's plain HTTP. It has one page, at
// every address, which leads on to HTTPS; nothing private can pass through it.
func (cr *Classroom) Doorstep(pages fs.FS) *web.Site {
	doorstep := web.New(cr.site.Logger, nil)
	cr.mountOpen(doorstep)
	doorstep.MountPages(onePage{pages})
	return doorstep
}

type onePage struct{ pages fs.FS }

func (p onePage) Open(name string) (fs.File, error) {
	if _, compressed, isPage := strings.Cut(name, ".html"); isPage {
		name = "doorstep.html" + compressed
	}
	return p.pages.Open(name)
}

// Network is how other devices reach this server.
type Network struct {
	// LAN says that the server listens to the local network, though it may be on none now.
	LAN bool `json:"lan"`
	// Addresses are those to choose from for a QR code, the likeliest first.
	Addresses []Address `json:"addresses"`
	// Fingerprint is the SHA-256 of the authority that devices may install, or "".
	Fingerprint string `json:"fingerprint"`
}

// Address is the root of the pages. One that begins with http: is the doorstep's.
type Address struct {
	URL string `json:"url"`
	Via string `json:"via"`
}

// Network returns how things stand now: a laptop's address changes with its Wi-Fi.
func (cr *Classroom) Network() Network {
	network := Network{LAN: cr.port != nil, Addresses: []Address{}}
	if public := cr.site.Public(); public != nil {
		network.Addresses = append(network.Addresses, Address{URL: public.JoinPath("/").String()})
	}
	if cr.port == nil {
		return network
	}
	scheme := "https"
	if cr.port.Authority != nil {
		scheme, network.Fingerprint = "http", fmt.Sprintf("% X", sha256.Sum256(cr.port.Authority))
	}
	for _, address := range cr.port.Addresses() {
		network.Addresses = append(network.Addresses, Address{scheme + "://" + address.Host + "/", address.Via})
	}
	return network
}
