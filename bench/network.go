package main

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strconv"
)

// network compares VGG16 alone, pictures in and MMSP out, on the device that EGOLENS_DEVICE names.
func network(b *bench) error {
	device := cmp.Or(os.Getenv("EGOLENS_DEVICE"), "cpu")
	for _, batch := range []int{2, 64} {
		ours, err := b.pass(batch)
		if err != nil {
			return err
		}
		theirs, err := b.perPicture(python, "bench/baseline/network.py", device, strconv.Itoa(batch))
		if err != nil {
			return err
		}
		fmt.Printf("%-48s %6.2f ms a picture   against %6.2f ms   %5.1f times as fast\n",
			fmt.Sprintf("VGG16 alone, %s, batch %d", device, batch), ours, theirs, theirs/ours)
	}
	return nil
}

// pass returns the milliseconds that VGG16 takes for each picture of a batch.
func (b *bench) pass(batch int) (float64, error) {
	return b.perPicture("go", "test", "./server/internal/network/inference", "-run=^$", "-benchtime=3s", fmt.Sprintf("-bench=Run/vgg16/batch=%d$", batch))
}

var perPicture = regexp.MustCompile(`([\d.]+) ms/picture`)

// perPicture runs a benchmark, and returns the milliseconds a picture that it prints.
func (b *bench) perPicture(args ...string) (float64, error) {
	output, err := exec.CommandContext(b.ctx, args[0], args[1:]...).CombinedOutput()
	found := perPicture.FindSubmatch(output)
	if err != nil || found == nil {
		return 0, fmt.Errorf("%v gave no time:\n%s", args, output)
	}
	return strconv.ParseFloat(string(found[1]), 64)
}
