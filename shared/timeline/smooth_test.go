package timeline

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

var letters = []string{"a", "b", "c"}

// spelt returns an answer a second for each letter, which has a confidence of
// 0.8. A question mark fits nothing, and a space is a second without an answer.
func spelt(text string) (answers []Answer) {
	for i, letter := range text {
		answer := Answer{Span: Span{float64(i), float64(i + 1)}, Fit: 1}
		scores := make([]float64, len(letters))
		switch letter {
		case ' ':
			continue
		case '?':
			answer.Fit = 0.1
		default:
			scores[letter-'a'] = math.Log(8)
		}
		answer.Top = Rank(letters, scores, 1)
		answers = append(answers, answer)
	}
	return answers
}

func cut(answers []Answer, s Smoothing) []Episode {
	smoother := NewSmoother(letters, s)
	for _, answer := range answers {
		smoother.Add(answer)
	}
	return smoother.Episodes()
}

func TestSmoothingRemovesFlickerButNeverCrossesAGap(t *testing.T) {
	for _, c := range []struct {
		text, want string
		smoothing  Smoothing
	}{
		{"aabaaccbcc", "aabaaccbcc", Smoothing{}},
		{"aabaaccbcc", "aaaaaccccc", Smoothing{Penalty: 2}},
		{"aaa b aaa", "aaaaaaa", Smoothing{Penalty: 9, Gap: 1}},
		{"aaa  b  aaa", "aaabaaa", Smoothing{Penalty: 9, Gap: 1}},
		{"bb???bb", "bbbbbbb", Smoothing{Penalty: 1}},
		{"", "", Smoothing{}},
	} {
		require.Equal(t, c.want, strings.Join(c.smoothing.Labels(spelt(c.text)), ""), c.text)
	}
}

func TestEpisodes(t *testing.T) {
	episodes := cut(spelt("aa aa????bbb   bb"), Smoothing{Penalty: 2, Gap: 2})
	require.Len(t, episodes, 4)
	for i, want := range []Episode{
		{Span: Span{0, 5}, Label: "a", Confidence: 0.8, Fit: 1, First: 0, Last: 3},
		{Span: Span{5, 9}, Label: "", Confidence: 0.9, Fit: 0.1, First: 4, Last: 7},
		{Span: Span{9, 12}, Label: "b", Confidence: 0.8, Fit: 1, First: 8, Last: 10},
		{Span: Span{15, 17}, Label: "b", Confidence: 0.8, Fit: 1, First: 11, Last: 12},
	} {
		require.InDelta(t, want.Confidence, episodes[i].Confidence, 1e-9)
		require.Len(t, episodes[i].Top, len(letters))
		require.InDelta(t, want.Fit, episodes[i].Fit, 1e-9)
		want.Confidence, want.Fit, want.Top = episodes[i].Confidence, episodes[i].Fit, episodes[i].Top
		require.Equal(t, want, episodes[i])
	}
}

func TestOverlappingWindowsMeetHalfway(t *testing.T) {
	answers := spelt("aabb")
	for i := range answers {
		answers[i].End++
	}
	episodes := cut(answers, Smoothing{})
	require.Equal(t, []Span{{0, 2.5}, {2.5, 5}}, []Span{episodes[0].Span, episodes[1].Span})
}

func TestSmootherFindsTheBestOfAllLabellings(t *testing.T) {
	const n = 6
	rng := rand.New(rand.NewPCG(3, 3))
	for range 20 {
		s, answers := Smoothing{Penalty: 2 * rng.Float64()}, spelt(strings.Repeat("a", n))
		for i := range answers {
			answers[i].Top = Rank(letters, []float64{rng.Float64(), rng.Float64(), rng.Float64()}, 3)
		}
		worth := func(labels []string) (sum float64) {
			for i, label := range labels {
				sum += weigh(answers[i], letters).logs[label[0]-'a']
				if i > 0 && label != labels[i-1] {
					sum -= s.Penalty
				}
			}
			return sum
		}
		best, labels := math.Inf(-1), make([]string, n)
		for code := range 3 * 3 * 3 * 3 * 3 * 3 {
			for i := range labels {
				labels[i], code = letters[code%3], code/3
			}
			best = max(best, worth(labels))
		}
		require.InDelta(t, best, worth(s.Labels(answers)), 1e-9)
	}
}

func TestSmootherKeepsRunsNotAnswers(t *testing.T) {
	smoother := NewSmoother(letters, Smoothing{Penalty: 3})
	for _, answer := range spelt(strings.Repeat("aaab", 500) + strings.Repeat("c", 500)) {
		smoother.Add(answer)
	}
	kept := map[*run]bool{}
	for _, p := range smoother.paths {
		for r := p.last; r != nil; r = r.previous {
			kept[r] = true
		}
	}
	require.Less(t, len(kept), 10)
}

func TestBlendIsTheGeometricMean(t *testing.T) {
	blend := Blend(spelt("ab?"))
	require.Equal(t, Span{0, 3}, blend.Span)
	require.InDelta(t, 0.7, blend.Fit, 1e-9)
	for i, want := range []float64{0.4, 0.4, 0.2} {
		require.InDelta(t, want, blend.Top[i].Confidence, 1e-9)
	}
}
