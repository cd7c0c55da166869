package studio

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"egolens/shared/feature"
	"egolens/shared/link"
	"egolens/shared/practice"
	"egolens/wasm/clock"
	"egolens/wasm/project"
	"egolens/wasm/recorder"
	"egolens/wasm/source"
)

var camera = args{"kind": "camera"}

func TestRecordedTakesAreRecognisedLiveAndAfterAReload(t *testing.T) {
	inTab(t, func(t *tab) {
		t.refuses("guide", args{"names": []string{"wave"}}, "no camera is on")
		t.do("setSource", camera)
		for _, scene := range []string{"wave", "clap"} {
			id := decode[string](t, t.do("addActivity", args{"name": scene}))
			t.film(scene)
			t.do("record", args{"activities": []string{id, id}})
		}
		require.Len(t, t.takes(), 4)
		require.Equal(t, 16, t.takes()[0].Samples)
		require.InDelta(t, recorder.TakeSeconds, t.takes()[0].Duration, 1e-3)
		require.Equal(t, "wave", t.label("wave"))
		require.Equal(t, "clap", t.label("clap"))
		require.Equal(t, "none of these", t.label("garden"))

		before := t.state()
		t.reload()
		require.Equal(t, before.Project, t.state().Project)
		require.Equal(t, before.Quality, t.state().Quality)
		t.do("setSource", camera)
		require.Equal(t, "wave", t.label("wave"))
		require.Empty(t, t.events("notice"))
	})
}

func TestGuideDirectsTheDrawnFigureThroughTwoRounds(t *testing.T) {
	inTab(t, func(t *tab) {
		t.do("setSource", args{"kind": "practice"})
		done := t.launch("guide", args{"names": []string{"Squatting", "my own"}})
		t.wait(1)
		require.Equal(t, recorder.Countdown, t.state().Recording.Phase)
		require.Equal(t, practice.Squatting, t.state().Source.Practice.Doing)
		t.wait(recorder.CountdownSeconds + recorder.TakeSeconds + 4)
		require.Equal(t, recorder.Filming, t.state().Recording.Phase)
		require.Equal(t, practice.Waving, t.state().Source.Practice.Doing)
		t.do("stopRecording", args{"keep": false})
		t.requireCancelled(done(), "Stopped recording. Kept 1 take, and dropped the one under way.")
		require.Nil(t, t.state().Recording)
		require.Len(t, t.takes(), 1)
		require.Equal(t, project.Practice, t.takes()[0].Origin)
	})
}

func TestLiveDropsSamplesRatherThanQueueThem(t *testing.T) {
	inTab(t, func(t *tab) {
		t.extractor.set(func() { t.extractor.takes = time.Second })
		t.do("setSource", camera)
		t.wait(600)
		require.Less(t, clock.Now()-t.live().Time, 3.5)
		t.extractor.set(func() { require.LessOrEqual(t, t.extractor.queued, source.MaxAsked) })
	})
}

func TestAppearanceIsExtractedWhileTheSecondFrameIsAwaited(t *testing.T) {
	inTab(t, func(t *tab) {
		t.extractor.set(func() { t.extractor.takes = 80 * time.Millisecond })
		t.do("setSource", camera)
		t.wait(0.1 + 0.05) // the second frame, and less than both streams
		require.Len(t, t.events("live"), 1)

		sample := t.studio.input.source.Recent(0, clock.Now())[0]
		whole := sample.Request(sample.Spec)
		require.InDeltaSlice(t, vectorOf(&whole), sample.Vector, 1e-3)
	})
}

// The test's clock stands still while the page works, so a slow extractor that owns up to no time stands in for a busy page.
func TestLateAnswersDoNotSlowAPageOutsideAClass(t *testing.T) {
	inTab(t, func(t *tab) {
		t.do("setSource", camera)
		t.wait(1)
		t.extractor.set(func() { t.extractor.takes = 10 * time.Second })
		t.wait(30)
		t.extractor.set(func() { t.extractor.takes = 0 })
		t.wait(10)
		require.InDelta(t, 4, t.state().Source.Rate, 0.1)
	})
}

func TestLiveKeepsToItsShareOfTheExtractor(t *testing.T) {
	inTab(t, func(t *tab) {
		t.extractor.set(func() { t.extractor.rate = 1.5 })
		t.do("setSource", camera)
		t.wait(100)
		require.InDelta(t, 150, len(t.events("live")), 3)
		require.InDelta(t, 1.5, t.state().Source.Rate, 0.5)
	})
}

func TestLiveComputesEachStreamAtItsOwnRate(t *testing.T) {
	inTab(t, func(t *tab) {
		t.editStored(func(p *project.Project) { p.Recipe.Spec.AppearanceRate = 1 })
		t.teach("", "wave", "clap")
		t.extractor.asked()
		t.do("setSource", camera)
		t.wait(20)
		asked := t.extractor.asked()
		require.InDelta(t, 20, asked[feature.Appearance], 1)
		require.InDelta(t, 80, asked[feature.Motion], 1)
		require.Equal(t, "clap", t.label("clap"))

		// No sample may hold an appearance that was lost with the connection.
		for _, takes := range []time.Duration{50 * time.Millisecond, 3 * time.Second} {
			t.extractor.set(func() { t.extractor.takes = takes })
			t.wait(1.6)
			t.serverDown(true)
			t.film("wave")
			t.wait(0.3)
			since := clock.Now()
			t.serverDown(false)
			t.wait(25)
			seen := t.studio.input.source.Recent(since, clock.Now())
			require.NotEmpty(t, seen)
			for _, sample := range seen {
				whole := sample.Request(sample.Spec)
				require.Greater(t, feature.Cosine(vectorOf(&whole), sample.Vector), 0.95)
			}
			require.Equal(t, "wave", *t.live().Reading.Label)
			t.film("clap")
		}
	})
}

