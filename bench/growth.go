package main

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"
)

// row is something that is timed at its usual size and at ten times that.
type row struct {
	name, what string
	usual      int
	unit       string
	run        func(*trial)
}

// growth prints a Markdown table of the rows that were asked for.
func growth(b *bench) error {
	rows := slices.Concat(commandRows, routeRows)
	for _, part := range b.parts {
		if !slices.ContainsFunc(rows, func(r row) bool { return strings.HasPrefix(r.name, part) }) {
			return fmt.Errorf("no row's name begins with %q; bench/README.md lists them", part)
		}
	}
	fmt.Println("| Row | What | Usual size | Time | Memory | At ten times | Memory | Ratio |\n|---|---|---|--:|--:|--:|--:|--:|")
	for _, r := range rows {
		if len(b.parts) > 0 && !slices.ContainsFunc(b.parts, func(part string) bool { return strings.HasPrefix(r.name, part) }) {
			continue
		}
		usual, err := r.measure(b, r.usual)
		if err != nil {
			return err
		}
		large, err := r.measure(b, 10*r.usual)
		if err != nil {
			return err
		}
		fmt.Printf("| `%s` | %s | %d %s | %s | %d MB | %s | %d MB | %.1f |\n", r.name, r.what, r.usual, r.unit,
			duration(usual.seconds), usual.megabytes, duration(large.seconds), large.megabytes, large.seconds/usual.seconds)
	}
	return nil
}

func (r row) measure(b *bench, size int) (cost, error) {
	folder, err := os.MkdirTemp(b.scratch, "")
	if err != nil {
		return cost{}, err
	}
	defer os.RemoveAll(folder)
	t := &trial{bench: b, size: size, folder: folder}
	if r.run(t); t.err != nil {
		return cost{}, fmt.Errorf("%s, %d %s: %w", r.name, size, r.unit, t.err)
	}
	return t.worst, nil
}

func duration(seconds float64) string {
	if seconds < 0.1 {
		return fmt.Sprintf("%.0f ms", 1000*seconds)
	}
	return fmt.Sprintf("%.2f s", seconds)
}

// trial is one row at one size. After an error its methods do nothing, so a row
// reads as a plain list of steps.
type trial struct {
	*bench
	size   int
	folder string // its own, and empty at first
	// worst has the time of the slowest timed step, and the highest peak of memory.
	worst cost
	err   error
}

func (t *trial) check(err error) { t.err = cmp.Or(t.err, err) }

// note counts a timed step, and logs it.
func (t *trial) note(step string, c cost) {
	if t.err == nil {
		t.worst = cost{seconds: max(t.worst.seconds, c.seconds), megabytes: max(t.worst.megabytes, c.megabytes)}
		fmt.Fprintf(os.Stderr, "%8d %9s  %s\n", t.size, duration(c.seconds), step)
	}
}

// prepare runs a command of egolens that does not count.
func (t *trial) prepare(args ...string) (c cost) {
	if t.err == nil {
		c, t.err = t.run(append([]string{egolens}, args...)...)
	}
	return c
}

// command times a command of egolens.
func (t *trial) command(args ...string) {
	t.note(strings.ReplaceAll(strings.Join(args, " "), t.folder, "."), t.prepare(args...))
}

// kept is bench.input for a trial.
func (t *trial) kept(name string, build func(path string)) (path string) {
	if t.err == nil {
		path, t.err = t.input(name, func(path string) error {
			build(path)
			return t.err
		})
	}
	return path
}
