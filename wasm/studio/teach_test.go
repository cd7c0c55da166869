package studio

import (
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/wasm/media"
	"egolens/wasm/project"
	"egolens/wasm/workspace"
)

func TestThePageAndTheStudioHaveTheSameCommands(t *testing.T) {
	var declared []string
	source, err := os.ReadFile("../../frontend/src/engine/commands.ts")
	require.NoError(t, err)
	for _, match := range regexp.MustCompile(`(?m)^  (\w+)\(`).FindAllSubmatch(source, -1) {
		declared = append(declared, string(match[1]))
	}
	require.Equal(t, slices.Sorted(maps.Keys(commands)), slices.Sorted(slices.Values(declared)))
}

func TestClassFoldersBecomeActivitiesAndBadFilesAreNamed(t *testing.T) {
	inTab(t, func(t *tab) {
		skipped := t.report("addFiles", args{"files": []media.Picked{
			t.pick("set/Wave/10.MP4", seconds(3, "wave")),
			t.pick("set/wave/2.jpg", "wave"),
			t.pick("set/wave/._2.jpg", "junk"),
			t.pick("set/clap/empty.mov", ""),
			t.pick("set/clap/long.mov", seconds(project.MaxTakeSeconds+1, "clap")),
			t.pick("set/clap/1.png", "clap"),
			t.pick("loose.mp4", "clap"),
		}}).Skipped
		require.Len(t, skipped, 3)
		require.Contains(t, skipped[0], "loose.mp4: no folder names its activity")
		require.Equal(t, "set/clap/empty.mov: file is empty", skipped[1])
		require.Contains(t, skipped[2], "too long for a take")
		require.Equal(t, []string{"clap", "wave"}, t.state().Model.Labels)
		require.Len(t, t.takes(), 3)

		t.refuses("addFiles", args{"files": []media.Picked{t.pick("notes.txt", "x")}}, "notes.txt is not a video or a photo")
		t.do("undo", nil)
		require.Empty(t, t.state().Project.Activities)
		require.Empty(t, t.stored("/takes/"))
		require.Nil(t, t.state().Model)
	})
}

func TestEveryEditIsUndoneAndRedoneExactly(t *testing.T) {
	inTab(t, func(t *tab) {
		t.teach("Ann", "wave", "clap", "nod")
		take, wave := t.takes()[0].ID, t.activity("wave")
		for _, edit := range []struct {
			name string
			args args
		}{
			{"trimTake", args{"id": take, "start": 1, "end": 3}},
			{"moveTake", args{"id": take, "activity": wave}},
			{"setPerformer", args{"ids": []string{take}, "performer": "Bo"}},
			{"renameActivity", args{"id": wave, "name": "greet"}},
			{"setBackbone", args{"name": "mobilenetv3"}},
			{"deleteTakes", args{"ids": []string{take}}},
			{"deleteActivity", args{"id": wave}},
			{"useCodebook", args{"name": "fppa"}},
		} {
			before, beforeRecords := t.state().Project, t.stored("/takes/")
			t.do(edit.name, edit.args)
			after, afterRecords := t.state().Project, t.stored("/takes/")
			require.NotEqual(t, before, after, edit.name)
			t.do("undo", nil)
			require.Equal(t, before, t.state().Project, edit.name)
			require.Equal(t, beforeRecords, t.stored("/takes/"), edit.name)
			t.do("redo", nil)
			require.Equal(t, after, t.state().Project, edit.name)
			require.Equal(t, afterRecords, t.stored("/takes/"), edit.name)
			require.False(t, t.state().Training, edit.name)
		}
		require.Equal(t, []string{"clap", "nod"}, t.state().Model.Labels)
		require.Empty(t, t.events("notice"))
	})
}

func TestBadEditsAreRefusedAndChangeNothing(t *testing.T) {
	inTab(t, func(t *tab) {
		t.teach("", "wave", "clap")
		before, take := t.state(), t.takes()[0].ID
		t.refuses("addActivity", args{"name": "  "}, "has no name")
		t.refuses("addActivity", args{"name": " WAVE "}, "already")
		t.refuses("addActivity", args{"name": strings.Repeat("é", project.MaxNameLen+1)}, "shorten it")
		t.refuses("renameActivity", args{"id": t.activity("clap"), "name": "Wave"}, "already")
		t.refuses("trimTake", args{"id": take, "start": 3, "end": 1}, "not within the take")
		t.refuses("moveTake", args{"id": take, "activity": "gone"}, "no longer in the project")
		t.refuses("deleteTakes", args{"ids": []string{"gone"}}, "no longer in the project")
		t.refuses("setBackbone", args{"name": "alexnet"}, "unknown backbone")
		t.refuses("setView", args{"streams": "sound"}, "streams")
		t.refuses("setView", args{"sensitivity": 2}, "out of range")
		t.refuses("trimTake", args{"start": "soon"}, "broken command")
		require.Equal(t, before, t.state())
	})
}

func TestATrimmedStretchIsNotLearnt(t *testing.T) {
	inTab(t, func(t *tab) {
		t.teach("", "wave", "clap")
		t.do("addFiles", args{"activity": t.activity("wave"), "files": []media.Picked{t.pick("a.mp4", seconds(4, "wave")+seconds(4, "leave"))}})
		t.do("setSource", camera)
		require.Equal(t, "wave", t.label("leave"))
		take := t.takes()[4].ID
		t.do("trimTake", args{"id": take, "start": 0, "end": 4})
		require.Equal(t, "none of these", t.label("leave"))
		require.Len(t, decode[[]workspace.Frame](t, t.do("takeFrames", args{"id": take})), 32)
		require.Contains(t, string(decode[media.Picture](t, t.do("takeFrame", args{"id": take, "time": 6})).JPEG), "leave")
	})
}

func TestQualityHoldsOutPeopleOnceThereAreTwo(t *testing.T) {
	inTab(t, func(t *tab) {
		t.teach("Ann", "wave", "clap")
		t.teach(" ann", "nod")
		q := t.state().Quality
		require.Equal(t, project.ByTake, q.HeldOut)
		require.InDelta(t, 1, q.Accuracy, 0)
		require.Len(t, q.Clips, 6)
		require.Contains(t, q.Advice[0].Text, "second person")

		// Bo has the two mixed up, which only holding a person out lays bare.
		for activity, scene := range map[string]string{"wave": "clap", "clap": "wave"} {
			t.do("addFiles", args{"activity": t.activity(activity), "performer": "Bo", "files": []media.Picked{t.pick("a.mp4", seconds(4, scene))}})
		}
		q = t.state().Quality
		require.Equal(t, project.ByPerson, q.HeldOut)
		require.ElementsMatch(t, []project.Person{{Name: "Ann"}, {Name: "Bo"}}, q.People)
		require.Greater(t, q.Random, q.Accuracy)
		require.Equal(t, t.activity("nod"), q.Advice[0].Activity)
		require.Contains(t, q.Advice[1].Text, "“clap” again: it is right 0% of the time, and most often taken for “wave”")

		t.do("trimTake", args{"id": t.takes()[4].ID, "start": 0, "end": 3})
		require.InDelta(t, q.Accuracy, *t.state().Quality.Before, 0)
	})
}
