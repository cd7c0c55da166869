package inference

import (
	"context"
	"errors"
	"runtime"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sys/cpu"

	"egolens/server/internal/backbone"
	"egolens/shared/feature"
)

// cpuEngine gives each core a picture of its own where there are enough: that
// needs no waiting between layers and keeps each picture in one core's cache.
// Otherwise all cores share a picture, which answers soonest. Either way a run
// of the graph holds one picture, so its vector does not depend on the others.
type cpuEngine struct {
	graph []byte
	cores int
	// Each session is made when first needed.
	oneCore, allCores session
}

func cpuPrecision(name string) backbone.Precision {
	switch {
	case !backbone.SuitsIntegers(name):
		return backbone.Float32
	case runtime.GOARCH == "amd64" && !cpu.X86.HasAVX512VNNI && !cpu.X86.HasAVXVNNI:
		return backbone.Int7
	}
	return backbone.Int8
}

func openCPU(ctx context.Context, spec feature.Spec, weights backbone.Weights, precision backbone.Precision) (*Network, error) {
	graph, err := weights.Graph(ctx, spec.Network(), spec.Layer, precision)
	if err != nil {
		return nil, err
	}
	e := &cpuEngine{graph: graph, cores: runtime.GOMAXPROCS(0)}
	if err := e.prepare(&e.oneCore, 1); err != nil {
		return nil, err
	}
	return &Network{device: describe("CPU", precision), vectorLen: spec.StreamLen(), engine: e}, nil
}

func (e *cpuEngine) prepare(s *session, threads int) (err error) {
	if *s == (session{}) {
		*s, err = newSession(e.graph, []string{backbone.Input}, []string{backbone.Output}, threads)
	}
	return err
}

func (e *cpuEngine) run(vectors []float32, pictures []feature.Picture) error {
	s, lanes := &e.oneCore, e.cores
	if 2*len(pictures) <= e.cores {
		s, lanes = &e.allCores, 1
		if err := e.prepare(s, e.cores); err != nil {
			return err
		}
	}
	width := len(vectors) / len(pictures)
	var group errgroup.Group
	group.SetLimit(lanes)
	for i, picture := range pictures {
		group.Go(func() error { return runPictures(*s, vectors[i*width:][:width], picture) })
	}
	return group.Wait()
}

func (e *cpuEngine) batch() int { return 4 * e.cores }

func (e *cpuEngine) close() error { return errors.Join(e.oneCore.close(), e.allCores.close()) }

// runPictures runs a backbone's graph on pictures that lie end to end.
func runPictures(s session, vectors []float32, pixels []byte) error {
	n := len(pixels) / feature.PictureLen
	return s.run(
		[]tensor{tensorOf(pixels, n, feature.Side, feature.Side, 3)},
		[]tensor{tensorOf(vectors, n, len(vectors)/n)},
	)
}
