package main

import (
	"bufio"
	"bytes"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
)

// asCommand makes the test binary behave as egolens, for tests that need a process of their own.
const asCommand = "EGOLENS_TEST_AS_COMMAND"

func TestMain(m *testing.M) {
	if os.Getenv(asCommand) != "" {
		main()
		return
	}
	m.Run()
}

// egolens runs a command in this process and returns what it wrote.
func egolens(tb testing.TB, args ...string) (out, log string, err error) {
	tb.Helper()
	var stdout, stderr transcript
	err = run(tb.Context(), args, console{&stdout, &stderr})
	return stdout.String(), stderr.String(), err
}

// mustRun runs a command that should succeed, and returns its standard output.
func mustRun(tb testing.TB, args ...string) string {
	tb.Helper()
	out, log, err := egolens(tb, args...)
	require.NoError(tb, err, log)
	return out
}

// process returns egolens as a process, not yet started, which is killed when the test ends.
func process(tb testing.TB, args ...string) *exec.Cmd {
	tb.Helper()
	self, err := os.Executable()
	require.NoError(tb, err)
	cmd := exec.CommandContext(tb.Context(), self, args...)
	cmd.Env = append(os.Environ(), asCommand+"=1")
	cmd.Stderr = new(transcript)
	return cmd
}

// listen starts a process that serves, and returns the address that it prints first.
func listen(tb testing.TB, cmd *exec.Cmd) string {
	tb.Helper()
	out, err := cmd.StdoutPipe()
	require.NoError(tb, err)
	require.NoError(tb, cmd.Start())
	tb.Cleanup(func() { _ = cmd.Wait() }) // it has been killed
	address, err := bufio.NewReader(out).ReadString('\n')
	require.NoError(tb, err, cmd.Stderr)
	return strings.TrimSpace(address)
}

// transcript is a buffer that several goroutines may use.
type transcript struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (t *transcript) Write(p []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.text.Write(p)
}

func (t *transcript) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.text.String()
}

func TestVersionIsAlsoAFlag(t *testing.T) {
	out, _, err := egolens(t, "--version")
	require.NoError(t, err)
	require.Regexp(t, `^egolens \S+ \(go`, out)
}

func TestMistypedCommandSuggestsTheRightOne(t *testing.T) {
	_, _, err := egolens(t, "evaluat")
	require.ErrorContains(t, err, `did you mean "evaluate"`)
}
