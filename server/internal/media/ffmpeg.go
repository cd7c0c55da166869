package media

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"time"
)

// MaxSilence is how long ffmpeg may write nothing before it counts as hung.
const MaxSilence = 2 * time.Minute

// Effort is how hard the encoder works. Both give pictures of like quality.
type Effort string

const (
	// Compact suits a video that is kept.
	Compact Effort = "-preset veryfast -crf 20"
	// Quick takes less than half the time, and nearly twice the bytes.
	Quick Effort = "-preset ultrafast -crf 22"
)

// mp4 has ffmpeg stream what every browser plays, with no metadata. "h264" stands
// for whichever encoder of that codec the build has.
func mp4(effort Effort) []string {
	return strings.Fields(`-c:v h264 ` + string(effort) + ` -g 30 -bf 0 -pix_fmt yuv420p
		-map_metadata -1 -map_chapters -1 -movflags frag_keyframe+delay_moov+default_base_moof -f mp4 pipe:1`)
}

// ffmpeg is one run of that command.
type ffmpeg struct {
	args     []string
	in       io.Reader
	out      io.Writer
	patience time.Duration // for silence on out
	// files are open in the command as descriptors 3 and up.
	files []*os.File
}

// run returns once the process has gone, whatever ended it.
func (f ffmpeg) run(ctx context.Context) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	timer := time.AfterFunc(f.patience, func() {
		cancel(fmt.Errorf("ffmpeg wrote nothing for %v and was stopped; check that the file plays, and run egolens doctor", f.patience))
	})
	defer timer.Stop()

	var complaint string // the first is the cause, and the rest follow from it
	command := exec.CommandContext(ctx, "ffmpeg", append([]string{"-nostdin", "-v", "error"}, f.args...)...)
	command.Stdin, command.ExtraFiles = f.in, f.files
	command.Stdout = writerFunc(func(data []byte) (int, error) {
		timer.Stop() // A slow reader is not ffmpeg's fault.
		defer timer.Reset(f.patience)
		n, err := f.out.Write(data)
		if err != nil {
			cancel(err)
		}
		return n, err
	})
	command.Stderr = writerFunc(func(data []byte) (int, error) {
		if complaint == "" {
			complaint, _, _ = strings.Cut(string(data), "\n")
		}
		return len(data), nil
	})
	killTogether(command)

	err := command.Run()
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case errors.Is(err, exec.ErrNotFound):
		return errors.New("the ffmpeg command is not on the PATH; install ffmpeg")
	}
	return fmt.Errorf("ffmpeg failed (%w): %s; run egolens doctor", err, complaint)
}

// killTogether has a cancelled command take its children with it, since the
// ffmpeg on the PATH may be a script around the real one.
func killTogether(command *exec.Cmd) {
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	command.Cancel = func() error { return syscall.Kill(-command.Process.Pid, syscall.SIGKILL) }
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(data []byte) (int, error) { return f(data) }
