package studio

import (
	"bytes"
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/shared/feature"
	"egolens/shared/model"
	"egolens/wasm/media"
	"egolens/wasm/workspace"
)

// morning is a video of 30 s: waving from 4 to 10 and from 22 to 26, and clapping from 13 to 19.
var morning = seconds(4, "idle") + seconds(6, "wave") + seconds(3, "idle") + seconds(6, "clap") + seconds(3, "idle") + seconds(4, "wave") + seconds(4, "idle")

// labelMorning opens a copy of morning, and marks its activities a little inexactly.
func (t *tab) labelMorning(name string) {
	t.Helper()
	t.do("review", args{"files": []media.Picked{t.pick(name, morning)}})
	t.do("teachStretch", args{"start": 4.05, "end": 9.95, "activity": t.activity("wave")})
	t.do("teachStretch", args{"start": 13, "end": 19.1, "activity": t.activity("clap")})
	t.do("teachStretch", args{"start": 22, "end": 26, "activity": t.activity("wave")})
}

func spelt(episodes []workspace.Episode) (text string) {
	for _, e := range episodes {
		text += fmt.Sprintf("%s %.0f-%.0f, ", orNone(e.Label), e.Start, e.End)
	}
	return text
}

func TestAFullyLabelledVideoTeachesAModelAlongTime(t *testing.T) {
	inTab(t, func(t *tab) {
		t.say("wave", "clap")
		t.labelMorning("monday.mp4")
		require.Equal(t, "wave 4-10, clap 13-19, wave 22-26, ", spelt(t.state().Review.Labels))
		require.True(t, t.state().Review.Unlabelled)
		require.Empty(t, t.state().Project.None, "unlabelled time is unknown")

		require.Equal(t, "Added 4 takes to No activity", t.report("labelRest", nil).Text)
		require.False(t, t.state().Review.Unlabelled)
		require.Equal(t, []string{"clap", "wave"}, t.state().Model.Labels)
		require.Nil(t, t.state().Quality, "one video cannot be held out")
		t.requireWhole()

		t.reload()
		t.do("review", args{"files": []media.Picked{t.pick("tuesday.mp4", seconds(5, "clap")+seconds(4, "idle")+seconds(5, "wave"))}})
		require.Equal(t, "clap 0-5, none of these 5-9, wave 9-14, ", spelt(t.state().Review.Episodes))
		require.Empty(t, t.state().Review.Labels)
		t.do("setSource", camera)
		t.film("wave")
		t.wait(10)
		require.Equal(t, "wave", t.label("wave"))

		_, file := t.export("exportModel", nil)
		m, err := model.Decode(t.Context(), bytes.NewReader([]byte(file)), nil)
		require.NoError(t, err)
		require.Equal(t, []string{"clap", "wave"}, m.Activities)
		require.Len(t, m.Views(), 1, "a model of takes has a view for each stream")

		t.do("review", args{"files": []media.Picked{t.pick("monday.mp4", morning)}})
		require.Len(t, t.state().Review.Labels, 7, "the labels come back with their video")
	})
}

func TestTheScoreAlongTimeHoldsOutWholeVideos(t *testing.T) {
	inTab(t, func(t *tab) {
		t.say("wave", "clap")
		for _, name := range []string{"monday.mp4", "tuesday.mp4"} {
			t.labelMorning(name)
			t.do("labelRest", nil)
		}
		q := t.state().Quality
		require.True(t, q.AlongTime)
		require.Equal(t, []string{"No activity", "clap", "wave"}, q.Labels)
		require.Greater(t, q.Accuracy, 0.95)
		require.InDelta(t, 14.0/30, q.Chance, 1e-9)

		// A model that had seen Wednesday would learn its false label.
		t.do("review", args{"files": []media.Picked{t.pick("wednesday.mp4", seconds(20, "idle@hall"))}})
		t.do("teachStretch", args{"start": 0, "end": 20, "activity": t.activity("clap")})
		require.Less(t, t.state().Quality.Accuracy, 0.9)
	})
}

func TestNoActivityIsMarkedOverEarlierLabelsAndCanBeUndone(t *testing.T) {
	inTab(t, func(t *tab) {
		t.say("wave", "clap")
		t.do("review", args{"files": []media.Picked{t.pick("monday.mp4", morning)}})
		t.refuses("labelRest", nil, "nothing in this video is labelled yet")
		t.labelMorning("monday.mp4")
		t.do("addFiles", args{"files": []media.Picked{t.pick("clap/1.jpg", "clap")}})
		t.do("teachStretch", args{"start": 8, "end": 12, "none": true})
		require.Equal(t, "wave 4-8, No activity 8-12, clap 13-19, wave 22-26, ", spelt(t.state().Review.Labels))
		require.Len(t, t.state().Model.Streams, 1)

		t.do("undo", nil)
		require.Len(t, t.state().Project.Activities, 2)
		require.Len(t, t.state().Model.Streams, 3)
		t.do("redo", nil)
		t.do("deleteActivity", args{"id": t.state().Project.None})
		require.Len(t, t.state().Model.Streams, 3)
		t.requireWhole()

		t.do("setBackbone", wordsOn)
		require.Contains(t, t.report("labelRest", nil).Skipped[0], "turn words off first")
	})
}

func TestTooLongAVideoIsRefusedBeforeItsRestIsRead(t *testing.T) {
	inTab(t, func(t *tab) {
		t.say("wave")
		t.do("review", args{"files": []media.Picked{t.pick("day.mp4", seconds(3600, "wave"))}})
		t.do("teachStretch", args{"start": 0, "end": 4, "activity": t.activity("wave")})
		t.refuses("labelRest", nil, "40 minutes of takes")
		require.Len(t, t.takes(), 1)
	})
}

func TestAFileIsExtractedOnceHoweverOftenItIsLookedAtOrTaughtFrom(t *testing.T) {
	inTab(t, func(t *tab) {
		t.teach("", "wave", "clap")
		t.extractor.asked()
		done := t.launch("review", args{"files": []media.Picked{t.pick("monday.mp4", morning)}})
		t.wait(2)
		t.do("cancelJob", nil)
		require.Error(t, done())
		t.do("rescan", nil)
		first := t.state().Review.Episodes
		require.InDelta(t, 30*4, t.extractor.asked()[feature.Motion], 8, "only those under way are lost to a cancel")

		t.do("rescan", nil)
		require.Equal(t, first, t.state().Review.Episodes)
		t.do("teachStretch", args{"start": 4.1, "end": 10, "activity": t.activity("wave")})
		t.do("labelRest", nil)
		t.do("rescan", nil)
		require.Empty(t, t.extractor.asked())

		t.do("setBackbone", args{"name": "mobilenetv3"})
		t.extractor.asked()
		t.do("rescan", nil)
		require.Equal(t, 30*4, t.extractor.asked()[feature.Motion])
	})
}
