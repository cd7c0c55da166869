package studio

import (
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/shared/feature"
	"egolens/shared/pool"
	"egolens/shared/recipes"
	"egolens/shared/timeline"
	"egolens/shared/wire"
	"egolens/wasm/media"
	"egolens/wasm/project"
)

// firstDefault is the recipe of the projects that 0.1.0 made.
var firstDefault = recipes.Recipe{
	Name: "default", Rate: 4, Window: 2, Pooling: pool.TPMM, Scaling: recipes.Root, Centre: true, Classifier: recipes.SVM,
	Spec:      feature.Spec{Backbone: "vgg16", Layer: feature.MMSP, Streams: feature.Both, Flow: feature.Flow{Method: feature.Farneback}},
	Smoothing: timeline.Smoothing{Penalty: 2, Gap: 1},
}

func TestAProjectKeepsItsRecipeUntilAnotherIsChosen(t *testing.T) {
	inTab(t, func(t *tab) {
		t.editStored(func(p *project.Project) { p.Recipe = firstDefault })
		t.teach("", "wave", "clap")
		t.reload()
		require.Equal(t, firstDefault.Spec, t.exportedModel().Recipe.Spec)

		t.do("setBackbone", args{"name": feature.Fastest})
		t.do("setBackbone", args{"name": "vgg16"})
		require.Equal(t, "vgg16", t.state().Project.Choice)
		require.Equal(t, recipes.DefaultVideo().Spec, t.exportedModel().Recipe.Spec)

		t.do("undo", nil)
		t.do("undo", nil)
		t.catchUp()
		require.Equal(t, firstDefault.Spec, t.exportedModel().Recipe.Spec)
	})
}

func TestThePapersRecipeLearnsTheSameFromTakesOfAnyRate(t *testing.T) {
	inTab(t, func(t *tab) {
		paper := args{"name": recipes.Paper}
		files := args{"files": []media.Picked{t.pick("wave/1.mp4", seconds(4, "wave")), t.pick("clap/1.mp4", seconds(4, "clap"))}}
		t.do("addFiles", files)
		t.do("setBackbone", paper)
		require.Equal(t, 16, t.takes()[0].Samples)
		switched := t.exportedModel()

		t.do("createProject", args{"name": "The paper"})
		t.do("setBackbone", paper)
		t.do("addFiles", files)
		require.Equal(t, 4, t.takes()[0].Samples)
		require.Equal(t, recipes.Paper, t.state().Project.Choice)

		window := make([]feature.Sample, 2)
		for i := range window {
			window[i] = feature.Sample{Time: float64(i), Vector: vectorOf(&wire.Request{Spec: switched.Recipe.Spec, First: []byte("wave/new")})}
		}
		want, err := t.exportedModel().Classify(window, switched.View)
		require.NoError(t, err)
		got, err := switched.Classify(window, switched.View)
		require.NoError(t, err)
		require.Equal(t, want, got)
	})
}

func TestTakesOfOneSampleASecondKeepTheirLengthAlongTime(t *testing.T) {
	inTab(t, func(t *tab) {
		t.do("setBackbone", args{"name": recipes.Paper})
		t.say("wave", "clap")
		t.labelMorning("monday.mp4")
		t.do("labelRest", nil)
		t.do("setBackbone", args{"name": feature.Fastest})
		t.labelMorning("tuesday.mp4")
		t.do("labelRest", nil)
		counted := 0
		for _, row := range t.state().Quality.Confusion {
			for _, n := range row {
				counted += n
			}
		}
		require.Equal(t, 2*30*4, counted)
	})
}

func TestAFrameThatHasNotChangedIsReadOnce(t *testing.T) {
	inTab(t, func(t *tab) {
		t.teach("", "wave")
		require.Equal(t, 2*4*2, t.extractor.asked()[feature.Appearance])
		t.teach("", frozen)
		require.Equal(t, 2, t.extractor.asked()[feature.Appearance], "once for each video")
		t.requireWhole()
	})
}
