package inference

import (
	"context"
	"errors"
	"runtime"

	ort "github.com/yalue/onnxruntime_go"
	"golang.org/x/sync/errgroup"
	"golang.org/x/sys/cpu"

	"egolens/server/internal/network/backbone"
	"egolens/shared/feature"
)

// cpuEngine gives each core a picture of its own where there are enough: that
// needs no waiting between layers and keeps each picture in one core's cache.
// Otherwise all cores share a picture, which answers soonest. Either way a run
// of the graph holds one picture, so its vector does not depend on the others.
type cpuEngine struct {
	load     func(threads int) (program, error)
	cores    int
	oneCore  program
	allCores program // nil until it is needed
}

// shortSums says that the processor's fastest kernel adds products of bytes in 16 bits, where 8-bit weights overflow.
var shortSums = runtime.GOARCH == "amd64" && !cpu.X86.HasAVX512VNNI && !cpu.X86.HasAVXVNNI

func cpuPrecision(network feature.Network) backbone.Precision {
	if narrowest := backbone.Narrowest(network); narrowest != backbone.Int7 || shortSums {
		return narrowest
	}
	return backbone.Int8 // the eighth bit costs no time here
}

// exactSums has the runtime take a slower kernel where its fastest would overflow.
func exactSums(precision backbone.Precision) configure {
	return func(options *ort.SessionOptions) error {
		if !shortSums || precision != backbone.Int8 {
			return nil
		}
		return options.AddSessionConfigEntry("session.x64quantprecision", "1")
	}
}

func (p plan) openCPU(ctx context.Context, precision backbone.Precision) (*Runner, error) {
	loadWith, precision, err := p.compile(ctx, precision)
	if err != nil {
		return nil, err
	}
	load := func(threads int) (program, error) { return loadWith(threads, exactSums(precision)) }
	if p.network == backbone.Text {
		program, err := load(runtime.GOMAXPROCS(0))
		if err != nil {
			return nil, err
		}
		return p.runner("CPU", precision, textEngine{program}), nil
	}
	e := &cpuEngine{load: load, cores: runtime.GOMAXPROCS(0)}
	if e.oneCore, err = load(1); err != nil {
		return nil, err
	}
	runner := p.runner("CPU", precision, e)
	runner.oneCore = e.oneCore
	return runner, nil
}

func (e *cpuEngine) run(vectors []float32, pictures []feature.Picture) (err error) {
	if 2*len(pictures) > e.cores {
		return runEach(e.oneCore, e.cores, vectors, pictures)
	}
	if e.allCores == nil {
		if e.allCores, err = e.load(e.cores); err != nil {
			return err
		}
		e.load = nil // frees the graph
		trimMemory()
	}
	return runEach(e.allCores, 1, vectors, pictures)
}

// runEach runs a program once for each picture, up to atOnce of them at a time.
func runEach(p program, atOnce int, vectors []float32, pictures []feature.Picture) error {
	width := len(vectors) / len(pictures)
	var group errgroup.Group
	group.SetLimit(atOnce)
	for i, picture := range pictures {
		group.Go(func() error { return p.run(vectors[i*width:][:width], picture) })
	}
	return group.Wait()
}

func (e *cpuEngine) batch() int { return 4 * e.cores }

func (e *cpuEngine) close() error {
	if e.allCores == nil {
		return e.oneCore.close()
	}
	return errors.Join(e.oneCore.close(), e.allCores.close())
}
