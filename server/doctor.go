package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"text/tabwriter"

	"egolens/assets"
	"egolens/server/internal/media"
	"egolens/server/internal/media/drawn"
	"egolens/server/internal/media/libav"
	"egolens/server/internal/network/backbone"
	"egolens/server/internal/network/inference"
	"egolens/shared/feature"
	"egolens/shared/practice"
)

type doctorCmd struct {
	dataFlag
	weightsFlag
}

// check is one part of an installation. It returns what it found, or a fault with its remedy.
type check struct {
	name string
	run  func() (string, error)
}

func (d *doctorCmd) Run(ctx context.Context, c console) error {
	weights := d.weights(c)
	checks := []check{
		{"pages", checkPages},
		{"ONNX Runtime", checkRuntime},
		{"ffmpeg", func() (string, error) { return checkVideo(ctx) }},
		{"data folder", func() (string, error) { return checkFolder(d.Data) }},
	}
	for _, name := range networkNames() {
		checks = append(checks, check{"weights " + name, func() (string, error) { return checkWeights(weights, name) }})
	}
	for _, device := range inference.Devices() {
		checks = append(checks, check{"device " + device, func() (string, error) { return checkDevice(ctx, weights, device) }})
	}

	table := tabwriter.NewWriter(c.out, 0, 0, 2, ' ', 0)
	faults := 0
	for _, check := range checks {
		verdict := "ok"
		finding, err := check.run()
		if err != nil {
			verdict, finding = "FAULT", err.Error()
			faults++
		}
		fmt.Fprintf(table, "%s\t%s\t%s\n", verdict, check.name, finding)
	}
	if err := table.Flush(); err != nil || faults == 0 {
		return err
	}
	return fmt.Errorf("%d of %d checks found a fault", faults, len(checks))
}

func checkPages() (string, error) {
	if _, err := fs.Stat(assets.Pages(), "index.html"); err != nil {
		return "", errors.New("this binary was built without them; build it with make build")
	}
	return "built in", nil
}

func checkRuntime() (string, error) {
	library, err := inference.Runtime()
	return fmt.Sprintf("%s, at %s", library.Version, library.Path), err
}

// checkVideo writes a clip with the ffmpeg command and reads it with ffmpeg's libraries.
func checkVideo(ctx context.Context) (string, error) {
	folder, err := os.MkdirTemp("", "egolens-doctor-")
	if err != nil {
		return "", fmt.Errorf("%w; set TMPDIR to a folder that you may write in", err)
	}
	defer os.RemoveAll(folder)
	path := filepath.Join(folder, "test.mp4")
	if err := drawn.Video(ctx, path, drawn.Clip{Activities: []practice.Activity{practice.Waving}, Seconds: 0.2}); err != nil {
		return "", errors.Unwrap(err) // without the scratch file's name
	}
	_, err = media.FrameAt(ctx, path, 0, 64)
	return libav.Version() + " writes and reads H.264", err
}

// checkFolder tries to write in a folder, or in the nearest one above it that exists.
func checkFolder(path string) (string, error) {
	for folder := path; ; folder = filepath.Dir(folder) {
		file, err := os.CreateTemp(folder, ".doctor-")
		if errors.Is(err, fs.ErrNotExist) && folder != filepath.Dir(folder) {
			continue
		}
		if err != nil {
			return "", fmt.Errorf("cannot write in %s: %w; choose another folder with --data", folder, errors.Unwrap(err))
		}
		return path, errors.Join(file.Close(), os.Remove(file.Name()))
	}
}

func checkWeights(weights backbone.Weights, name string) (string, error) {
	fetch := weights.FetchCommand(name, feature.MMSP)
	switch err := weights.Check(name, feature.MMSP); {
	case errors.Is(err, backbone.ErrMissing):
		return "not here yet; for offline use, run " + fetch, nil
	case err != nil:
		return "", fmt.Errorf("%w; run %s", err, fetch)
	}
	return "present, and the checksum is right", nil
}

// checkDevice runs a network that is already here, so that a check downloads nothing.
func checkDevice(ctx context.Context, weights backbone.Weights, device string) (string, error) {
	for _, candidate := range feature.Backbones {
		if weights.Check(candidate.Name, feature.MMSP) != nil {
			continue
		}
		runner, err := inference.Open(ctx, feature.Network{Backbone: candidate.Name, Layer: feature.MMSP}, inference.Options{Device: device, Weights: weights})
		if err != nil {
			return "", err
		}
		defer runner.Close()
		_, err = runner.Run([]feature.Picture{make(feature.Picture, feature.PictureLen(candidate.Side))})
		return fmt.Sprintf("%s runs on %s, with %d cores", candidate.Title, runner.Device(), runtime.GOMAXPROCS(0)), err
	}
	if weights.Dir != "" { // which, unlike the cache, does not fill by itself
		return "", fmt.Errorf("%s holds no weights to run; name another folder, or run %s", weights.Dir, weights.FetchCommand("vgg16", feature.MMSP))
	}
	return "not tried, for want of weights", nil
}
