package studio

import (
	"maps"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/shared/practice"
	"egolens/shared/room/relay"
	"egolens/shared/wire"
	"egolens/wasm/classroom"
	"egolens/wasm/project"
)

// class has two pupils hand in a take of each activity, and sends them the model.
func (s *school) class() (ann, ben *tab) {
	s.begin(2)
	ann, ben = s.join("Annabel", "wave", "clap"), s.join("Benedict", "wave", "clap")
	ann.do("handIn", nil)
	ben.do("handIn", nil)
	s.settle()
	s.do("sendModel", nil)
	s.settle()
	return ann, ben
}

func TestPupilsStayOnTheClasssModel(t *testing.T) {
	inSchool(t, func(s *school) {
		ann, _ := s.class()
		s.rename("wave", "greet")
		s.settle()
		require.Equal(t, classroom.SentCurrent, s.room().Sent)
		ann.perform(2, "clap")
		ann.reload()
		require.Equal(t, project.Imported, ann.state().Model.Origin)
		ann.do("setSource", camera)
		require.Equal(t, "greet", ann.label("wave"))
	})
}

func TestADeletedActivityCannotBeRecordedOrRecognised(t *testing.T) {
	inSchool(t, func(s *school) {
		ann, _ := s.class()
		ann.perform(2, "clap")
		s.do("deleteActivity", args{"id": s.activity("clap")})
		s.settle()
		ann.do("setSource", camera)
		ann.refuses("record", args{"activities": []string{ann.activity("clap")}}, "your teacher has deleted “clap”")
		require.Equal(t, []string{"wave"}, ann.state().Model.Labels)
		ann.do("handIn", nil)
		s.settle()
		require.Equal(t, map[string]classroom.Delivery{ann.takes()[0].ID: classroom.Received, ann.takes()[1].ID: classroom.Deleted}, ann.member().Handed)
		require.Empty(t, ann.member().Message)

		s.do("undo", nil)
		s.settle()
		require.Equal(t, 2, ann.received())
		require.Equal(t, "clap", ann.label("clap"))
	})
}

func TestTakesRecordedAtTheTeachersComputerGoWithTheirPupil(t *testing.T) {
	inSchool(t, func(s *school) {
		s.class()
		for _, name := range []string{"annabel", "Cleopatra", "Teacher", ""} {
			s.teach(name, "wave")
		}
		erasures := s.state().Erasures
		require.Equal(t, "Removed Annabel, and erased 4 takes", s.report("removePupil", args{"id": s.pupil("Annabel").ID}).Text)
		require.False(t, s.holds("nnabel"))

		require.Equal(t, "Closed the room, and erased 4 takes and every nickname from this browser. Kept 4 takes recorded at this computer.",
			s.report("closeRoom", args{"keep": []string{"Teacher"}}).Text)
		require.False(t, s.holds("Cleopatra") || s.holds("Benedict"))
		require.Equal(t, []string{"Teacher"}, s.state().Project.Performers)
		require.Equal(t, erasures+2, s.state().Erasures)
		s.requireWhole()
	})
}

func TestADeletedTakeIsTakenBackHoweverThePupilLeaves(t *testing.T) {
	inSchool(t, func(s *school) {
		ann, ben := s.class()
		knock, kept := s.knock("Benedict"), []string{ann.takes()[1].ID, ben.takes()[1].ID}
		_, err := ann.try("deleteTakes", args{"ids": []string{ann.takes()[0].ID}})
		require.NoError(t, err)
		ann.do("leaveRoom", nil)

		s.studio.Close()
		ben.do("deleteTakes", args{"ids": []string{ben.takes()[0].ID}})
		require.Equal(t, 1, ben.member().Withdrawing)
		ben.do("leaveRoom", nil)
		ben.reload()
		require.Equal(t, 1, ben.state().Withdrawing)
		require.False(t, ben.holds("Benedict"))

		s.wifi.restart(relay.New())
		s.open()
		ben.do("joinRoom", knock)
		require.Zero(t, ben.state().Withdrawing)
		require.ElementsMatch(t, kept, []string{s.takes()[0].ID, s.takes()[1].ID})
		require.Len(t, s.stored("/vectors"), 2)
	})
}

func TestTheTeacherFreesTheNicknameOfALostDevice(t *testing.T) {
	inSchool(t, func(s *school) {
		ann, _ := s.class()
		ann.studio.Close()
		s.wait(15)
		other := s.device()
		other.refuses("joinRoom", s.knock("Annabel"), "ask the teacher to free the nickname")
		s.do("releasePupil", args{"id": s.pupil("Annabel").ID})
		other.do("joinRoom", s.knock("Annabel"))
		require.Equal(t, 2, s.pupil("Annabel").Takes)
	})
}

