package library

import (
	"bufio"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"egolens/server/internal/library/ingest"
	"egolens/shared/diary"
	"egolens/shared/practice"
	"egolens/shared/testkit"
)

// These make the test binary a process to kill, and tell it its data folder, card and round.
const (
	victimData  = "EGOLENS_TEST_VICTIM_DATA"
	victimCard  = "EGOLENS_TEST_VICTIM_CARD"
	victimRound = "EGOLENS_TEST_VICTIM_ROUND"
)

// TestKills kills a process 50 times while it imports and labels. Each card gets
// five lives, so that kills fall in every stage.
func TestKills(t *testing.T) {
	if os.Getenv(victimData) != "" {
		liveUntilKilled(t)
	}
	testkit.Long(t)
	const cards, lives, perCard = 10, 5, 120
	f := withDay(t, strings.Repeat("a", 40))
	self, err := os.Executable()
	require.NoError(t, err)
	rng := rand.New(rand.NewPCG(1, 2))

	var acknowledged []int64
	stages := map[ingest.Stage]int{}
	for n := range cards {
		start := nine.AddDate(0, 0, 1+n)
		folder := card(t, start, strings.Repeat("aaaaaaaaaabbbbbbbbbb", perCard/20))
		video := film(t, filepath.Join(folder, start.Add(5*time.Hour).Format("20060102_150405")+".mp4"), 3, practice.Waving)
		require.NoError(t, os.WriteFile(video, append(read(t, video), 0, 0, 0, 9, 'f', 'r', 'e', 'e', byte(n)), 0o600)) // a box that sets it apart
		for life := range lives {
			victim := exec.CommandContext(t.Context(), self, "-test.run=^TestKills$")
			victim.Env = append(os.Environ(), victimData+"="+f.data, victimCard+"="+folder, fmt.Sprint(victimRound, "=", n*lives+life))
			pipe, err := victim.StdoutPipe()
			require.NoError(t, err)
			require.NoError(t, victim.Start())
			said := bufio.NewReader(pipe)
			require.NoError(t, failure(said.Peek(1)))
			time.Sleep(time.Duration(rng.IntN(1000)) * time.Millisecond)
			require.NoError(t, victim.Process.Kill())
			out, err := io.ReadAll(said)
			require.NoError(t, err)
			require.ErrorContains(t, victim.Wait(), "killed", string(out))
			for line := range strings.Lines(string(out)) {
				at, err := strconv.ParseInt(strings.TrimSpace(line), 10, 64)
				require.NoError(t, err, string(out))
				acknowledged = append(acknowledged, at)
			}
			reports, err := f.Imports(t.Context())
			require.NoError(t, err)
			stages[reports[0].Stage]++
		}
		require.Equal(t, ingest.Done, f.add(ingest.Options{}, folder).Stage)

		day := f.open(Day{Date: date.Add(1 + n)})
		require.False(t, day.Analysing)
		require.Len(t, day.Recordings, 2)
		require.Len(t, day.Moments, perCard+3)
	}
	t.Logf("%d labels acknowledged; stages at the kills: %v", len(acknowledged), stages)

	require.NotEmpty(t, acknowledged)
	events := f.open(ownersDay).Events
	for _, at := range acknowledged {
		event, _ := eventAt(events, at)
		require.Equal(t, activityAt(at), event.Activity)
	}
	copied, err := Backup(t.Context(), f.data, t.TempDir()) // this checks every file
	require.NoError(t, err)
	require.Equal(t, 40+cards*(perCard+1), copied.Files)
	require.Len(t, f.copies(), copied.Files, "nothing is left half-written")
	require.Equal(t, []string{"ok"}, querySQL[string](f, `PRAGMA integrity_check`))
}

// liveUntilKilled imports a card and meanwhile labels one millisecond after
// another, printing each once it is acknowledged.
func liveUntilKilled(t *testing.T) {
	f := openFixture(t, os.Getenv(victimData))
	round, err := strconv.ParseInt(os.Getenv(victimRound), 10, 64)
	require.NoError(t, err)
	require.NoError(t, failure(f.lib.BeginImport(t.Context(), f.User, ingest.Options{Paths: []string{os.Getenv(victimCard)}, Zone: zone})))
	f.work()
	for at := nine.UnixMilli() + round*20*diary.Second; ; at++ {
		f.edit(Label, diary.Span{Start: at, End: at + 1}, activityAt(at))
		fmt.Println(at)
		time.Sleep(5 * time.Millisecond)
	}
}

func activityAt(at int64) string { return fmt.Sprint("activity ", at%7) }
