package lan

import (
	"cmp"
	"net"
	"net/netip"
	"slices"
	"strconv"
	"strings"
)

// Address is one at which devices may find the port.
type Address struct {
	// Host includes the port's number.
	Host string
	// Via says what kind of address it is, such as the name of its network interface.
	Via string
}

// Addresses returns those that the port has now, the likeliest to work first. It sends no packet.
func (p *Port) Addresses() []Address {
	bound := addressOf(p.Secure.Addr())
	var addresses []Address
	add := func(host, via string) {
		host = net.JoinHostPort(host, strconv.Itoa(int(bound.Port())))
		if !slices.ContainsFunc(addresses, func(a Address) bool { return a.Host == host }) {
			addresses = append(addresses, Address{host, via})
		}
	}
	for _, name := range p.preferred {
		add(name, "")
	}
	switch {
	case p.Authority == nil: // the user's certificate fits no other
	case !bound.Addr().IsUnspecified():
		add(bound.Addr().String(), "")
	default:
		links := rank(localLinks())
		for _, l := range links {
			add(l.address.String(), l.name)
		}
		if len(links) > 0 {
			add(multicastName(), "this computer’s name")
		}
	}
	return addresses
}

// link is an address of a network interface that is up.
type link struct {
	name    string
	address netip.Addr
}

// localLinks leaves out whatever the system will not tell of.
func localLinks() (links []link) {
	interfaces, _ := net.Interfaces()
	for _, i := range interfaces {
		addresses, _ := i.Addrs()
		for _, address := range addresses {
			if prefix, err := netip.ParsePrefix(address.String()); err == nil && i.Flags&net.FlagRunning != 0 {
				links = append(links, link{i.Name, prefix.Addr()})
			}
		}
	}
	return links
}

// rank keeps the IPv4 addresses that another device could reach. Wi-Fi comes
// first, then Ethernet, then such as containers' bridges and VPNs.
func rank(links []link) []link {
	links = slices.DeleteFunc(links, func(l link) bool { return !l.address.Is4() || !l.address.IsGlobalUnicast() })
	place := func(l link) int {
		kinds := []string{"wl", "en", "eth", ""}
		return slices.IndexFunc(kinds, func(kind string) bool { return strings.HasPrefix(l.name, kind) })
	}
	slices.SortStableFunc(links, func(a, b link) int { return cmp.Compare(place(a), place(b)) })
	return links
}
