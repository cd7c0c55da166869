package studio

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"egolens/shared/codebook"
	"egolens/shared/feature"
	"egolens/shared/model"
	"egolens/shared/model/train"
	"egolens/shared/model/words"
	"egolens/shared/recipes"
	"egolens/wasm/media"
	"egolens/wasm/phrases"
	"egolens/wasm/project"
)

var wordsOn = args{"name": feature.Words.Backbone}

// startEveryday is the start with no recording.
func (t *tab) startEveryday() {
	t.Helper()
	t.do("setBackbone", wordsOn)
	t.do("setEveryday", args{"on": true})
}

// say adds activities, and waits for their words to be read.
func (t *tab) say(names ...string) {
	t.Helper()
	for _, name := range names {
		t.do("addActivity", args{"name": name})
	}
	t.wait(1)
}

func (t *tab) describe(name, description string) {
	t.Helper()
	t.do("renameActivity", args{"id": t.activity(name), "name": name, "description": description})
	t.wait(1)
}

// act records a take of an activity in a scene.
func (t *tab) act(activity, scene string) {
	t.Helper()
	t.film(scene)
	t.do("record", args{"activities": []string{t.activity(activity)}, "countdown": 1})
	t.catchUp()
}

func TestEverydayActivitiesNeedNoTakeNoMotionAndNoTextTower(t *testing.T) {
	inTab(t, func(t *tab) {
		t.extractor.lack(feature.TextTower)
		t.refuses("setEveryday", args{"on": true}, "turn words on first")
		t.startEveryday()
		require.Len(t, t.state().Model.Labels, len(codebook.Everyday().Codes))
		require.Equal(t, feature.Appearance, t.state().Project.Streams)
		t.do("setSource", camera)
		require.Equal(t, "cooking", t.label("cooking"))
		require.Equal(t, "driving", t.label("driving"))
		require.Zero(t, t.extractor.asked()[feature.Motion])
		require.Zero(t, t.extractor.read())

		t.do("explain", args{"on": true})
		t.wait(1)
		why := t.live().Reading.Why
		driving, _ := codebook.Everyday().Code("driving")
		require.Len(t, why.Matches, 3)
		require.ElementsMatch(t, driving.Descriptions, why.Matches[0].Descriptions)
		require.Equal(t, driving.Descriptions[0], why.Matches[0].Descriptions[0])
		require.InDelta(t, slices.Max(t.live().Reading.Scores), why.Matches[0].Score, 0)
		require.Empty(t, why.Streams)
		require.Empty(t, t.events("notice"))
	})
}

func TestTypedWordsGoLiveAndAreReadOnlyOnce(t *testing.T) {
	inTab(t, func(t *tab) {
		t.startEveryday()
		t.do("setSource", camera)
		t.do("eraseTakes", nil) // of which there are none, so the model stays the project's own
		t.say("juggling")
		require.Equal(t, "juggling", t.label("juggling"))

		t.rename("juggling", "編み物")
		t.wait(1)
		require.Equal(t, "編み物", t.label("編み物"))
		t.describe("編み物", " throwing  three balls \r\n\n spinning plates")
		require.Equal(t, "編み物", t.label("balls"))
		require.Equal(t, "編み物", t.label("plates"))

		t.extractor.read()
		t.do("undo", nil)
		t.do("undo", nil)
		require.Equal(t, "juggling", t.label("juggling"))
		require.False(t, t.holds("three balls"), "words that are no longer in use are not stored")

		t.reload()
		t.do("setSource", camera)
		require.Equal(t, "Removed 40 everyday activities", t.report("setEveryday", args{"on": false}).Text)
		require.Equal(t, []string{"juggling"}, t.state().Model.Labels)
		require.Equal(t, "juggling", t.label("juggling"))
		require.Equal(t, "none of these", t.label("cooking"))

		t.do("importFile", args{"file": decode[media.File](t, t.do("exportProject", nil))})
		t.say("cooking")
		require.Equal(t, []string{"cooking", "juggling"}, t.state().Model.Labels)
		require.Zero(t, t.extractor.read())
		require.Empty(t, t.events("notice"))
	})
}

func TestWordsOutlastAMissingTowerAndALostServer(t *testing.T) {
	inTab(t, func(t *tab) {
		t.extractor.lack(feature.TextTower)
		t.startEveryday()
		t.do("setSource", camera)
		t.say("juggling", "knitting")
		require.Equal(t, &phrases.State{NeedsDownload: true}, t.state().Phrases)
		require.Len(t, t.state().Project.Unread, 2)
		require.Equal(t, "cooking", t.label("cooking"))
		t.act("knitting", "wool")
		require.Equal(t, "knitting", t.label("wool"), "a take does without words")

		t.reload()
		t.extractor.set(func() { t.extractor.lacks, t.extractor.takes = "", 4*time.Second })
		t.wait(8)
		t.serverDown(true)
		t.wait(20)
		require.Len(t, t.state().Project.Unread, 2)
		t.extractor.set(func() { t.extractor.takes = 0 })
		t.serverDown(false)
		t.wait(5)
		require.Nil(t, t.state().Phrases)
		require.Contains(t, t.state().Model.Labels, "juggling")
		require.Empty(t, t.events("notice"))
	})
}

