package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/server/internal/media/drawn"
	"egolens/shared/practice"
)

func TestAModelOfAnONNXNetworkNeedsOnlyThatFileAgain(t *testing.T) {
	const networks = "internal/network/inference/testdata/"
	folder := t.TempDir()
	var photo string
	for _, activity := range practice.Activities[:2] {
		require.NoError(t, os.MkdirAll(filepath.Join(folder, "photos", string(activity)), 0o700))
		for figure := range 3 {
			photo = filepath.Join(folder, "photos", string(activity), fmt.Sprint(figure, ".jpg"))
			require.NoError(t, drawn.Photo(photo, practice.Figure(figure), activity, 0.3))
		}
	}
	model := filepath.Join(folder, "model.egolens")
	mustRun(t, "train", filepath.Join(folder, "photos"), "--out", model, "--no-cache",
		"--recipe", "fc6-forest", "--no-fine-tune", "--layer", "fc6", "--inputs", "fc6+prob",
		"--onnx", networks+"alexnet.onnx", "--onnx-dense", "/10/Relu_output_0",
		"--onnx-bgr", "--onnx-mean", "0.5,0.4,0.2", "--onnx-std", "0.004,0.004,0.004")

	var answers []struct{ Top []struct{ Label string } }
	out := mustRun(t, "classify", model, photo, "--json", "--no-cache", "--onnx", networks+"alexnet.onnx")
	require.NoError(t, json.Unmarshal([]byte(out), &answers))
	require.Equal(t, string(practice.Activities[1]), answers[0].Top[0].Label, "a forest knows its own examples")

	_, _, err := egolens(t, "classify", model, photo, "--no-cache")
	require.ErrorContains(t, err, "--onnx")
	_, _, err = egolens(t, "classify", model, photo, "--no-cache", "--onnx", networks+"googlenet.onnx")
	require.ErrorContains(t, err, "the file that the model was trained with")
	_, _, err = egolens(t, "extract", photo, "--out", folder, "--onnx", networks+"alexnet.onnx", "--onnx-mean", "0.5")
	require.ErrorContains(t, err, "three numbers")
	_, _, err = egolens(t, "extract", photo, "--out", folder, "--onnx", networks+"alexnet.onnx", "--backbone", "vgg16")
	require.ErrorContains(t, err, "--backbone and --onnx")
}
