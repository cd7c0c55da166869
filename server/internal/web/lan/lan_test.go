package lan

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"io"
	"net"
	"net/netip"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func open(t *testing.T, options Options) (*Port, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	t.Cleanup(func() { listener.Close() })
	port, err := Open(listener, options)
	if err != nil {
		return nil, err
	}
	t.Cleanup(func() { port.Secure.Close() })
	go greet(port.Secure, "secure")
	go greet(port.Plain, "plain")
	return port, nil
}

// greet answers each connection's first five bytes with a word and those bytes.
func greet(listener net.Listener, word string) {
	for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
		heard, _ := io.ReadAll(io.LimitReader(conn, 5))
		_, _ = conn.Write(append([]byte(word+" "), heard...))
		conn.Close()
	}
}

func say(t *testing.T, conn net.Conn) string {
	defer conn.Close()
	_, err := conn.Write([]byte("hello"))
	require.NoError(t, err)
	reply, err := io.ReadAll(conn)
	require.NoError(t, err)
	return string(reply)
}

func roots(t *testing.T, der []byte) *x509.CertPool {
	root, err := x509.ParseCertificate(der)
	require.NoError(t, err)
	pool := x509.NewCertPool()
	pool.AddCert(root)
	return pool
}

func leaf(t *testing.T, a authority, host string) *x509.Certificate {
	issued, err := a.issue(host)
	require.NoError(t, err)
	certificate, err := x509.ParseCertificate(issued.Certificate[0])
	require.NoError(t, err)
	return certificate
}

func TestOnePortSpeaksBoth(t *testing.T) {
	port, err := open(t, Options{Authority: filepath.Join(t.TempDir(), "new", "authority.pem"), Name: "Teacher.local"})
	require.NoError(t, err)
	address := port.Secure.Addr().String()
	// A client that says nothing holds up no other.
	silent, err := net.Dial("tcp", address)
	require.NoError(t, err)
	defer silent.Close()

	plain, err := net.Dial("tcp", address)
	require.NoError(t, err)
	require.Equal(t, "plain hello", say(t, plain))
	for _, name := range []string{"127.0.0.1", "teacher.local"} {
		secure, err := tls.Dial("tcp", address, &tls.Config{RootCAs: roots(t, port.Authority), ServerName: name})
		require.NoError(t, err, name)
		require.Equal(t, "secure hello", say(t, secure))
	}
	_, number, _ := net.SplitHostPort(address)
	require.Equal(t, []Address{{Host: "teacher.local:" + number}, {Host: address}}, port.Addresses())
}

func TestCertificatesOutliveARestartAndAChangeOfAddress(t *testing.T) {
	path, now := filepath.Join(t.TempDir(), "authority.pem"), time.Now()
	monday, err := openAuthority(path, now)
	require.NoError(t, err)
	tuesday, err := openAuthority(path, now.Add(24*time.Hour))
	require.NoError(t, err)
	require.Equal(t, leaf(t, monday, "192.168.1.20").Raw, leaf(t, tuesday, "192.168.1.20").Raw)

	installed := roots(t, monday.certificate.Raw)
	for host, trusted := range map[string]bool{
		"192.168.1.20": true, "10.7.0.3": true, "laptop.local": true, "bank.example": false, "203.0.113.5": false,
	} {
		_, err := leaf(t, tuesday, host).Verify(x509.VerifyOptions{Roots: installed, DNSName: host})
		require.Equal(t, trusted, err == nil, "%s: %v", host, err)
	}

	info, err := os.Stat(path)
	require.NoError(t, err)
	require.Equal(t, os.FileMode(0o600), info.Mode().Perm())
	later, err := openAuthority(path, now.Add(790*24*time.Hour))
	require.NoError(t, err)
	require.True(t, later.certificate.NotAfter.After(monday.certificate.NotAfter))
}

// The rules are Apple's "Requirements for trusted certificates in iOS 13", which include Chrome's.
func TestACertificateMeetsApplesRules(t *testing.T) {
	signer, err := openAuthority(filepath.Join(t.TempDir(), "authority.pem"), time.Now())
	require.NoError(t, err)
	certificate := leaf(t, signer, "192.168.1.20")
	require.Equal(t, x509.ECDSAWithSHA256, certificate.SignatureAlgorithm)
	require.Equal(t, "192.168.1.20", certificate.IPAddresses[0].String())
	require.Equal(t, []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth}, certificate.ExtKeyUsage)
	require.LessOrEqual(t, certificate.NotAfter.Sub(certificate.NotBefore), 825*24*time.Hour)
	require.False(t, certificate.IsCA)
	// Firefox refuses two certificates of one issuer with the same serial number.
	require.NotEqual(t, certificate.SerialNumber, leaf(t, signer, "192.168.1.21").SerialNumber)
}

// usersFiles writes a certificate for a host, made at some time, and its key.
func usersFiles(t *testing.T, host string, made time.Time) (Options, authority) {
	folder := t.TempDir()
	signer, err := openAuthority(filepath.Join(folder, "authority.pem"), made)
	require.NoError(t, err)
	key, err := x509.MarshalPKCS8PrivateKey(signer.serverKey)
	require.NoError(t, err)
	options := Options{Certificate: filepath.Join(folder, "cert.pem"), Key: filepath.Join(folder, "key.pem")}
	require.NoError(t, os.WriteFile(options.Certificate, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: leaf(t, signer, host).Raw}), 0o600))
	require.NoError(t, os.WriteFile(options.Key, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key}), 0o600))
	return options, signer
}

func TestTheUsersOwnCertificate(t *testing.T) {
	options, signer := usersFiles(t, "room12.local", time.Now())
	port, err := open(t, options)
	require.NoError(t, err)
	require.Nil(t, port.Authority)
	require.Equal(t, []string{"room12.local"}, port.Names)
	require.Len(t, port.Addresses(), 1)
	conn, err := tls.Dial("tcp", port.Secure.Addr().String(), &tls.Config{RootCAs: roots(t, signer.certificate.Raw), ServerName: "room12.local"})
	require.NoError(t, err)
	require.Equal(t, "secure hello", say(t, conn))

	wildcard, _ := usersFiles(t, "*.school.example", time.Now())
	ended, _ := usersFiles(t, "room12.local", time.Now().AddDate(-3, 0, 0))
	for message, options := range map[string]Options{
		"--lan-name":      wildcard,
		"renew it":        ended,
		"both as PEM":     {Certificate: options.Certificate, Key: ended.Key},
		"delete the file": {Authority: options.Key},
	} {
		_, err := open(t, options)
		require.ErrorContains(t, err, message)
	}
}

func TestWiFiIsOfferedFirst(t *testing.T) {
	at := func(name, address string) link { return link{name, netip.MustParseAddr(address)} }
	require.Equal(t,
		[]link{at("wlp3s0", "192.168.1.20"), at("enp0s31f6", "10.0.0.4"), at("docker0", "172.17.0.1")},
		rank([]link{
			at("lo", "127.0.0.1"), at("docker0", "172.17.0.1"), at("enp0s31f6", "10.0.0.4"), at("eth1", "169.254.3.3"),
			at("wlp3s0", "fe80::1"), at("wlp3s0", "192.168.1.20"),
		}))
}