func TestATakeLosesNoSampleToALostServer(t *testing.T) {
	inTab(t, func(t *tab) {
		t.do("setSource", camera)
		id := decode[string](t, t.do("addActivity", args{"name": "wave"}))
		done := t.start("record", args{"activities": []string{id}, "countdown": 0})
		t.wait(1)
		t.extractor.set(func() { t.extractor.down = true })
		t.wait(20)
		require.Equal(t, link.Lost, t.state().Connection.Phase)
		t.extractor.set(func() { t.extractor.down = false })
		done()
		t.catchUp()
		require.Equal(t, link.Open, t.state().Connection.Phase)
		require.Equal(t, 16, t.takes()[0].Samples)
	})
}

func TestLiveRecoversFromAnUnpluggedCamera(t *testing.T) {
	inTab(t, func(t *tab) {
		t.teach("", "wave", "clap")
		t.do("setSource", camera)
		t.film("")
		t.wait(5)
		require.Equal(t, "the camera is unplugged", t.state().Source.Problem)
		require.Equal(t, "clap", t.label("clap"))
		require.Empty(t, t.state().Source.Problem)
	})
}

func TestAMistakeBecomesATakeAndTheModelCanGoBack(t *testing.T) {
	inTab(t, func(t *tab) {
		t.teach("", "wave", "clap")
		t.do("setSource", camera)
		require.Equal(t, "none of these", t.label("wave in the dark"))
		t.do("correct", args{"activity": t.activity("wave"), "performer": "Ann"})
		require.Equal(t, "Ann", t.takes()[4].Performer)
		require.Equal(t, 8, t.takes()[4].Samples)
		require.Equal(t, "wave", t.label("wave in the dark"))

		t.do("restoreModel", nil)
		t.reload()
		require.Equal(t, project.Restored, t.state().Model.Origin)
		t.do("setSource", camera)
		require.Equal(t, "none of these", t.label("wave in the dark"))
		t.refuses("correct", args{"activity": t.activity("wave"), "time": clock.Now() - 60}, "not among the last")
	})
}

func TestOneTakeAdaptsEveryActivityToANewRoom(t *testing.T) {
	inTab(t, func(t *tab) {
		t.teach("", "wave", "clap", "rest")
		t.do("setSource", camera)
		require.Equal(t, "none of these", t.label("wave@hall"))
		t.film("rest@hall")
		t.do("adapt", args{"activity": t.activity("rest"), "performer": "Ann"})
		require.Equal(t, "Ann", t.takes()[6].Performer)
		t.catchUp()
		require.InDelta(t, recorder.AdaptSeconds, t.takes()[6].Duration, 1e-3)
		for _, activity := range []string{"wave", "clap", "rest"} {
			require.Equal(t, activity, t.label(activity+"@hall"))
			require.Equal(t, activity, t.label(activity))
		}
		t.do("undo", nil)
		require.Equal(t, "none of these", t.label("wave@hall"))
	})
}

func TestTheSharesOfTheExplanationSumToItsScore(t *testing.T) {
	inTab(t, func(t *tab) {
		t.editStored(func(p *project.Project) { p.Recipe.Spec.Layer = feature.MMSP })
		t.teach("", "wave", "clap")
		t.reload()
		t.do("setSource", camera)
		t.do("explain", args{"on": true})
		for _, streams := range []feature.Streams{feature.Both, feature.Motion} {
			t.do("setView", args{"streams": streams})
			require.Equal(t, "wave", t.label("wave"))
			reading := t.live().Reading
			require.InDelta(t, 1, sum(reading.Scores)+reading.None, 1e-6)
			why := reading.Why
			for _, stream := range why.Streams {
				require.InDelta(t, stream.Value, sum(stream.Regions), 1e-9)
				require.InDelta(t, stream.Value, sum(stream.Parts), 1e-9)
			}
			require.Positive(t, why.Score)
			require.InDelta(t, why.Score, why.Streams[0].Value+why.Streams[1].Value, 1e-9)
			require.Equal(t, streams == feature.Motion, why.Streams[0].Value == 0)
			require.Contains(t, []string{t.takes()[2].ID, t.takes()[3].ID}, why.Nearest.Take)
			require.Len(t, why.Activations[1].Samples, 8)
		}
	})
}

func sum(values []float64) (total float64) {
	for _, value := range values {
		total += value
	}
	return total
}

func TestASeriesSkipsAnActivityThatIsDeletedMeanwhile(t *testing.T) {
	inTab(t, func(t *tab) {
		t.teach("", "wave", "clap", "nod")
		wave, clap, nod := t.activity("wave"), t.activity("clap"), t.activity("nod")
		t.do("setSource", args{"kind": "camera"})
		done := t.start("record", args{"activities": []string{wave, clap, nod}})
		t.wait(1)
		t.do("deleteActivity", args{"id": clap})
		t.do("deleteActivity", args{"id": wave})
		t.wait(0.5)
		require.Equal(t, nod, t.state().Recording.Activity)
		done()
		require.Len(t, t.takes(), 3)
	})
}
