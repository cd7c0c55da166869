package main

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/server/internal/network/backbone"
	"egolens/shared/feature"
)

func TestModelsFetchesIntoAFolderAndListsIt(t *testing.T) {
	// The mirror serves the real weights, out of the cache.
	require.NoError(t, backbone.Weights{}.Fetch(t.Context(), "mobilenetv3", feature.MMSP))
	cached, err := backbone.Weights{}.Path("mobilenetv3")
	require.NoError(t, err)
	mirror := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { http.ServeFile(w, r, cached) }))
	defer mirror.Close()
	t.Setenv("HF_ENDPOINT", mirror.URL)

	folder := t.TempDir()
	require.Equal(t, filepath.Join(folder, "mobilenetv3.safetensors")+"\n", mustRun(t, "models", "fetch", "mobilenetv3", "--weights", folder))
	require.NoError(t, os.Link(filepath.Join(folder, "mobilenetv3.safetensors"), filepath.Join(folder, "efficientnet-b0.safetensors")))

	var list []struct{ Backbone, State string }
	require.NoError(t, json.Unmarshal([]byte(mustRun(t, "models", "--json", "--weights", folder)), &list))
	require.Equal(t, []struct{ Backbone, State string }{
		{"vgg16", "missing"}, {"vgg16", "missing"}, {"mobilenetv3", "ready"}, {"efficientnet-b0", "damaged"}, {"dinov2-small", "missing"},
		{"siglip2", "missing"}, {"siglip2-text", "missing"},
	}, list)
	require.Regexp(t, `mobilenetv3 +22 MB +ready +Apache-2.0`, mustRun(t, "models", "--weights", folder))

	_, _, err = egolens(t, "models", "fetch", "vgg19")
	require.ErrorContains(t, err, `unknown backbone "vgg19"`)
}

func TestModelsFetchesTheTextTowerOnlyByName(t *testing.T) {
	out := mustRun(t, "models", "fetch")
	require.Contains(t, out, "siglip2.safetensors")
	require.NotContains(t, out, "siglip2-text")
}

func TestACommandThatLacksThePictureTowerNamesAnotherBackbone(t *testing.T) {
	_, _, err := egolens(t, "demo", "--figures", "2", "--seconds", "0.3", "--backbone", "siglip2", "--weights", t.TempDir())
	require.ErrorContains(t, err, "run egolens models fetch siglip2 --weights")
	require.ErrorContains(t, err, "--backbone efficientnet-b0")
}
