package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestDoctorPassesASoundInstallation(t *testing.T) {
	mustRun(t, "models", "fetch", "vgg16")
	out, _, _ := egolens(t, "doctor", "--data", filepath.Join(t.TempDir(), "not", "made", "yet")) // this machine's GPU may be at fault
	require.Regexp(t, `ok +ffmpeg .*H\.264`, out)
	require.Regexp(t, `ok +data folder`, out)
	require.Regexp(t, `ok +device cpu +VGG16 runs on CPU`, out)
}

func TestDoctorNamesEachRemedy(t *testing.T) {
	weights := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(weights, "mobilenetv3.safetensors"), make([]byte, 23e6), 0o600))
	t.Setenv("PATH", t.TempDir())

	out, _, err := egolens(t, "doctor", "--weights", weights, "--data", filepath.Join(weights, "mobilenetv3.safetensors"))
	require.ErrorContains(t, err, "found a fault")
	require.Regexp(t, `FAULT +ffmpeg +the ffmpeg command .*install ffmpeg`, out)
	require.Regexp(t, `FAULT +data folder .*--data`, out)
	require.Regexp(t, `FAULT +weights mobilenetv3 .*egolens models fetch mobilenetv3 --weights`, out)
	require.Regexp(t, `ok +weights vgg16 +not here yet`, out)
	require.Regexp(t, `FAULT +device cpu .*holds no weights`, out)
}
