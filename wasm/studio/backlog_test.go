package studio

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"egolens/shared/feature"
	"egolens/wasm/project"
	"egolens/wasm/workspace"
)

// slowServer has the extractor make one sample a second.
func (t *tab) slowServer() { t.extractor.set(func() { t.extractor.takes = time.Second }) }

func (t *tab) serverDown(down bool) { t.extractor.set(func() { t.extractor.down = down }) }

func TestTheGuidedStartFinishesOnASlowServer(t *testing.T) {
	inTab(t, func(t *tab) {
		t.slowServer()
		t.do("setSource", camera)
		began := time.Now()
		done := t.start("guide", args{"names": []string{"wave", "clap"}})
		for t.state().Recording != nil {
			t.film(project.Teaching{Activities: t.state().Project.Activities}.NameOf(t.state().Recording.Activity))
			t.wait(0.2)
		}
		done()
		require.Less(t, time.Since(began), 32*time.Second, "nobody is kept posing while the server reads")
		require.Len(t, t.takes(), 4)
		require.Contains(t, t.state().Lacking, "once the server has read")
		require.InDelta(t, 1, t.state().Connection.Slow.Rate, 0.3)

		before := t.state().Backlog
		t.wait(2)
		require.NotEqual(t, before, t.state().Backlog, "its progress shows")
		t.catchUp()
		require.Less(t, time.Since(began), (4*16+10)*time.Second, "live answers take little of the server's time")
		t.film("wave")
		t.wait(5)
		require.Equal(t, "wave", t.label("wave"))
	})
}

func TestATakeOutlastsALostServerAReloadAndAnExport(t *testing.T) {
	inTab(t, func(t *tab) {
		t.teach("", "wave", "clap")
		nod := decode[string](t, t.do("addActivity", args{"name": "nod"}))
		t.do("setSource", camera)
		t.film("nod")
		done := t.start("record", args{"activities": []string{nod, nod}})
		t.wait(1)
		t.serverDown(true)
		done()
		t.reload()
		require.Len(t, t.state().Backlog.Takes, 2)
		require.Len(t, decode[[]workspace.Frame](t, t.do("takeFrames", args{"id": t.takes()[5].ID})), 16)

		file, _ := t.export("exportProject", nil)
		t.do("importFile", args{"file": file})
		dropped := t.report("deleteTakes", args{"ids": t.state().Backlog.Takes})
		require.Equal(t, "Deleted 2 takes", dropped.Text)
		require.Nil(t, t.state().Backlog)
		t.do("undo", args{"step": dropped.Step})

		t.serverDown(false)
		t.catchUp()
		t.do("setSource", camera)
		require.Equal(t, "nod", t.label("nod"))
	})
}

func TestTheFasterNetworkTakesOverWhileTakesWait(t *testing.T) {
	inTab(t, func(t *tab) {
		t.slowServer()
		t.do("setSource", camera)
		wave := decode[string](t, t.do("addActivity", args{"name": "wave"}))
		done := t.start("record", args{"activities": []string{wave, wave, wave, wave}})
		t.wait(20)
		require.Equal(t, "vgg16", t.state().Connection.Slow.Backbone)
		t.extractor.set(func() { t.extractor.takes = 100 * time.Millisecond })
		t.do("setBackbone", args{"name": feature.Fastest})
		done()
		t.catchUp()
		require.Nil(t, t.state().Connection.Slow)
		require.Len(t, t.takes(), 4)
		t.requireWhole()
	})
}

func TestACorrectionAndAFileAdvanceBesideTheLiveView(t *testing.T) {
	inTab(t, func(t *tab) {
		t.teach("", "wave", "clap")
		t.slowServer()
		t.do("setSource", camera)
		t.wait(5)
		t.do("correct", args{"activity": t.activity("wave")})
		t.teach("", "nod")
		require.Nil(t, t.state().Backlog)
		require.Len(t, t.takes(), 7)
	})
}

func TestErasingPicturesSaysWhichTakesGoWithThem(t *testing.T) {
	inTab(t, func(t *tab) {
		t.teach("", "wave", "clap")
		t.serverDown(true)
		t.do("setSource", camera)
		t.do("record", args{"activities": []string{t.activity("wave")}})
		require.Equal(t, "Erased the pictures, and 1 take that the server had yet to read", t.report("erasePictures", nil).Text)
		require.Len(t, t.takes(), 4)
		t.requireWhole()
	})
}
