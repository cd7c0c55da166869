package lan

import (
	"crypto"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"errors"
	"fmt"
	"io/fs"
	"math/big"
	"net"
	"os"
	"path/filepath"
	"slices"
	"time"

	"egolens/server/internal/atomicfile"
)

const (
	// validity is within the 825 days that Apple allows a server's certificate.
	validity = 800 * 24 * time.Hour
	// renewal is how long before its end an authority is replaced.
	renewal = 30 * 24 * time.Hour
)

// privateNetworks and names under .local are all that an authority may vouch
// for, so a device that installs it trusts it with no site on the internet.
var privateNetworks = []string{
	"10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "100.64.0.0/10", "169.254.0.0/16", "127.0.0.0/8", "::1/128", "fc00::/7",
}

// authority signs a certificate for whichever address this machine has. A
// device that has installed the authority goes on trusting it at a new one.
type authority struct {
	certificate *x509.Certificate
	key         crypto.Signer
	serverKey   *ecdsa.PrivateKey // of the certificates that it issues
}

// openAuthority reads the authority in a file, first making one if there is none or it is near its end.
func openAuthority(path string, now time.Time) (authority, error) {
	pair, err := tls.LoadX509KeyPair(path, path)
	if errors.Is(err, fs.ErrNotExist) || err == nil && now.Add(renewal).After(pair.Leaf.NotAfter) {
		if err := writeAuthority(path, now); err != nil {
			return authority{}, fmt.Errorf("cannot keep a certificate: %w; make the folder writable, or name your own with --cert and --key", err)
		}
		pair, err = tls.LoadX509KeyPair(path, path)
	}
	var serverKey *ecdsa.PrivateKey
	if err == nil {
		serverKey, err = derive(pair.PrivateKey)
	}
	if err != nil {
		return authority{}, fmt.Errorf("%s: %w; delete the file to have a new certificate made", path, err)
	}
	return authority{pair.Leaf, pair.PrivateKey.(crypto.Signer), serverKey}, nil
}

// derive returns a second key that need not be stored.
func derive(key crypto.PrivateKey) (*ecdsa.PrivateKey, error) {
	secret, err := x509.MarshalPKCS8PrivateKey(key)
	if err != nil {
		return nil, err
	}
	sum := sha256.Sum256(secret)
	return ecdsa.ParseRawPrivateKey(elliptic.P256(), sum[:])
}

func writeAuthority(path string, now time.Time) error {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return err
	}
	start := now.Add(-24 * time.Hour) // a device's clock may be behind
	template := &x509.Certificate{
		// The name differs between machines, as a device may trust several.
		Subject:   pkix.Name{CommonName: "egolens classroom " + rand.Text()[:4]},
		NotBefore: start, NotAfter: start.Add(validity),
		IsCA: true, BasicConstraintsValid: true, MaxPathLenZero: true,
		KeyUsage:            x509.KeyUsageCertSign,
		ExtKeyUsage:         []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth},
		PermittedDNSDomains: []string{"local"}, PermittedDNSDomainsCritical: true,
	}
	for _, text := range privateNetworks {
		_, network, _ := net.ParseCIDR(text) // they are well formed
		template.PermittedIPRanges = append(template.PermittedIPRanges, network)
	}
	certificate, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	if err != nil {
		return err
	}
	secret, err := x509.MarshalPKCS8PrivateKey(key)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return atomicfile.Write(path, 0o600, func(file *os.File) error {
		_, err := file.Write(slices.Concat(
			pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate}),
			pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: secret}),
		))
		return err
	})
}

// issue returns the certificate for a name or an IP address. It is the same,
// byte for byte, each time: that is how a browser remembers a warning that its
// user has passed. The authority is left out of the chain, since a browser that
// saw an address outside its limits would offer no way past the warning.
func (a authority) issue(host string) (*tls.Certificate, error) {
	serial := sha256.Sum256(slices.Concat(a.certificate.Raw, []byte(host)))
	template := &x509.Certificate{
		SerialNumber: new(big.Int).SetBytes(serial[:16]),
		Subject:      pkix.Name{CommonName: "egolens on this network"},
		NotBefore:    a.certificate.NotBefore, NotAfter: a.certificate.NotAfter,
		BasicConstraintsValid: true,
		KeyUsage:              x509.KeyUsageDigitalSignature,
		ExtKeyUsage:           []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth},
	}
	if ip := net.ParseIP(host); ip != nil {
		template.IPAddresses = []net.IP{ip}
	} else {
		template.DNSNames = []string{host}
	}
	// Without a source of randomness, ECDSA signs as RFC 6979 lays down.
	certificate, err := x509.CreateCertificate(nil, template, a.certificate, a.serverKey.Public(), a.key)
	return &tls.Certificate{Certificate: [][]byte{certificate}, PrivateKey: a.serverKey}, err
}
