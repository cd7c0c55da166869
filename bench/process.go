package main

import (
	"bufio"
	"fmt"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"
)

// cost is what one run of a process took.
type cost struct {
	seconds   float64
	megabytes int64 // at its peak
}

func (b *bench) run(args ...string) (cost, error) {
	cmd := exec.CommandContext(b.ctx, args[0], args[1:]...)
	started := time.Now()
	if output, err := cmd.CombinedOutput(); err != nil {
		return cost{}, fmt.Errorf("%s: %w\n%s", args[0], err, output)
	}
	return cost{time.Since(started).Seconds(), peakMegabytes(cmd)}, nil
}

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

// compare runs two commands in turn, after a run of the first that fills its
// caches of weights and files, and prints their medians.
func (b *bench) compare(title string, ours, theirs []string) error {
	if _, err := b.run(ours...); err != nil {
		return err
	}
	var seconds [2][]float64
	var megabytes [2]int64
	for began := time.Now(); len(seconds[0]) < runs && time.Since(began) < enough; {
		for side, args := range [2][]string{ours, theirs} {
			c, err := b.run(args...)
			if err != nil {
				return err
			}
			seconds[side], megabytes[side] = append(seconds[side], c.seconds), max(megabytes[side], c.megabytes)
		}
	}
	a, z := median(seconds[0]), median(seconds[1])
	fmt.Printf("%-48s %6.2f s %5d MB   against %6.2f s %5d MB   %5.1f times as fast   (%d runs)\n",
		title, a, megabytes[0], z, megabytes[1], z/a, len(seconds[0]))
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
