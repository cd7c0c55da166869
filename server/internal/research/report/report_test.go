package report_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/server/internal/research/report"
	"egolens/shared/eval"
	"egolens/shared/recipes"
	"egolens/shared/timeline"
)

// evaluation has an example for each "label>answer", in two groups and with
// rising confidence. Each pair of neighbours is an episode.
func evaluation(t *testing.T, answers ...string) report.Evaluation {
	t.Helper()
	recipe, err := recipes.Find("mmsp-tpmm", false)
	require.NoError(t, err)
	e := report.Evaluation{Dataset: "clips.csv", By: "person", Folds: 2, Name: recipe.Name, Recipe: recipe}
	var outcomes []eval.Outcome
	for i, pair := range answers {
		cut := strings.LastIndex(pair, ">")
		top := []timeline.Guess{{Label: pair[cut+1:], Confidence: float64(i+1) / float64(len(answers))}}
		o := eval.Outcome{Example: i, Label: pair[:cut], Group: fmt.Sprint("p", i%2), Top: top}
		outcomes = append(outcomes, o)
		e.Predictions = append(e.Predictions, report.Prediction{
			Path: fmt.Sprint(i, ".mp4"), Label: o.Label, Predicted: o.Predicted(), Episode: fmt.Sprint(i / 2), Top: top,
		})
	}
	e.Report = eval.Score(outcomes)
	return e
}

func text(t *testing.T, evaluations ...report.Evaluation) string {
	t.Helper()
	var out strings.Builder
	require.NoError(t, report.WriteText(&out, evaluations...))
	return out.String()
}

func page(t *testing.T, evaluations ...report.Evaluation) string {
	t.Helper()
	var out strings.Builder
	require.NoError(t, report.WriteHTML(&out, func(report.Prediction) []byte { return []byte("jpeg") }, evaluations...))
	return out.String()
}

func TestTextLinesUpWideLetters(t *testing.T) {
	got := text(t, evaluation(t, "eat>eat", "eat>読む", "読む>読む", "読む>読む"))
	require.Contains(t, got, "clips.csv: 4 examples, each person held out in turn\n")
	require.Contains(t, got, `
  Activity  Examples  Precision  Recall     F1
  eat              2     100.0%   50.0%  66.7%  ━━━━━━━━━━━━━╸
  読む             2      66.7%  100.0%  80.0%  ━━━━━━━━━━━━━━━━
`)
	require.Regexp(t, `1 eat +1 +1\n +2 読む +· +2\n`, got)
}

func TestTopFiveNeedsSixActivities(t *testing.T) {
	answers := []string{"a>a", "b>b", "c>c", "d>d", "e>e", "f>f"}
	five, six := evaluation(t, answers[:5]...), evaluation(t, answers...)
	for _, write := range []func(*testing.T, ...report.Evaluation) string{text, page} {
		require.NotContains(t, write(t, five)+write(t, five, five), "Top five")
		require.Contains(t, write(t, six), "Top five")
		require.Contains(t, write(t, six, six), "Top five")
	}
}

func TestUsersTextStaysText(t *testing.T) {
	e := evaluation(t, "<script>x</script>>a", "\x1b[2J\"=>a", "a>a")
	e.Dataset, e.Warnings = "</title><script>", []string{"<script>"}
	require.NotContains(t, text(t, e), "\x1b")
	for _, got := range []string{page(t, e), page(t, e, e)} {
		require.NotContains(t, got, "<script")
		require.NotContains(t, got, "ZgotmplZ", "html/template refused a value")
		require.NotRegexp(t, `https?:`, got)
	}

	var table strings.Builder
	guess := []timeline.Guess{{Label: "=1+1", Confidence: 1}}
	answer := report.NewAnswer("-a.mp4", timeline.Answer{Top: guess}, []timeline.Episode{{Span: timeline.Span{End: 1.5}, Label: "=1+1", Confidence: 1}}, nil)
	require.NoError(t, report.WriteAnswersCSV(&table, []report.Answer{answer}))
	require.Equal(t, "\ufeffpath,label,start,end,confidence\n'-a.mp4,'=1+1,0,1.5,1.000\n", table.String())
}

func TestMistakesAreTheMostConfidentOfEachEpisode(t *testing.T) {
	e := evaluation(t, "a>b", "a>b", "b>a", "b>b", "a>b", "a>b")
	var paths []string
	for _, p := range e.Mistakes(2) {
		paths = append(paths, p.Path)
	}
	require.Equal(t, []string{"5.mp4", "2.mp4"}, paths)
	require.Equal(t, 3, strings.Count(page(t, e), "<img "))
}

func TestManyActivitiesListTheCommonestConfusions(t *testing.T) {
	answers := []string{"1>2", "1>2"}
	for i := range 50 {
		answers = append(answers, fmt.Sprintf("%d>%d", i, i))
	}
	e := evaluation(t, answers...)
	require.Regexp(t, `Taken for +Times\n +1 +2 +2\n`, text(t, e))
	require.Contains(t, page(t, e), `<th scope="row">1</th><td>2</td><td>2</td>`)
}

func TestWhatIsNotKnownIsNull(t *testing.T) {
	unfit := timeline.Answer{Top: []timeline.Guess{{Label: "eat", Confidence: 1}}}
	answer := report.NewAnswer("a.jpg", unfit, []timeline.Episode{{Confidence: 1, Top: unfit.Top}}, []report.Photo{{Path: "a.jpg"}})
	got, err := json.Marshal(answer)
	require.NoError(t, err)
	require.JSONEq(t, `{"path": "a.jpg", "label": null, "top": [{"label": "eat", "confidence": 1}], "episodes": [
		{"start": null, "end": null, "label": null, "confidence": 1, "top": [{"label": "eat", "confidence": 1}], "photos": ["a.jpg"]}]}`, string(got))
}
