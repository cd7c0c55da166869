package propose

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/shared/codebook"
	"egolens/shared/diary"
	"egolens/shared/model/words"
	"egolens/shared/vec"
)

// views has what each letter of a made-up event shows, in the words that ship with egolens.
var views = map[rune][]string{
	'w': {"walking along a pavement in a city street"},
	'd': {"driving a car with hands on the steering wheel"},
	'c': {"stirring a pan on the stove"},
	's': {"the empty sky"},
	'^': {"a ceiling"},
	'?': {"reading an open book", "stirring a pan on the stove", "watering plants", "playing the piano", "lifting weights in a gym"},
}

// eventsOf makes up an event for each word, with a picture for each letter. As in real
// footage, a picture's vector has only a small part in common with that of its words.
func eventsOf(t *testing.T, day string) (events []event) {
	var at int64
	for word := range strings.FieldsSeq(day) {
		e := event{Span: diary.Span{Start: at, End: at + int64(len(word))}}
		for _, letter := range word {
			meanings, err := words.Describe(t.Context(), []codebook.Code{{Descriptions: views[letter]}}, nil)
			require.NoError(t, err)
			vector := make([]float32, len(meanings[0].Senses[0]))
			for _, sense := range meanings[0].Senses {
				vec.AddScaled(vector, 0.4/float32(len(views[letter])), sense)
			}
			e.pictures, at = append(e.pictures, picture{at, vector, words.Blank(vector)}), at+1
		}
		events = append(events, e)
	}
	return events
}

func TestEverydayActivitiesAreNamedByEvent(t *testing.T) {
	general, err := everyday()
	require.NoError(t, err)
	for _, c := range []struct{ name, day, want string }{
		{"each event has its own activity", "www ddd ccc", "walking outdoors|driving|cooking"},
		{"a stray picture does not split an event", "wwwwdwwww", "walking outdoors"},
		{"a lasting change does", "wwwwwwwwdddddddd", "walking outdoors|driving"},
		{"sky takes its event's label", "ddddssssssssdddd", "driving"},
		{"and so does a ceiling", "^^^^cccccccc^^^^", "cooking"},
		{"what is like many activities gets none", "www ??? ddd", "walking outdoors|driving"},
	} {
		t.Run(c.name, func(t *testing.T) {
			proposals, err := namer{model: general, choose: byCategory}.name(eventsOf(t, c.day))
			require.NoError(t, err)
			var names []string
			for _, proposal := range proposals {
				_, name, _ := strings.Cut(proposal.Value.Activity, diary.Levels)
				names = append(names, name)
			}
			require.Equal(t, c.want, strings.Join(names, "|"))
			require.EqualValues(t, len(strings.NewReplacer(" ", "", "?", "").Replace(c.day)), proposals.Len())
		})
	}
}

func TestPartsOfOneSceneSettleCloseCallsOnly(t *testing.T) {
	labelOf := func(odd part) string {
		parts := []part{odd}
		for i := range int64(5) {
			parts = append(parts, part{Span: diary.Span{Start: 10 + 2*i, End: 11 + 2*i}, scene: []float32{1, 0}, evidence: []float64{0, -4}, fit: 1})
		}
		return agree([]string{"usual", "zany"}, parts)[0].Label()
	}
	apart, touching := diary.Span{End: 1}, diary.Span{End: 10}
	require.Equal(t, "usual", labelOf(part{Span: apart, scene: []float32{1, 0}, evidence: []float64{-1, 0}, fit: 1}))
	require.Equal(t, "zany", labelOf(part{Span: apart, scene: []float32{1, 0}, evidence: []float64{-6, 0}, fit: 1}), "clear evidence")
	require.Equal(t, "zany", labelOf(part{Span: touching, scene: []float32{0, 1}, evidence: []float64{-0.5, 0}, fit: 1}), "another scene")
	require.Equal(t, "usual", labelOf(part{Span: touching, scene: []float32{0, 1}, evidence: []float64{-0.5, 0}, fit: 1, blank: 1}), "only sky")
}
