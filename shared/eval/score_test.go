package eval_test

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/shared/eval"
	"egolens/shared/timeline"
)

//go:embed testdata/metrics.json
var reference []byte

func TestScoreEqualsScikitLearn(t *testing.T) {
	var want struct {
		Labels            string
		Top               []string
		Accuracy, TopFive float64
		Interval, Macro   []float64
		Activities        [][]float64
		Confusion         [][]int
	}
	require.NoError(t, json.Unmarshal(reference, &want))
	var outcomes []eval.Outcome
	for i, label := range want.Labels {
		outcome := eval.Outcome{Example: i, Label: string(label)}
		for _, guess := range want.Top[i] {
			outcome.Top = append(outcome.Top, timeline.Guess{Label: string(guess)})
		}
		outcomes = append(outcomes, outcome)
	}

	got := eval.Score(outcomes)
	const tolerance = 1e-12
	require.InDelta(t, want.Accuracy, got.Accuracy, tolerance)
	require.InDelta(t, want.TopFive, got.TopFive, tolerance)
	require.InDeltaSlice(t, want.Interval, got.Interval[:], tolerance)
	require.InDeltaSlice(t, want.Macro, []float64{got.MacroPrecision, got.MacroRecall, got.MacroF1}, tolerance)
	require.Equal(t, want.Confusion, got.Confusion)
	require.Len(t, got.Activities, len(want.Activities))
	for i, a := range got.Activities {
		row := []float64{a.Precision, a.Recall, a.F1}
		require.InDeltaSlice(t, want.Activities[i], row, tolerance, a.Label)
	}
}

func outcome(label, answer, group string) eval.Outcome {
	return eval.Outcome{Label: label, Group: group, Top: []timeline.Guess{{Label: answer, Confidence: 1}}}
}

func TestNearCopiesDoNotNarrowTheInterval(t *testing.T) {
	// Ten episodes, of which two are wrong throughout.
	score := func(copies int) eval.Report {
		var outcomes []eval.Outcome
		for i := range 10 * copies {
			answer := "walk"
			if i%10 < 2 {
				answer = "run"
			}
			outcomes = append(outcomes, outcome("walk", answer, fmt.Sprint(i%10)))
		}
		return eval.Score(outcomes)
	}
	once, copied := score(1), score(50)
	require.InDeltaSlice(t, once.Interval[:], copied.Interval[:], 1e-9)
	require.Equal(t, eval.GroupScore{Name: "2", Examples: 50, Correct: 50, Accuracy: 1}, copied.Groups[2])
}

func TestScoreOfNothingIsJSON(t *testing.T) {
	text, err := json.Marshal(eval.Score(nil))
	require.NoError(t, err)
	require.NotContains(t, string(text), "null")
}

func ExampleScore() {
	report := eval.Score([]eval.Outcome{
		outcome("eat", "eat", "monday"), outcome("read", "eat", "monday"),
		outcome("eat", "eat", "tuesday"), outcome("read", "read", "tuesday"),
	})
	fmt.Println(report.Accuracy, report.Chance, report.Confusion)
	// Output: 0.75 0.5 [[2 0] [1 1]]
}
