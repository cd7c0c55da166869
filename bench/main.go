// Bench times bin/egolens as a whole process, beside its baselines and under
// load. Run it with `make bench` on a machine that is doing nothing else.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
)

// job is one named measurement. It prints its own rows.
type job struct {
	name string
	run  func(*bench) error
}

var jobs = []job{
	{"video", video},
	{"hd", hd},
	{"photos", photos},
	{"clips", clips},
	{"evaluate", evaluate},
	{"classroom", classroom},
	{"replicas", replicas},
}

// bench is what the jobs share.
type bench struct {
	ctx     context.Context
	footage string // real footage, laid out as docs/speed.md says
	inputs  string // made once and kept
	scratch string
}

const egolens = "bin/egolens"

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(names []string) error {
	for _, name := range names {
		if !slices.ContainsFunc(jobs, func(j job) bool { return j.name == name }) {
			return fmt.Errorf("there is no job %q; docs/speed.md lists them", name)
		}
	}
	footage := os.Getenv("EGOLENS_FOOTAGE")
	if footage == "" {
		return errors.New("the benchmarks need real footage; set EGOLENS_FOOTAGE as docs/speed.md says")
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "egolens-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()

	b := &bench{ctx: ctx, footage: footage, inputs: filepath.Join(cache, "egolens", "bench"), scratch: scratch}
	for _, j := range jobs {
		if len(names) == 0 || slices.Contains(names, j.name) {
			if err := j.run(b); err != nil {
				return fmt.Errorf("%s: %w", j.name, err)
			}
		}
	}
	return nil
}
