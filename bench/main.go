// Bench times bin/egolens as a whole process, beside its baselines and under
// load. Run it with `make bench` on a machine that is doing nothing else.
package main

import (
	"context"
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
	// needs is a pattern for the real footage that it reads, if any.
	needs string
}

var jobs = []job{
	{name: "video", run: video, needs: "gtea/S2_*.mp4"},
	{name: "hd", run: hd, needs: "media/gopro-walk.mp4"},
	{name: "photos", run: photos, needs: "edub-day/full-size/*.jpg"},
	{name: "clips", run: clips, needs: "weizmann/*/*.mp4"},
	{name: "classify", run: classify, needs: "gtea/segments.csv"},
	{name: "evaluate", run: evaluate},
	{name: "page", run: page},
	{name: "network", run: network},
	{name: "words", run: words, needs: "egtea/*/*.jpg"},
	{name: "classroom", run: classroom, needs: "gtea/S2_Hotdog_C1.mp4"},
	{name: "compact", run: compact, needs: "gtea/segments.csv"},
	{name: "replicas", run: replicas, needs: "egtea/*/*.jpg"},
	{name: "library", run: library, needs: "media/gopro-walk.mp4"},
	{name: "study", run: study},
	{name: "growth", run: growth},
}

// bench is what the jobs share.
type bench struct {
	ctx     context.Context
	footage string // real footage, laid out as bench/README.md says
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
			return fmt.Errorf("there is no job %q; bench/README.md lists them", name)
		}
		asked[name] = append(asked[name], part)
	}
	chosen := slices.DeleteFunc(slices.Clone(jobs), func(j job) bool { return len(args) > 0 && asked[j.name] == nil })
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

	b := &bench{ctx: ctx, footage: os.Getenv("EGOLENS_FOOTAGE"), inputs: filepath.Join(cache, "egolens", "bench"), scratch: scratch}
	for _, j := range chosen {
		if j.needs != "" && len(b.glob(j.needs)) == 0 {
			return fmt.Errorf("the job %s needs %s in the folder that EGOLENS_FOOTAGE names; bench/README.md says what that holds", j.name, j.needs)
		}
	}
	for _, j := range chosen {
		b.parts = asked[j.name]
		if err := j.run(b); err != nil {
			return fmt.Errorf("%s: %w", j.name, err)
		}
	}
	return nil
}
