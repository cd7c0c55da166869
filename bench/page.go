package main

import (
	"fmt"
	"os"
	"os/exec"
)

// page runs the two benchmarks of frontend/bench that have a baseline: the
// live delay beside a sample's two passes, and a file beside `classify`.
func page(b *bench) error {
	pass, err := b.pass(2)
	if err != nil {
		return err
	}
	cmd := exec.CommandContext(b.ctx, "npx", "playwright", "test", "-c", "bench", "studio", "-g", "delay|video")
	cmd.Dir, cmd.Stdout, cmd.Stderr = "frontend", os.Stdout, os.Stderr
	cmd.Env = append(os.Environ(), fmt.Sprint("EGOLENS_PASSES=", 2*pass))
	return cmd.Run()
}
