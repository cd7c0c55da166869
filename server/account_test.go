package main

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestAccountsAreAddedListedAndRemoved(t *testing.T) {
	data := t.TempDir()
	_, _, err := egolens(t, "account", "--data", data)
	require.ErrorContains(t, err, "there is no Library", "a mistyped folder must not list an owner")
	require.Regexp(t, `^http://127\.0\.0\.1:8640/library\.html#link=\w{26}\n$`, mustRun(t, "account", "link", "--data", data))
	link := mustRun(t, "account", "add", "Bo", "--data", data, "--public-url", "https://example.org/study/")
	require.Contains(t, link, "https://example.org/study/library.html#link=")
	require.JSONEq(t, `[
		{"id": 1, "name": "owner", "admin": true, "claimed": false},
		{"id": 2, "name": "Bo", "admin": false, "claimed": false}
	]`, mustRun(t, "account", "--data", data, "--json"))

	_, _, err = egolens(t, "account", "link", "--data", data)
	require.ErrorContains(t, err, "name one with --user")
	_, _, err = egolens(t, "account", "remove", "--user", "bo", "--data", data)
	require.ErrorContains(t, err, "add --yes")
	require.Contains(t, mustRun(t, "account", "list", "--data", data), "Bo")
	mustRun(t, "account", "remove", "--user", "bo", "--yes", "--data", data)
	require.NotContains(t, mustRun(t, "account", "list", "--data", data), "Bo")
}
