package main

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/server/internal/media/drawn"
	"egolens/server/internal/research/report"
	"egolens/shared/practice"
)

func TestEvaluate(t *testing.T) {
	dir := workspace(t)
	table := drawnTable(t, dir)
	first := runJSON[report.Evaluation](t, "evaluate", table, quick)

	t.Run("unasked it holds out people, beside a random split", func(t *testing.T) {
		require.Equal(t, "person", first.By)
		require.Equal(t, 4, first.Folds)
		require.Len(t, first.Predictions, 12)
		require.GreaterOrEqual(t, first.Correct, 9)
		require.NotNil(t, first.RandomAccuracy)
	})
	t.Run("a second run needs no network and gives the same", func(t *testing.T) {
		require.Equal(t, first, runJSON[report.Evaluation](t, "evaluate", table, quick, "--weights", t.TempDir()))
	})
	t.Run("each way of splitting", func(t *testing.T) {
		for by, want := range map[string][2]int{"Person": {12, 4}, "episode": {12, 12}, "random": {12, 5}, "stratified": {3, 1}} {
			got := runJSON[report.Evaluation](t, "evaluate", table, quick, "--by", by)
			require.Equal(t, want, [2]int{got.Examples, got.Folds}, by)
			require.Nil(t, got.RandomAccuracy)
		}
	})
	t.Run("recipes are compared on the same folds", func(t *testing.T) {
		got := runJSON[[]report.Evaluation](t, "evaluate", table, quick, "--compare", "default,pooling=max:no-centre:streams=motion")
		require.Len(t, got, 2)
		require.Equal(t, first.Report, got[0].Report)
		require.Equal(t, "mobilenetv3 mmsp, motion", got[1].Recipe.Spec.String()[:24])
		require.EqualValues(t, "max", got[1].Recipe.Pooling)
	})
	t.Run("a rare activity is named and still scored, and labels stay text", func(t *testing.T) {
		odd, page := filepath.Join(dir, "odd.csv"), filepath.Join(dir, "report.html")
		require.NoError(t, os.WriteFile(odd, []byte(strings.Replace(readText(t, table), ",waving,", ",<b>&,", 1)), 0o600))
		out, log, err := egolens(t, "evaluate", odd, quick, "--html", page)
		require.NoError(t, err)
		require.Contains(t, log, `warning: "<b>&" has only one example (odd.csv, row 2)`)
		require.Contains(t, out, "12 examples, each person held out in turn")
		require.Regexp(t, `<b>& +1 +0.0% +0.0% +0.0%`, out)
		require.Contains(t, readText(t, page), `<img src="data:image/jpeg;base64,`)
		require.Contains(t, readText(t, page), `<th scope="row">&lt;b&gt;&amp;</th>`)

		mustRun(t, "evaluate", odd, quick, "--html", page, "--no-pictures")
		require.NotContains(t, readText(t, page), "<img")
	})
	t.Run("faults name their cause", func(t *testing.T) {
		for args, want := range map[string]string{
			"--by room": `no column "room"`,
			"--by person --only person=" + first.Groups[0].Name: "leaves nothing to train on",
			"--folds 1":                 "2 or more",
			"--recipe best":             "mmsp-tpmm",
			"--recipe fc6-forest":       "takes no samples from video",
			"--pooling median":          "median",
			"--compare default:speed=2": "--compare default:speed=2: unknown flag",
			"--html " + table:           "not a file that egolens may replace",
		} {
			_, _, err := egolens(t, append([]string{"evaluate", table, quick}, strings.Fields(args)...)...)
			require.ErrorContains(t, err, want, args)
		}
		require.NoError(t, os.WriteFile(first.Predictions[1].Path, []byte("not a video"), 0o600))
		_, _, err := egolens(t, "evaluate", table, quick)
		require.ErrorContains(t, err, "clips.csv, row 3: "+first.Predictions[1].Path)
	})
}

// drawnDay draws twelve episodes of eight photos, half a minute apart, and
// returns their table. Each figure stands for a place, and is the label.
func drawnDay(t *testing.T, dir string) string {
	t.Helper()
	clock := func(layout string, photo int) string { return fmt.Sprintf(layout, 8, photo/2, photo%2*30) }
	rows := "path,label,start,end\n"
	for episode := range 12 {
		figure, first := practice.Figure(1+episode%3), 8*episode
		for photo := first; photo < first+8; photo++ {
			path := filepath.Join(dir, "day", clock("%02d%02d%02d.jpg", photo))
			require.NoError(t, drawn.Photo(path, figure, practice.Activities[episode%4], 0.37*float64(photo)))
		}
		rows += fmt.Sprintf("day,place %d,%s,%s\n", figure, clock("%d:%02d:%02d", first), clock("%d:%02d:%02d", first+7))
	}
	table := filepath.Join(dir, "day.csv")
	require.NoError(t, os.WriteFile(table, []byte(rows), 0o600))
	return table
}

// chanceOfTheDay is three standard deviations above guessing at drawnDay's photos.
const chanceOfTheDay = 1.0/3 + 0.14

// Any step that learnt from held-out labels would lift the score above chance.
func TestShuffledLabelsScoreChance(t *testing.T) {
	table := drawnDay(t, workspace(t))
	for _, recipe := range []string{"default", "smoothing=0:no-centre", "classifier=forest", "classifier=forest:inputs=vector+prob"} {
		args := []string{"evaluate", table, quick, "--by=episode", "--folds=4", "--compare", recipe}
		honest := runJSON[[]report.Evaluation](t, args...)[0]
		require.Equal(t, 96, honest.Examples)
		require.Greater(t, honest.Accuracy, 0.9, recipe)
		shuffled := runJSON[[]report.Evaluation](t, append(args, "--shuffle-labels")...)[0]
		require.Less(t, shuffled.Accuracy, chanceOfTheDay, recipe)
	}
}

func TestEachTableOfComparisonsIsMadeOfValidRecipes(t *testing.T) {
	for _, name := range slices.Sorted(maps.Keys(tables)) {
		rivals, err := contenders(recipeFlags{}, []string{name}, name == "photo-paper")
		require.NoError(t, err, name)
		require.Len(t, rivals, len(tables[name]))
	}
}

func TestTheVideoPapersRecipeOnWeizmann(t *testing.T) {
	workspace(t)
	requireFloor(t, "weizmann/clips.csv --by person --recipe mmsp-tpmm")
}

func TestDemo(t *testing.T) {
	dir := workspace(t)
	out, log, err := egolens(t, "demo", quick, "--figures=3", "--keep", dir)
	require.NoError(t, err, log)
	require.Contains(t, log, "These clips are drawn")
	require.Regexp(t, `(1[0-5]|9) of 15 drawn clips of held-out figures were named rightly: \d+%, where chance is 20%`, out)
	require.Len(t, filesIn(t, dir), 16)

	only := filepath.Join(dir, "only")
	require.Equal(t, filepath.Join(only, "clips.csv")+"\n", mustRun(t, "demo", "--figures=2", "--seconds=0.5", "--draw", only, "--weights", t.TempDir()))
	require.Empty(t, filesIn(t, os.Getenv("EGOLENS_CACHE")))
}
