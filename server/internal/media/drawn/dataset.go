package drawn

import (
	"context"
	"encoding/csv"
	"fmt"
	"io"
	"path/filepath"
	"runtime"

	"golang.org/x/sync/errgroup"

	"egolens/shared/practice"
)

// Dataset writes a clip of each of the figures numbered 1 to figures doing each
// activity, as folder/ACTIVITY/figure-N.mp4. It returns the path of their table,
// folder/clips.csv, which has the columns path, label and person.
func Dataset(ctx context.Context, folder string, figures int, activities []practice.Activity, seconds float64) (string, error) {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	rows := [][]string{{"path", "label", "person"}}
	for figure := 1; figure <= figures; figure++ {
		for _, activity := range activities {
			person := fmt.Sprintf("figure-%d", figure)
			name := fmt.Sprintf("%s/%s.mp4", activity, person)
			rows = append(rows, []string{name, string(activity), person})
			clip := Clip{Figure: practice.Figure(figure), Activities: []practice.Activity{activity}, Seconds: seconds}
			group.Go(func() error { return Video(ctx, filepath.Join(folder, name), clip) })
		}
	}
	if err := group.Wait(); err != nil {
		return "", err
	}
	table := filepath.Join(folder, "clips.csv")
	return table, write(table, func(w io.Writer) error { return csv.NewWriter(w).WriteAll(rows) })
}
