package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/server/internal/media/drawn"
	"egolens/server/internal/research/report"
	"egolens/shared/codebook"
	"egolens/shared/model/words"
	"egolens/shared/practice"
	"egolens/shared/testkit"
	"egolens/shared/vec"
)

// drawnBook has one activity that the drawn figures do, in German, and two that they do not.
const drawnBook = `activity,description
Zeichentrick,eine gezeichnete Figur in einem Zimmer
driving,
=cooking,stirring a pan on the stove
`

func TestModelsFromWords(t *testing.T) {
	dir := workspace(t)
	book, file, photo := filepath.Join(dir, "book.csv"), filepath.Join(dir, "words.egolens"), filepath.Join(dir, "photo.jpg")
	require.NoError(t, os.WriteFile(book, []byte(drawnBook), 0o600))
	require.NoError(t, drawn.Photo(photo, 1, practice.Waving, 0))

	t.Run("a code book alone gives a model for photos and video", func(t *testing.T) {
		require.Contains(t, mustRun(t, "train", "--codebook", book, "--out", file), "knows 3 of its 3 activities from words alone: =cooking, Zeichentrick, driving")
		clip := drawnClip(t, filepath.Join(dir, "clip.mp4"), 2, 2, practice.Squatting)
		answers := runJSON[[]report.Answer](t, "classify", file, photo, clip)
		require.Len(t, answers, 2)
		for _, answer := range answers {
			require.Equal(t, new("Zeichentrick"), answer.Label)
			require.Len(t, answer.Top, 3)
		}
	})
	t.Run("what is none of the activities gets no label", func(t *testing.T) {
		outline := filepath.Join(dir, "book.txt")
		require.NoError(t, os.WriteFile(outline, []byte("driving\ncooking\n"), 0o600))
		mustRun(t, "train", "--codebook", outline, "--out", file, "--weights", t.TempDir(), "--no-cache") // built-in words need no weights
		answer := runJSON[[]report.Answer](t, "classify", file, photo)[0]
		require.Nil(t, answer.Label)
		require.Len(t, answer.Top, 2)
		require.Less(t, answer.Top[0].Confidence+answer.Top[1].Confidence, 0.5)
	})
	t.Run("examples teach what the words do not say", func(t *testing.T) {
		table := drawnDay(t, dir)
		only := "--only=label=place 1,place 2"
		none := runJSON[report.Evaluation](t, "evaluate", table, only, "--shots=0")
		require.Equal(t, 64, none.Examples)
		require.Equal(t, "from words alone", none.Split())
		require.Nil(t, none.RandomAccuracy)
		one := runJSON[report.Evaluation](t, "evaluate", table, only, "--shots=1")
		require.Greater(t, one.Correct, max(none.Correct, 56))

		require.NoError(t, os.WriteFile(book, []byte("activity\nplace 1\ndriving\n"), 0o600))
		out := mustRun(t, "train", table, "--codebook", book, "--recipe=words", "--out", file)
		require.Contains(t, out, "trained on 32 examples of place 1; knows 1 of its 2 activities from words alone: driving")

		for args, want := range map[string]string{"--shots=-1": "0 or more", "--shots=0 --recipe=default": "learns only from examples", "--shots=1 --backbone=vgg16": "siglip2"} {
			_, _, err := egolens(t, append([]string{"evaluate", table}, strings.Fields(args)...)...)
			require.ErrorContains(t, err, want, args)
		}
	})
	t.Run("faults name their cause", func(t *testing.T) {
		for args, want := range map[string]string{
			"":                                      "nothing to learn from",
			"--codebook adl --recipe default":       "name a dataset",
			"--codebook adl --timeline":             "how to read a dataset",
			"--codebook missing.csv":                "or name a file",
			"--codebook " + book + " --out " + book: "not a file that egolens may replace",
		} {
			_, _, err := egolens(t, append([]string{"train", "--out", file}, strings.Fields(args)...)...)
			require.ErrorContains(t, err, want, args)
		}
	})
}

func TestTheShippedVectorsAreTheTextTowers(t *testing.T) {
	workspace(t)
	var log transcript
	source, release := sourceFlags{}.source(t.Context(), console{&log, &log}, onnxFileFlag{})
	defer release()
	// The mark makes it a new term, which the tower reads as the same tokens.
	meanings, err := words.Describe(t.Context(), []codebook.Code{
		{Name: "1", Descriptions: []string{"playing the piano"}}, {Name: "2", Descriptions: []string{"playing▁the piano"}},
	}, source.Phrases)
	require.NoError(t, err)
	require.Greater(t, vec.Dot(meanings[0].Senses[0], meanings[1].Senses[0]), float32(0.99))
}

// These are the runs of docs/results.md that start from words.
func TestAccuracyOfWords(t *testing.T) {
	testkit.Accuracy(t)
	workspace(t)
	for _, set := range []string{"egtea/photos.csv --by person --codebook testdata/egtea.csv", "edub-day/activities.csv --by episode"} {
		for _, taught := range []string{" --shots 0", " --shots 1", " --recipe words"} {
			t.Run(set+taught, func(t *testing.T) { requireFloor(t, set+taught) })
		}
	}
}
