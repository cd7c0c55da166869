package main

import (
	"context"
	"fmt"
	"log/slog"
	"net/url"
	"os"

	"egolens/server/internal/extract"
	"egolens/server/internal/network/backbone"
	"egolens/server/internal/network/inference"
)

// tokenVariable names the secret that an extractor and its clients share. It
// has no flag, as other users can read a command line.
const tokenVariable = "EGOLENS_EXTRACTOR_TOKEN"

// deviceFlags say how networks run on this machine.
type deviceFlags struct {
	Device string `group:"Extraction" enum:"auto,cpu,cuda,webgpu" default:"auto" env:"EGOLENS_DEVICE" help:"Where networks run: auto, cpu, cuda or webgpu."`
	weightsFlag

	// onnxFile is the network of --onnx, for the commands that have that flag.
	onnxFile string
}

func (f deviceFlags) options(c console) inference.Options {
	return inference.Options{Device: f.Device, Weights: f.weights(c), ONNX: f.onnxFile}
}

// local returns an extractor on this machine, whose clients see its downloads too.
func (f deviceFlags) local(c console, log *slog.Logger) *extract.Shared {
	var local *extract.Local
	options := f.options(c)
	show := options.Weights.Progress
	options.Weights.Progress = func(name string, done, total int64) {
		show(name, done, total)
		if !backbone.IsTower(name) { // whose progress has its own place in the status
			local.Notify(fmt.Sprintf("Downloading the network %s, once only: %d of %d MB", name, megabytes(done), megabytes(total)))
		}
	}
	local = extract.NewLocal(options, log)
	return extract.Share(local)
}

// extractorFlags say where a command gets its vectors.
type extractorFlags struct {
	deviceFlags
	Extractor *url.URL `group:"Extraction" env:"EGOLENS_EXTRACTOR" placeholder:"ws://HOST:PORT" help:"Use 'egolens extractor' at this address, with the token in EGOLENS_EXTRACTOR_TOKEN."`
}

// open returns the extractor for a command that a person watches.
func (f extractorFlags) open(ctx context.Context, c console) (*extract.Shared, error) {
	return f.openLogged(ctx, c, slog.New(plainLog{c.log}))
}

func (f extractorFlags) openLogged(ctx context.Context, c console, log *slog.Logger) (*extract.Shared, error) {
	if f.Extractor == nil {
		return f.local(c, log), nil
	}
	remote, err := extract.Dial(ctx, f.Extractor, os.Getenv(tokenVariable), log)
	if err != nil {
		return nil, err
	}
	return extract.Share(remote), nil
}

type weightsFlag struct {
	Weights string `group:"Extraction" type:"path" env:"EGOLENS_WEIGHTS" placeholder:"DIR" help:"Take the networks' weights from this folder, not from the cache."`
}

// weights returns where weights come from. Downloads show their progress on the console.
func (f weightsFlag) weights(c console) backbone.Weights {
	return backbone.Weights{Dir: f.Weights, Progress: showDownloads(c.log)}
}
