package main

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestLANFlagsThatMakeNoSenseAreRefused(t *testing.T) {
	for message, flags := range map[string][]string{
		"add that flag":         {"--cert", "a.pem", "--key", "b.pem"},
		"must be used together": {"--lan", "--cert", "a.pem"},
		"more than a host":      {"--lan", "--lan-name", "https://laptop.local"},
		"both as PEM":           {"--lan", "--lan-listen", "127.0.0.1:0", "--cert", "missing.pem", "--key", "missing.pem"},
	} {
		_, _, err := egolens(t, append([]string{"serve", "--no-open", "--listen", "127.0.0.1:0", "--data", t.TempDir()}, flags...)...)
		require.ErrorContains(t, err, message)
	}
}