func TestBadWordsAreRefusedAndChangeNothing(t *testing.T) {
	inTab(t, func(t *tab) {
		t.do("setBackbone", wordsOn)
		t.say("<b>%s</b>")
		before, id := t.state().Project, t.activity("<b>%s</b>")
		require.Equal(t, []string{"<b>%s</b>"}, t.state().Model.Labels)
		t.refuses("addActivity", args{"name": " "}, "has no name")
		t.refuses("addActivity", args{"name": strings.Repeat("a", 10000)}, "10000 characters")
		t.refuses("renameActivity", args{"id": id, "name": "", "description": "fine"}, "has no name")
		t.refuses("renameActivity", args{"id": id, "name": "fine", "description": strings.Repeat("é", 10000)}, "has 10000 characters; shorten it to 500")
		t.refuses("renameActivity", args{"id": id, "name": "fine", "description": strings.Repeat("a\n", 30)}, "30 lines")
		require.Equal(t, before, t.state().Project)

		// Nothing is left of this name once it is tidied for the network.
		t.say("...")
		t.do("setSource", camera)
		t.do("explain", args{"on": true, "label": "..."})
		t.wait(2)
		require.Equal(t, "...", t.live().Reading.Why.Label)
		require.Empty(t, t.events("notice"))
	})
}

func TestTakesAddMotionToWordsAndAreScored(t *testing.T) {
	inTab(t, func(t *tab) {
		t.startEveryday()
		t.say("raising arms", "lowering arms")
		t.do("setSource", camera)
		t.film("cooking")
		t.wait(3)
		t.do("correct", args{"activity": t.activity("cooking")})
		t.catchUp()
		require.Len(t, t.state().Model.WordsAlone, 41)
		require.NotContains(t, t.state().Model.WordsAlone, "cooking")
		require.Equal(t, project.AllTakes, t.state().Quality.HeldOut)
		require.InDelta(t, 1, t.state().Quality.Accuracy, 0)
		t.extractor.asked()
		t.wait(10)
		asked := t.extractor.asked()
		require.InDelta(t, 10*recipes.WordsMotion().Rate, asked[feature.Motion], 1)
		require.InDelta(t, 10*recipes.WordsMotion().Spec.AppearanceRate, asked[feature.Appearance], 1)

		t.do("undo", nil)
		t.wait(1)
		t.extractor.asked()
		require.Equal(t, "driving", t.label("driving"))
		require.Zero(t, t.extractor.asked()[feature.Motion])

		for range 2 {
			t.act("raising arms", "arms+up")
			t.act("lowering arms", "arms+down")
		}
		require.Equal(t, "raising arms", t.label("arms+up"))
		require.Equal(t, "lowering arms", t.label("arms+down"))
		require.Equal(t, "driving", t.label("driving"))
		q := t.state().Quality
		require.Equal(t, project.ByTake, q.HeldOut)
		require.InDelta(t, 1, q.Accuracy, 0)
		require.InDelta(t, 0.5, *q.WordsAlone, 0, "the fake words of the two are the same")
		require.Len(t, q.Advice, 1, "no everyday activity is asked for")
		t.requireWhole()
		require.Empty(t, t.events("notice"))
	})
}

func TestWordsTurnOnAndOffInATaughtProject(t *testing.T) {
	inTab(t, func(t *tab) {
		t.teach("", "wave", "clap")
		t.startEveryday()
		t.wait(1)
		t.teach("", "cooking")
		t.do("setSource", camera)
		require.Equal(t, "clap", t.label("clap"))
		require.Equal(t, "driving", t.label("driving"))

		t.do("setBackbone", args{"name": "mobilenetv3"})
		require.False(t, t.state().Project.Words)
		require.Equal(t, "Turn words off", t.state().History.Undo)
		require.Equal(t, []string{"clap", "cooking", "wave"}, t.state().Model.Labels)
		require.Len(t, t.state().Project.Activities, 3)
		require.Equal(t, "wave", t.label("wave"))

		t.extractor.read()
		t.do("undo", nil)
		require.Equal(t, "driving", t.label("driving"))
		require.Zero(t, t.extractor.read())
		t.requireWhole()
		require.Empty(t, t.events("notice"))
	})
}

