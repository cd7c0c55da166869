package studio

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/wasm/media"
	"egolens/wasm/project"
)

func TestAnExportedProjectOpensWhole(t *testing.T) {
	inTab(t, func(t *tab) {
		t.teach("Ann", "wave", "clap")
		t.do("renameProject", args{"name": "Fair"})
		before := t.state()
		file, content := t.export("exportProject", nil)
		require.Equal(t, "Fair.egolens-project", file.Name)
		t.do("eraseEverything", nil)
		require.Empty(t, t.stored(before.Project.ID))

		empty := t.db.snapshot()
		t.refuses("importFile", args{"file": t.pick("cut.egolens-project", content[:len(content)/2]).File}, "cut.egolens-project: the project is damaged")
		t.refuses("importFile", args{"file": t.pick("notes.txt", "hello").File}, "notes.txt: ")
		require.Equal(t, empty, t.db.snapshot())

		t.do("importFile", args{"file": file})
		before.Project.ID = t.state().Project.ID
		require.Equal(t, before.Project, t.state().Project)
		require.Equal(t, before.Quality, t.state().Quality)
		require.Len(t, t.state().Projects, 2)
		t.do("setSource", camera)
		require.Equal(t, "clap", t.label("clap"))
	})
}

func TestAnImportedProjectGetsANameOfItsOwn(t *testing.T) {
	inTab(t, func(t *tab) {
		for name, stem := range map[string]string{"Fair": "Fair", strings.Repeat("é", 80): strings.Repeat("é", 76)} {
			t.do("renameProject", args{"name": name})
			file, _ := t.export("exportProject", nil)
			for _, want := range []string{stem + " (2)", stem + " (3)"} {
				t.do("importFile", args{"file": file})
				t.reload()
				require.Equal(t, want, t.state().Project.Name)
			}
		}
	})
}

func TestAModelWithoutItsTakesStaysUntilEachActivityHasOne(t *testing.T) {
	inTab(t, func(t *tab) {
		t.teach("", "wave", "clap", "nod")
		file, _ := t.export("exportModel", nil)
		t.do("importFile", args{"file": file})
		require.Len(t, t.state().Project.Activities, 3)
		t.refuses("setBackbone", args{"name": "mobilenetv3"}, "lacks the takes")
		t.teach("", "wave", "clap")
		require.Equal(t, project.Imported, t.state().Model.Origin)
		require.Contains(t, t.state().Lacking, "“nod”")
		t.do("setSource", camera)
		require.Equal(t, "nod", t.label("nod"))
		t.teach("", "nod")
		require.Equal(t, project.Trained, t.state().Model.Origin)
	})
}

func TestErasingLeavesOnlyWhatItSays(t *testing.T) {
	inTab(t, func(t *tab) {
		t.teach("Ann", "wave", "clap", "nod")
		t.do("erasePictures", nil)
		require.Empty(t, t.stored("/frames/"))
		require.Empty(t, t.state().History.Undo)
		t.refuses("takeFrame", args{"id": t.takes()[0].ID}, "erased")
		t.do("deleteActivity", args{"id": t.activity("nod")})
		require.Equal(t, []string{"clap", "wave"}, t.state().Model.Labels)

		t.do("eraseTakes", nil)
		t.reload()
		records := t.stored(t.state().Project.ID + "/")
		require.Len(t, records, 2)
		for _, record := range records {
			require.NotContains(t, string(record), `"Ann"`)
		}
		t.do("setSource", camera)
		require.Equal(t, "wave", t.label("wave"))
	})
}

func TestALargeProjectKeepsItsDotProductsUntilItsTakesAreErased(t *testing.T) {
	inTab(t, func(t *tab) {
		t.teach("", "wave", "clap")
		require.Empty(t, t.stored(project.ProductsKey))
		var files []media.Picked
		for n := range 40 {
			files = append(files, t.pick(fmt.Sprintf("wave/%d.mp4", n), seconds(1, "wave")))
		}
		t.do("addFiles", args{"files": files})
		require.Len(t, t.stored(project.ProductsKey), 1)

		t.reload()
		t.teach("", "nod")
		t.do("setSource", camera)
		require.Equal(t, "nod", t.label("nod"))
		t.do("eraseTakes", nil)
		require.Empty(t, t.stored(project.ProductsKey))
	})
}

func TestAFullDiskLosesNothing(t *testing.T) {
	inTab(t, func(t *tab) {
		t.teach("", "wave", "clap")
		t.db.setQuota(size(t.db.snapshot()) + 100)
		t.teach("", "nod")
		require.Equal(t, errFull.Error(), t.state().Storage.Problem)
		require.Len(t, t.state().Model.Labels, 3)
		t.refuses("close", nil, "unsaved work")
		file, _ := t.export("exportProject", nil)

		t.db.setQuota(0)
		t.wait(retrySave)
		require.Zero(t, t.state().Storage)
		t.do("close", nil)
		t.reload()
		require.Len(t, t.takes(), 6)
		t.do("importFile", args{"file": file})
		require.Len(t, t.takes(), 6)
	})
}

func TestDeletingMakesRoomEvenWhenNothingElseCanBeSaved(t *testing.T) {
	inTab(t, func(t *tab) {
		t.teach("", "wave", "clap")
		t.db.setQuota(1)
		t.teach("", "nod", "shrug")
		t.do("deleteTakes", args{"ids": []string{t.takes()[0].ID}})
		require.Len(t, t.stored("/vectors"), 3)
		t.db.setQuota(0)
		t.reload()
		require.Len(t, t.takes(), 3)
		require.Equal(t, []string{"clap", "wave"}, t.state().Model.Labels)
	})
}

func TestProjectsAreKeptApart(t *testing.T) {
	inTab(t, func(t *tab) {
		first := t.state().Project.ID
		done := t.launch("addFiles", args{"files": []media.Picked{t.pick("wave/1.mp4", "wave"), t.pick("wave/2.mp4", seconds(100, "wave"))}})
		t.wait(2)
		t.do("createProject", args{"name": "Another"})
		require.EqualError(t, done(), "Stopped reading 2 files, because another project was opened. Added 1 take to “My project”.")
		t.reload()
		require.Equal(t, "Another", t.state().Project.Name)
		require.Empty(t, t.takes())
		t.do("deleteProject", args{"id": t.state().Project.ID})
		require.Equal(t, first, t.state().Project.ID)
		require.Len(t, t.takes(), 1)
	})
}

func TestANewerProjectIsRefusedAndLeftAlone(t *testing.T) {
	inTab(t, func(t *tab) {
		t.teach("", "wave", "clap")
		id := t.state().Project.ID
		t.editStored(func(p *project.Project) { p.Version++ })
		require.Contains(t, string(t.latest("notice")), "a newer egolens")
		t.refuses("openProject", args{"id": id}, "a newer egolens")
		require.Len(t, t.stored("/vectors"), 4)
	})
}

func TestAnImportedModelKeepsItsActivitiesOrderAndColours(t *testing.T) {
	inTab(t, func(t *tab) {
		for _, name := range []string{"wave", "gone", "untaught", "clap"} {
			t.do("addActivity", args{"name": name})
		}
		t.do("deleteActivity", args{"id": t.activity("gone")})
		t.teach("", "wave", "clap")
		t.do("importFile", args{"file": decode[media.File](t, t.do("exportModel", nil))})
		require.Equal(t, []project.Activity{
			{ID: t.activity("wave"), Name: "wave", Colour: 0},
			{ID: t.activity("clap"), Name: "clap", Colour: 3},
		}, t.state().Project.Activities)
	})
}
