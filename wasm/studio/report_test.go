package studio

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"egolens/wasm/media"
	"egolens/wasm/project"
)

func TestCancelledWorkIsNotReportedAsDone(t *testing.T) {
	inTab(t, func(t *tab) {
		t.do("review", args{"files": []media.Picked{t.pick("day.mp4", seconds(30, "wave"))}})
		t.teach("", "wave", "clap") // after the review, which therefore has no vectors to lend
		before := t.state()
		for _, c := range []struct {
			command string
			args    args
			message string
		}{
			{"teachStretch", args{"start": 0, "end": 30, "activity": t.activity("wave")}, "Stopped reading day.mp4. Nothing was added."},
			{"setBackbone", args{"name": "mobilenetv3"}, "Stopped reading the takes again. The project keeps its network."},
		} {
			done := t.launch(c.command, c.args)
			t.wait(1)
			t.do("cancelJob", nil)
			t.requireCancelled(done(), c.message)
			require.Equal(t, before, t.state())
		}

		file, _ := t.export("exportProject", nil)
		stored := t.db.snapshot()
		done := t.launch("importFile", args{"file": file})
		t.do("cancelJob", nil)
		t.requireCancelled(done(), "Stopped opening My project.egolens-project. Nothing was imported.")
		require.Equal(t, stored, t.db.snapshot())
	})
}

func TestAReportUndoesItsOwnStepOrNothing(t *testing.T) {
	inTab(t, func(t *tab) {
		t.teach("", "wave", "clap")
		deleted := t.report("deleteTakes", args{"ids": []string{t.takes()[0].ID}})
		require.Equal(t, deleted.Step, t.state().History.Step)
		t.do("addActivity", args{"name": "nod"})
		require.NotEqual(t, deleted.Step, t.state().History.Step)
		t.refuses("undo", args{"step": deleted.Step}, "has changed since")
		require.Len(t, t.state().Project.Activities, 3)

		require.Equal(t, "Added 5 activities", strings.Split(t.report("useCodebook", args{"name": "fppa"}).Text, " of ")[0])
		again := t.report("useCodebook", args{"name": "fppa"})
		require.Contains(t, again.Text, "already")
		require.Empty(t, again.Step)
	})
}

func TestTheLiveLabelLapsesWithItsAnswers(t *testing.T) {
	inTab(t, func(t *tab) {
		t.teach("", "wave", "clap")
		t.do("setSource", camera)
		for _, fault := range []func(on bool){
			t.serverDown,
			func(on bool) { t.film(map[bool]string{false: "wave"}[on]) },
			func(on bool) {
				t.extractor.set(func() { t.extractor.takes = map[bool]time.Duration{true: 25 * time.Second}[on] })
			},
		} {
			require.Equal(t, "wave", t.label("wave"))
			require.False(t, t.state().Source.Stalled)
			fault(true)
			t.wait(6)
			require.True(t, t.state().Source.Stalled)
			fault(false)
			t.wait(15)
		}
		t.serverDown(true)
		t.wait(60)
		t.refuses("correct", args{"activity": t.activity("wave")}, "not among the last")
	})
}

func TestWhatWouldBeRefusedIsRefusedBeforeTheCountdown(t *testing.T) {
	inTab(t, func(t *tab) {
		t.do("setSource", camera)
		long, began := strings.Repeat("é", project.MaxNameLen+1), time.Now()
		t.refuses("guide", args{"names": []string{"wave"}, "performer": long}, "shorten it")
		require.Empty(t, t.state().Project.Activities)
		wave := decode[string](t, t.do("addActivity", args{"name": "wave"}))
		t.refuses("record", args{"activities": []string{wave}, "performer": long}, "shorten it")
		t.refuses("addFiles", args{"files": []media.Picked{t.pick("wave/1.mp4", "wave")}, "performer": long}, "shorten it")
		require.Zero(t, time.Since(began))
	})
}

func TestOneMomentMakesOneCorrection(t *testing.T) {
	inTab(t, func(t *tab) {
		t.teach("", "wave", "clap")
		t.do("setSource", camera)
		t.wait(3)
		first := t.report("correct", args{"activity": t.activity("wave")})
		t.wait(0.3)
		require.Equal(t, first, t.report("correct", args{"activity": t.activity("wave")}))
		require.Equal(t, "Moved the take to clap", t.report("correct", args{"activity": t.activity("clap")}).Text)
		require.Len(t, t.takes(), 5)
		t.wait(2)
		t.do("correct", args{"activity": t.activity("clap")})
		require.Len(t, t.takes(), 6)
	})
}

func TestFoldersNameActivitiesAndPerformers(t *testing.T) {
	const both = "Added 4 takes to clap and wave, performed by Ann and Bo"
	for name, c := range map[string]struct{ known, paths, want string }{
		"a chosen folder":        {"", "set/wave/Ann set/wave/Bo set/clap/Ann set/clap/Bo/monday", both},
		"dropped folders":        {"", "wave/Ann wave/Bo clap/Ann clap/Bo", both},
		"a folder in a folder":   {"", "all/set/wave all/set/clap", "Added 2 takes to clap and wave"},
		"one known activity":     {"wave", "wave/Ann wave/Bo", "Added 2 takes to wave, performed by Ann and Bo"},
		"a folder for each name": {"wave", "set/Ann/wave set/Bo/wave set/Ann/clap set/Bo/clap", both},
	} {
		t.Run(name, func(t *testing.T) {
			inTab(t, func(t *tab) {
				if c.known != "" {
					t.do("addActivity", args{"name": c.known})
				}
				var files []media.Picked
				for folder := range strings.FieldsSeq(c.paths) {
					files = append(files, t.pick(folder+"/1.mp4", "wave"))
				}
				require.Equal(t, c.want, t.report("addFiles", args{"files": files}).Text)
			})
		})
	}
}

func TestSeveralTakesGetAPerformerInOneStep(t *testing.T) {
	inTab(t, func(t *tab) {
		t.teach("", "wave", "clap")
		t.teach("Ann", "wave")
		named := t.report("setPerformer", args{"ids": []string{t.takes()[0].ID, t.takes()[2].ID}, "performer": " ann "})
		require.Equal(t, "Named Ann as the performer of 2 takes", named.Text)
		require.Equal(t, []string{"Ann", "", "Ann"}, []string{t.takes()[0].Performer, t.takes()[1].Performer, t.takes()[2].Performer})
		t.do("undo", args{"step": named.Step})
		require.Empty(t, t.takes()[0].Performer+t.takes()[2].Performer)
	})
}