func TestWordsFindEpisodesInVideosAndPhotos(t *testing.T) {
	inTab(t, func(t *tab) {
		t.startEveryday()
		labels := func() (found []string) {
			for _, e := range t.state().Review.Episodes {
				found = append(found, fmt.Sprintf("%s until %.0f", orNone(e.Label), e.End))
			}
			return found
		}
		t.do("review", args{"files": []media.Picked{t.pick("day.mp4", seconds(8, "cooking")+seconds(8, "driving"))}})
		require.Equal(t, []string{"cooking until 8", "driving until 16"}, labels())

		// Two photos a minute, and then a burst.
		var photos []media.Picked
		for i, scene := range strings.Fields(seconds(3, "driving") + seconds(5, "cooking")) {
			taken := time.Date(2024, 5, 1, 9, 0, 30*min(i, 4)+max(i-4, 0), 0, time.UTC)
			photos = append(photos, t.pick(taken.Format("day/IMG_20060102_150405.jpg"), scene))
		}
		t.do("review", args{"files": photos})
		require.Equal(t, []string{"driving until 3", "cooking until 8"}, labels())
		require.Zero(t, t.extractor.asked()[feature.Motion])
	})
}

func TestAModelOfACodeBookOpensAndCanBeMadeEditable(t *testing.T) {
	inTab(t, func(t *tab) {
		codes := codebook.Everyday().Codes
		codes = append(codes, codebook.Code{Name: "circus", Descriptions: []string{"throwing three balls"}})
		trainer, err := train.New(recipes.WordsPhotos())
		require.NoError(t, err)
		known := project.Phrases{}
		for _, phrase := range words.Phrases(codes) {
			known[phrase] = direction("balls")
		}
		trainer.Words, err = words.Describe(t.Context(), codes, known.Embed)
		require.NoError(t, err)
		m, err := trainer.Train(t.Context())
		require.NoError(t, err)
		for _, code := range codes {
			m.Legend = append(m.Legend, model.LegendEntry{Activity: code.Name, Descriptions: code.Descriptions})
		}
		var file bytes.Buffer
		require.NoError(t, m.Encode(&file))

		t.do("importFile", args{"file": t.browser.hold("day.egolens", file.Bytes())})
		activities := t.state().Project.Activities
		require.True(t, activities[0].Everyday)
		require.Equal(t, project.Activity{ID: t.activity("circus"), Name: "circus", Description: "throwing three balls", Colour: 40}, activities[40])
		t.reload()
		t.do("setSource", camera)
		require.Equal(t, "circus", t.label("balls"))
		require.Zero(t, t.extractor.read())

		t.say("knitting")
		require.Contains(t, t.state().Lacking, "stays as it is")
		t.do("relearn", nil)
		t.wait(1)
		require.Equal(t, "knitting", t.label("knitting"))
		require.Equal(t, "circus", t.label("balls"))

		t.do("importFile", args{"file": decode[media.File](t, t.do("exportModel", nil))})
		require.Equal(t, "throwing three balls", t.state().Project.Activities[40].Description)
		require.Equal(t, "knitting", t.label("knitting"))
		require.Empty(t, t.events("notice"))
	})
}

func TestOnlyTheTeacherHasWordsRead(t *testing.T) {
	inSchool(t, func(s *school) {
		s.wifi.with(func() { s.wifi.speeds[feature.Words.Backbone] = 5 })
		s.startEveryday()
		s.say("juggling")
		s.extractor.read()
		s.do("openRoom", args{"pupils": 30})
		require.True(s, s.state().Project.Words)
		require.Contains(s, s.state().Model.Labels, "juggling")
		require.Zero(s, s.extractor.read())

		ann := s.join("Ann")
		ann.do("setSource", camera)
		require.Equal(s, "cooking", ann.label("cooking"))
		require.NotContains(s, ann.state().Model.Labels, "juggling")
		s.do("sendModel", nil)
		s.settle()
		require.Equal(s, "juggling", ann.label("juggling"))

		ann.perform(2, "juggling", "cooking")
		ann.do("handIn", nil)
		s.settle()
		require.Len(s, s.takes(), 2)
		s.do("sendModel", nil)
		s.settle()
		ann.do("setSource", camera)
		require.Equal(s, "cooking", ann.label("cooking"))
		require.Positive(s, ann.extractor.asked()[feature.Motion])
		require.Zero(s, ann.extractor.read())
		require.Empty(s, ann.events("notice"))
	})
}

func TestARenamedActivityTakesThePlaceOfAnUntaughtEverydayOne(t *testing.T) {
	inTab(t, func(t *tab) {
		t.startEveryday()
		t.say("juggling")
		id, everyday := t.activity("juggling"), t.activity("driving")
		t.do("renameActivity", args{"id": id, "name": "Driving"})
		require.Equal(t, id, t.activity("driving"))
		t.do("undo", nil)
		require.Equal(t, everyday, t.activity("driving"))

		t.do("setSource", camera)
		t.act("driving", "driving")
		t.refuses("renameActivity", args{"id": id, "name": "Driving"}, "already")
	})
}
