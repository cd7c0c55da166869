package studio

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/shared/feature"
	"egolens/shared/model"
	"egolens/wasm/media"
	"egolens/wasm/project"
)

func (t *tab) rename(from, to string) {
	t.do("renameActivity", args{"id": t.activity(from), "name": to})
}

func (t *tab) exportedModel() *model.Model {
	_, content := t.export("exportModel", nil)
	m, err := model.Decode(t.Context(), strings.NewReader(content), nil)
	require.NoError(t, err)
	return m
}

func TestAModelWithoutItsTakesFollowsRenamesAndDeletions(t *testing.T) {
	for name, loseTakes := range map[string]func(*tab){
		"erased": func(t *tab) { t.do("eraseTakes", nil) },
		"imported": func(t *tab) {
			file, _ := t.export("exportModel", nil)
			t.do("importFile", args{"file": file})
		},
	} {
		t.Run(name, func(t *testing.T) {
			inTab(t, func(t *tab) {
				t.teach("", "wave", "clap", "nod")
				loseTakes(t)
				t.do("review", args{"files": []media.Picked{t.pick("day.mp4", seconds(8, "wave"))}})
				t.rename("wave", "greet")
				require.Equal(t, "greet", *t.state().Review.Episodes[0].Label)
				require.False(t, t.state().Review.Stale)
				_, text := t.export("exportEpisodes", args{"format": "csv"})
				require.Contains(t, text, "greet")

				t.teach("", "clap", "nod")
				require.Contains(t, t.state().Lacking, "“greet”")
				t.reload()
				t.do("setSource", camera)
				require.Equal(t, "greet", t.label("wave"))

				t.do("deleteActivity", args{"id": t.activity("clap")})
				require.Equal(t, "none of these", t.label("clap"))
				require.Equal(t, []string{"greet", "nod"}, t.state().Model.Labels)
				require.Equal(t, []string{"greet", "nod"}, t.exportedModel().Activities)
				require.False(t, t.holdsIn(t.state().Project.ID, "clap"))
				t.do("undo", nil)
				require.Equal(t, "clap", t.label("clap"))
			})
		})
	}
}

func TestThePreviousModelAndItsScoreHaveThePresentNames(t *testing.T) {
	inTab(t, func(t *tab) {
		t.teach("", "wave", "clap")
		t.teach("", "nod")
		// Two activities swap their names, which no matching by name could follow.
		t.rename("wave", "x")
		t.rename("clap", "wave")
		t.rename("x", "clap")
		t.do("restoreModel", nil)
		require.Equal(t, []string{"clap", "wave"}, t.state().Model.Labels)
		t.rename("clap", "greet")
		require.Equal(t, project.Restored, t.state().Model.Origin)
		require.ElementsMatch(t, []string{"greet", "wave"}, t.state().Quality.Labels)
		t.do("setSource", camera)
		require.Equal(t, "greet", t.label("wave"))
	})
}

func TestAModelsFileCarriesItsSettings(t *testing.T) {
	inTab(t, func(t *tab) {
		t.teach("", "wave", "clap")
		require.Zero(t, t.exportedModel().View)
		t.do("review", args{"files": []media.Picked{t.pick("day.mp4", seconds(8, "wave@hall"))}})
		require.Nil(t, t.state().Review.Label)
		t.do("setView", args{"streams": "motion", "sensitivity": 0.75})
		require.True(t, t.state().Review.Stale)
		require.Equal(t, model.View{Streams: feature.Motion, Sensitivity: 0.5}, t.exportedModel().View)

		file, _ := t.export("exportModel", nil)
		t.do("importFile", args{"file": file})
		require.Equal(t, []any{feature.Motion, 0.75}, []any{t.state().Project.Streams, t.state().Project.Sensitivity})
		t.do("review", args{"files": []media.Picked{t.pick("day.mp4", seconds(8, "wave@hall"))}})
		require.Equal(t, "wave", *t.state().Review.Label)
	})
}

func TestEpisodesFollowThePlayersClock(t *testing.T) {
	inTab(t, func(t *tab) {
		t.teach("", "wave", "clap")
		t.do("review", args{"files": []media.Picked{t.pick("late.mp4", seconds(3, soundOnly)+seconds(10, "wave")+seconds(10, "clap"))}})
		r := t.state().Review
		require.Len(t, r.Episodes, 2)
		require.InDeltaSlice(t, []float64{3, 23, 23}, []float64{r.Episodes[0].Start, r.Episodes[1].End, r.Duration}, 1e-9)
		require.InDelta(t, 13, r.Episodes[0].End, 0.5)
		_, text := t.export("exportEpisodes", args{"format": "vtt"})
		require.Regexp(t, `(?s)00:00:03.000 --> .* --> 00:00:23.000\nclap`, text)

		t.do("teachStretch", args{"start": 12, "end": 13, "activity": t.activity("wave")})
		require.Contains(t, string(decode[media.Picture](t, t.do("takeFrame", args{"id": t.takes()[4].ID})).JPEG), "wave")
	})
}

func TestAProjectOfVersion1GetsModelsThatFollowItsActivities(t *testing.T) {
	content, err := os.ReadFile("../project/testdata/v1" + project.Extension)
	require.NoError(t, err)
	records := project.Records{}
	old, err := project.ReadFile(bytes.NewReader(content), int64(len(content)), func(key string, record []byte) error {
		records[key] = record
		return nil
	})
	require.NoError(t, err)
	inTab(t, func(t *tab) {
		t.do("importFile", args{"file": t.pick("old"+project.Extension, string(content)).File})
		require.Equal(t, old.Model.Quality.Labels, t.state().Quality.Labels)
		require.InDelta(t, old.Model.Quality.Accuracy, t.state().Quality.Accuracy, 0)
		t.rename("waving", "greeting")
		t.reload()
		m := t.exportedModel()
		for _, take := range old.Takes {
			samples, err := take.DecodeSamples(old.Recipe, records[take.VectorsKey()])
			require.NoError(t, err)
			answer, err := m.Classify(samples, m.View)
			require.NoError(t, err)
			require.Equal(t, strings.Replace(old.NameOf(take.Activity), "waving", "greeting", 1), answer.Top[0].Label)
		}

		// Version 1 lost track of an imported model's activity once it was renamed. It must not be dropped now.
		renamed := old
		renamed.Teaching, renamed.Model, renamed.Previous = old.Without(func(project.Take) bool { return true }), project.Slot{Origin: project.Imported}, project.Slot{}
		renamed.Activities[0].Name = "renamed"
		var file bytes.Buffer
		require.NoError(t, project.WriteFile(&file, renamed, func(key string) ([]byte, error) { return records[key], nil }))
		t.do("importFile", args{"file": t.pick("old"+project.Extension, file.String()).File})
		require.Equal(t, []string{"squatting", "waving"}, t.state().Model.Labels)
	})
}

func TestAfterAReloadTheTakesAreStudiedBeforeTheNextOneComes(t *testing.T) {
	inTab(t, func(t *tab) {
		t.teach("", "wave", "clap")
		stored := t.stored("")
		t.db.vectorsRead()
		t.reload()
		require.Zero(t, t.db.vectorsRead(), "only looking at a project costs nothing")

		t.do("setSource", camera)
		require.Equal(t, 4, t.db.vectorsRead())
		require.Equal(t, stored, t.stored(""), "the model stays as it is")

		t.reload()
		done := t.start("addFiles", args{"files": []media.Picked{t.pick("wave/3.mp4", seconds(4, "wave"))}})
		require.Equal(t, 4, t.db.vectorsRead())
		done()
		require.Equal(t, 1, t.db.vectorsRead())
	})
}