func TestAModelLearntFromAWithdrawnTakeGoesWithItsPupil(t *testing.T) {
	inSchool(t, func(s *school) {
		ann, _ := s.class()
		ann.do("deleteTakes", args{"ids": []string{ann.takes()[0].ID, ann.takes()[1].ID}})
		s.settle()
		s.do("removePupil", args{"id": s.pupil("Annabel").ID})
		require.False(t, s.holds("Annabel") || s.holds("class-model"))
	})
}

func TestScoresAreThoseOfTheModelThatAPupilHolds(t *testing.T) {
	inSchool(t, func(s *school) {
		ann, ben := s.class()
		// Cleopatra has the two mixed up.
		cleo := s.join("Cleopatra")
		cleo.do("setSource", camera)
		for activity, scene := range map[string]string{"wave": "clap", "clap": "wave"} {
			cleo.film(scene)
			cleo.do("record", args{"activities": []string{cleo.activity(activity)}, "seconds": 2})
		}
		cleo.do("handIn", nil)
		ben.do("leaveRoom", nil)
		ben = s.join("Benedict", "wave")
		s.settle()
		require.Less(t, s.state().Quality.Accuracy, 0.9)
		for _, p := range []*tab{ann, ben, cleo} {
			require.Equal(t, new(1.0), p.member().Model.ClassScore)
			require.Equal(t, p == ann, p.member().Model.Score != nil)
		}

		ben.do("handIn", nil)
		s.settle()
		s.do("sendModel", nil)
		s.settle()
		require.Equal(t, new(0.0), cleo.member().Model.Score)
		require.Equal(t, &s.state().Quality.Accuracy, ben.member().Model.ClassScore)
		require.NotNil(t, ben.member().Model.Score, "one who has come back hears of their new takes")
	})
}

func TestADrawnFigureDoesWhatTheActivitySaysAndLeavesTheClasssScoreAlone(t *testing.T) {
	inSchool(t, func(s *school) {
		s.class()
		s.do("addActivity", args{"name": "read"})
		dot := s.join("Dot")
		dot.do("setSource", args{"kind": "practice"})
		dot.refuses("record", args{"activities": []string{dot.activity("read")}}, "cannot do “read”")
		done := dot.start("record", args{"activities": []string{dot.activity("read"), dot.activity("clap"), dot.activity("wave")}, "seconds": 2, "countdown": 0.2})
		require.Equal(t, practice.Clapping, dot.state().Source.Practice.Doing)
		done()
		dot.do("setSource", args{"kind": ""})
		dot.do("handIn", nil)
		s.settle()
		require.Equal(t, 2, s.pupil("Dot").Takes)
		require.True(t, s.pupil("Dot").Drawn)
		require.NotNil(t, s.pupil("Dot").Score)
		require.InDelta(t, 1, s.state().Quality.Accuracy, 0)
		require.Len(t, s.state().Quality.Clips, 4)
	})
}

func TestARoomGoesOnWhileAnotherProjectShows(t *testing.T) {
	inSchool(t, func(s *school) {
		home := s.state().Project.ID
		s.begin(2)
		knock, roomID := s.knock("Ann"), s.state().Project.ID
		s.do("openProject", args{"id": home})
		s.reload()
		require.Equal(t, roomID, s.state().OtherRoom.ID)
		s.refuses("openRoom", args{"pupils": 2}, "a room is open in the project")

		ann := s.device()
		ann.do("joinRoom", knock)
		ann.perform(2, "wave", "clap")
		ann.do("handIn", nil)
		s.settle()
		require.Equal(t, 2, ann.received())
		require.Empty(t, s.takes())
		s.do("openProject", args{"id": roomID})
		require.NotNil(t, s.state().Model)

		s.do("openProject", args{"id": home})
		s.do("deleteProject", args{"id": roomID})
		s.settle()
		require.Equal(t, classroom.Closed, ann.member().Status)
		require.False(t, s.holds("Ann"))
	})
}

func TestOnlyPupilsSendCompactFramesAndGetCompactReplies(t *testing.T) {
	inSchool(t, func(s *school) {
		s.begin(30)
		ann := s.join("Ann", "wave", "clap")
		ann.browser.locked(func() { require.Equal(t, wire.CompactFrames, ann.browser.encoding) })
		ann.extractor.set(func() { require.Equal(t, []bool{true}, slices.Collect(maps.Keys(ann.extractor.compact))) })
		ann.do("setSource", camera)
		require.Equal(t, "clap", ann.label("clap"))

		s.perform(2, "wave")
		s.browser.locked(func() { require.Zero(t, s.browser.encoding) })
		s.extractor.set(func() { require.Zero(t, s.extractor.compact[true]) })

		s.do("setBackbone", args{"name": "efficientnet-b0"})
		s.settle()
		ann.extractor.asked()
		ann.wait(3)
		ann.browser.locked(func() { require.Zero(t, ann.browser.encoding) })
		ann.extractor.set(func() { require.Zero(t, ann.extractor.compact[true]) })
	})
}
