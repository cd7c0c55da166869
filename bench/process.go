package main

import (
	"bufio"
	"fmt"
	"os/exec"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// cost is what one run of a process took.
type cost struct {
	seconds   float64
	loaded    float64 // the seconds after Python and its network had loaded, if the process prints them
	megabytes int64   // at its peak
}

func (b *bench) run(args ...string) (cost, error) {
	cmd := exec.CommandContext(b.ctx, args[0], args[1:]...)
	started := time.Now()
	output, err := cmd.CombinedOutput()
	if err != nil {
		return cost{}, fmt.Errorf("%s: %w\n%s", args[0], err, output)
	}
	c := cost{seconds: time.Since(started).Seconds(), megabytes: peakMegabytes(cmd)}
	if found := afterLoading.FindSubmatch(output); found != nil {
		c.loaded, err = strconv.ParseFloat(string(found[1]), 64)
	}
	return c, err
}

var afterLoading = regexp.MustCompile(`"seconds_after_loading": ([\d.]+)`)

func peakMegabytes(cmd *exec.Cmd) int64 {
	peak := cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss
	if runtime.GOOS == "darwin" {
		return peak >> 20
	}
	return peak >> 10
}

// A comparison repeats up to runs times, but begins no repeat after enough.
const (
	runs   = 3
	enough = 25 * time.Second
)

// rival is a command that does the same job as one of egolens.
type rival struct {
	name string
	args []string
}

// compare runs a command and its rivals in turn, after a run of the first that
// fills its caches of weights and files, and prints their medians.
func (b *bench) compare(title string, ours []string, rivals ...rival) error {
	if _, err := b.run(ours...); err != nil {
		return err
	}
	all := append([]rival{{"egolens", ours}}, rivals...)
	seconds, loaded, megabytes := make([][]float64, len(all)), make([][]float64, len(all)), make([]int64, len(all))
	for began := time.Now(); len(seconds[0]) < runs && time.Since(began) < enough; {
		for i, r := range all {
			c, err := b.run(r.args...)
			if err != nil {
				return err
			}
			seconds[i], loaded[i], megabytes[i] = append(seconds[i], c.seconds), append(loaded[i], c.loaded), max(megabytes[i], c.megabytes)
		}
	}
	fmt.Printf("%s (%d runs)\n", title, len(seconds[0]))
	for i, r := range all {
		fmt.Printf("  %-14s %6.2f s %5d MB", r.name, median(seconds[i]), megabytes[i])
		if i > 0 {
			fmt.Printf("   %5.1f times as long", median(seconds[i])/median(seconds[0]))
		}
		if median(loaded[i]) > 0 {
			fmt.Printf(", or %.1f without its start", median(loaded[i])/median(seconds[0]))
		}
		fmt.Println()
	}
	return nil
}

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

func quantile(values []float64, q float64) float64 {
	return slices.Sorted(slices.Values(values))[int(q*float64(len(values)))]
}

// server is a process that serves until it is stopped.
type server struct {
	cmd     *exec.Cmd
	address string
}

// start waits for the address that a server prints first.
func (b *bench) start(args ...string) (*server, error) {
	cmd := exec.CommandContext(b.ctx, args[0], args[1:]...)
	out, err := cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	address, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		return nil, fmt.Errorf("%v printed no address: %w", args, cmd.Wait())
	}
	return &server{cmd, strings.TrimSpace(address)}, nil
}

// stop returns the server's peak memory.
func (s *server) stop() (megabytes int64) {
	_ = s.cmd.Process.Signal(syscall.SIGTERM) // it may have gone already
	_ = s.cmd.Wait()
	return peakMegabytes(s.cmd)
}
