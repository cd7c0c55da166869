package inference

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"egolens/shared/feature"
)

// minAgreement is the least cosine between a GPU's vector of the test picture
// and the CPU's. Integer arithmetic alone accounts for up to 0.01.
const minAgreement = 0.98

// Devices lists cpu, and the GPU devices that this machine seems to have
// hardware for. Only Open tells whether one works.
func Devices() []string {
	names := []string{"cpu"}
	for _, g := range gpus {
		if g.likely() {
			names = append(names, g.name)
		}
	}
	return names
}

// choose opens a network on the device that the options ask for. The devices are compared on one input.
func (p plan) choose(ctx context.Context, test Input) (*Runner, error) {
	candidates, err := p.candidates()
	if err != nil {
		return nil, err
	}
	runner, err := p.openCPU(ctx, cpuPrecision(p.network))
	if err != nil || len(candidates) == 0 {
		return runner, err
	}
	cpu, err := try(runner, test)
	if err != nil {
		return nil, err
	}
	best := cpu
	for _, g := range candidates {
		t, err := p.tryGPU(ctx, g, test, cpu.vector)
		if p.Device == g.name {
			return t.runner, errors.Join(err, cpu.runner.Close())
		}
		if err != nil {
			continue
		}
		if t.took > cpu.took {
			p.markSlower(g)
		}
		if t.took < best.took {
			best, t = t, best
		}
		_ = t.runner.Close() // the slower of the two
	}
	return best.runner, nil
}

// candidates returns the GPUs that are worth a trial.
func (p plan) candidates() ([]gpu, error) {
	switch p.Device {
	case "cpu":
		return nil, nil
	case "auto", "":
		return slices.DeleteFunc(slices.Clone(gpus), func(g gpu) bool {
			return !g.likely() || p.markedSlower(g) || g.starts() != nil
		}), nil
	}
	for _, g := range gpus {
		if g.name == p.Device {
			return []gpu{g}, g.starts()
		}
	}
	return nil, fmt.Errorf("unknown device %q; use auto, cpu, cuda or webgpu", p.Device)
}

// tryGPU returns the first precision in which the GPU agrees with the CPU's
// vector of the test input.
func (p plan) tryGPU(ctx context.Context, g gpu, test Input, want []float32) (trial, error) {
	var err error
	for _, precision := range g.precisions {
		var runner *Runner
		if runner, err = p.openGPU(ctx, g, precision); err != nil {
			continue
		}
		var t trial
		if t, err = try(runner, test); err != nil {
			continue
		}
		agreement := feature.Cosine(t.vector, want)
		if agreement >= minAgreement {
			return t, nil
		}
		err = errors.Join(fmt.Errorf("its vectors differ from the CPU's (cosine %.3f)", agreement), runner.Close())
	}
	return trial{}, g.failure(err)
}

// trial is how a network did on the test input.
type trial struct {
	runner *Runner
	vector []float32
	took   time.Duration
}

// try times a runner on a test input, and closes it if it fails.
func try(runner *Runner, test Input) (trial, error) {
	batch := []Input{test, test}
	t := trial{runner: runner}
	for range 2 { // the first run pays for planning and for compiling shaders
		start := time.Now()
		vectors, err := runner.Run(batch)
		if err != nil {
			return trial{}, errors.Join(err, runner.Close())
		}
		t.vector, t.took = vectors[1], time.Since(start)
	}
	return t, nil
}

// testPicture has gradients, edges and fine detail in every colour.
func testPicture(side int) feature.Picture {
	picture := make(feature.Picture, 0, feature.PictureLen(side))
	for y := range side {
		for x := range side {
			picture = append(picture, byte((x*x+y*y)/64), byte(x+2*y), byte((x/28+y/20)%2*160+x*y/600))
		}
	}
	return picture
}
