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
	"strings"
)

// job is one named measurement. It prints its own rows.
type job struct {
	name string
	run  func(*bench) error
	// drawn marks a job that needs no real footage.
	drawn bool
}

var jobs = []job{
	{name: "video", run: video},
	{name: "hd", run: hd},
	{name: "photos", run: photos},
	{name: "clips", run: clips},
	{name: "evaluate", run: evaluate, drawn: true},
	{name: "page", run: page, drawn: true},
	{name: "network", run: network, drawn: true},
	{name: "classroom", run: classroom},
	{name: "replicas", run: replicas},
	{name: "growth", run: growth, drawn: true},
}

// bench is what the jobs share.
type bench struct {
	ctx     context.Context
	footage string // real footage, laid out as docs/speed.md says
	inputs  string // made once and kept
	scratch string
	parts   []string // of the running job, if only some were asked for, as JOB/PART
}

const egolens = "bin/egolens"

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(args []string) error {
	asked := map[string][]string{}
	for _, arg := range args {
		name, part, _ := strings.Cut(arg, "/")
		if !slices.ContainsFunc(jobs, func(j job) bool { return j.name == name }) {
			return fmt.Errorf("there is no job %q; docs/speed.md lists them", name)
		}
		asked[name] = append(asked[name], part)
	}
	chosen := slices.DeleteFunc(slices.Clone(jobs), func(j job) bool { return len(args) > 0 && asked[j.name] == nil })
	footage := os.Getenv("EGOLENS_FOOTAGE")
	if footage == "" && slices.ContainsFunc(chosen, func(j job) bool { return !j.drawn }) {
		return errors.New("these benchmarks need real footage; set EGOLENS_FOOTAGE as docs/speed.md says")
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
	for _, j := range chosen {
		b.parts = asked[j.name]
		if err := j.run(b); err != nil {
			return fmt.Errorf("%s: %w", j.name, err)
		}
	}
	return nil
}
