package studio

import (
	"bytes"
	_ "embed"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"egolens/shared/recipes"
	"egolens/shared/room"
	"egolens/shared/room/relay"
	"egolens/wasm/classroom"
	"egolens/wasm/clock"
	"egolens/wasm/project"
	"egolens/wasm/projects"
)

func TestAClassTeachesOneModel(t *testing.T) {
	inSchool(t, func(s *school) {
		home := s.state().Project.ID
		s.begin(3)
		pupils := []*tab{s.join("Annabel", "wave", "clap"), s.join("Benedict", "wave", "clap"), s.join("Cleopatra", "wave")}
		s.settle()
		require.Empty(t, s.takes(), "nothing goes before it is handed in")
		for _, p := range pupils {
			p.do("handIn", nil)
		}
		s.settle()
		require.Len(t, s.takes(), 5)
		require.Equal(t, 2, pupils[0].received())
		require.Equal(t, classroom.PupilState{ID: s.pupil("Annabel").ID, Name: "Annabel", Status: "here", Takes: 2, Score: new(1.0)}, s.pupil("Annabel"))
		require.Empty(t, s.stored("/frames/"), "pictures stay with the pupil")

		s.do("sendModel", nil)
		late := s.join("Desdemona")
		s.settle()
		require.Equal(t, classroom.SentCurrent, s.room().Sent)
		require.True(t, s.pupil("Desdemona").HasModel)
		late.do("setSource", args{"kind": "camera"})
		require.Equal(t, "clap", late.label("clap"))
		require.Nil(t, late.member().Model.Score)
		require.Equal(t, new(1.0), pupils[0].member().Model.Score)
		for _, origin := range []project.ModelOrigin{project.Trained, project.Imported} {
			pupils[0].do("chooseModel", args{"class": origin == project.Imported})
			require.Equal(t, origin, pupils[0].state().Model.Origin)
		}
		require.False(t, late.holds("Annabel") || late.holds(pupils[0].takes()[0].ID))
		for _, message := range s.wifi.traffic {
			require.False(t, bytes.Contains(message, []byte("Annabel")) && bytes.Contains(message, []byte("Benedict")))
		}

		s.do("closeRoom", nil)
		require.False(t, s.extracts(late))
		require.Equal(t, []projects.Entry{{ID: home, Name: "My project"}}, s.state().Projects)
		require.False(t, s.holds("Annabel") || s.holds("takes/") || s.holds("/model"))
		s.settle()
		late.reload()
		require.Equal(t, classroom.Closed, late.member().Status)
		pupils[0].do("leaveRoom", nil)
		require.False(t, pupils[0].holds("Annabel") || pupils[0].holds("takes/") || pupils[0].holds("-model"))
	})
}

func TestClosingKeepsTheTeachersOwnTakes(t *testing.T) {
	inSchool(t, func(s *school) {
		s.begin(2)
		s.perform(2, "wave", "clap")
		own := s.takes()
		s.join("Annabel", "wave", "clap").do("handIn", nil)
		s.settle()
		s.do("sendModel", nil)
		s.do("deleteTakes", args{"ids": []string{s.takes()[2].ID}})

		s.wifi.restart(nil)
		s.do("closeRoom", nil)
		require.Equal(t, own, s.takes())
		require.Empty(t, s.state().History.Undo)
		require.False(t, s.state().Model.Previous || s.holds("Annabel") || s.holds("class-model"))
		require.Len(t, s.stored("/vectors"), 2)

		s.wifi.restart(relay.New())
		s.settle()
		require.Equal(t, classroom.Closed, s.tabs[1].member().Status)
	})
}

func TestNothingIsLostOnTheWay(t *testing.T) {
	inSchool(t, func(s *school) {
		s.begin(2)
		code, ann := s.room().Code, s.join("Ann", "wave", "clap")
		s.wifi.restart(nil)
		ann.do("handIn", nil)
		s.settle()
		require.Equal(t, classroom.Waiting, ann.member().Status)
		require.Zero(t, ann.received())
		require.Contains(t, s.room().Problem, "reconnects by itself")

		// Restarts, reloads and lost answers fall between the parts of a take and of the model.
		random := rand.New(rand.NewPCG(1, 2))
		s.wifi.with(func() { s.wifi.loses = func() bool { return random.IntN(3) == 0 } })
		s.wifi.restart(relay.New())
		for _, mishap := range []func(){ann.reload, s.reload, func() { s.wifi.restart(relay.New()) }} {
			s.wait(2.02)
			mishap()
		}
		s.wait(60)
		s.do("sendModel", nil)
		s.reload()
		s.wait(60)
		require.Equal(t, code, s.room().Code)
		require.Equal(t, 2, ann.received())
		require.Len(t, s.takes(), 2)
		for _, take := range ann.takes() {
			require.Equal(t, ann.db.snapshot()[ann.state().Project.ID+"/"+take.VectorsKey()], s.db.snapshot()[s.state().Project.ID+"/"+take.VectorsKey()])
		}
		require.Equal(t, project.Imported, ann.state().Model.Origin)

		// The teacher's tab closes for an hour.
		s.studio.Close()
		s.wait(3600)
		require.False(t, s.extracts(ann))
		s.open()
		s.wait(30)
		require.True(t, s.extracts(ann))
	})
}

func TestATakeIsConfirmedOnlyOnceItIsStored(t *testing.T) {
	inSchool(t, func(s *school) {
		s.begin(2)
		ann := s.join("Ann", "wave")
		s.db.setQuota(size(s.db.snapshot()))
		ann.do("handIn", nil)
		s.settle()
		require.Zero(t, ann.received())
		require.Contains(t, ann.member().Message, "no room to save")

		s.db.setQuota(0)
		s.reload()
		s.settle()
		require.Equal(t, 1, ann.received())
		require.Len(t, s.stored("/vectors"), 1)
	})
}

func TestTheTeacherKeepsTheDoor(t *testing.T) {
	inSchool(t, func(s *school) {
		s.begin(2)
		ann, stranger := s.join("Annabel", "wave", "clap"), s.device()
		ann.do("handIn", nil)
		stranger.refuses("joinRoom", args{"code": room.NewKey().Code(), "name": "Ben"}, "no room is open")
		stranger.refuses("joinRoom", s.knock(" annabel\u202e "), "called annabel already")
		stranger.refuses("joinRoom", s.knock(strings.Repeat("é", classroom.MaxNickname+1)), "1 to 24 characters")
		s.do("lockRoom", args{"locked": true})
		stranger.refuses("joinRoom", s.knock("Ben"), "locked")
		ann.reload()
		s.settle()
		require.Equal(t, 2, ann.received(), "a lock keeps no one out who is in")
		s.do("lockRoom", args{"locked": false})

		s.do("removePupil", args{"id": s.pupil("Annabel").ID})
		require.False(t, s.extracts(ann) || s.holds("Annabel") || s.holds("takes/") || s.holds("/model"))
		s.reload()
		s.settle()
		require.Equal(t, classroom.Refused, ann.member().Status)
		require.Empty(t, s.room().Pupils)

		// If the first answer is lost, the nickname is still the pupil's.
		s.wifi.with(func() { s.wifi.loses = func() bool { return true } })
		stranger.refuses("joinRoom", s.knock("Ben"), "lost")
		s.wifi.with(func() { s.wifi.loses = nil })
		stranger.do("joinRoom", s.knock("Ben"))
		ann.do("leaveRoom", nil)

		s.studio.monitor.Update(s.Context(), func() { s.studio.session.room.Expires = clock.Now() + 1 })
		s.settle()
		require.True(t, s.room().Expired)
		require.False(t, s.extracts(stranger))
		ann.refuses("joinRoom", s.knock("Ann"), "expired")
		s.do("renewRoom", nil)
		s.settle()
		require.Equal(t, classroom.In, stranger.member().Status)
		stranger.do("leaveRoom", nil)
		require.Empty(t, s.room().Pupils)
	})
}

func TestAPupilWhoComesBackIsTheSamePerson(t *testing.T) {
	inSchool(t, func(s *school) {
		s.begin(2)
		ann := s.join("Ann", "wave", "clap")
		ann.do("handIn", nil)
		s.settle()
		ann.do("leaveRoom", nil)
		s.do("lockRoom", args{"locked": true})
		ann.refuses("joinRoom", s.knock("Ann"), "locked")
		s.do("lockRoom", args{"locked": false})
		s.reload()

		s.join("ann", "wave", "clap").do("handIn", nil)
		s.settle()
		id := s.pupil("Ann").ID
		require.Equal(t, []classroom.PupilState{{ID: id, Name: "Ann", Status: "here", Takes: 4, Stranded: 2}}, s.room().Pupils)
		require.Equal(t, project.ByTake, s.state().Quality.HeldOut, "one person is no stranger to herself")

		s.do("setBackbone", args{"name": "mobilenetv3"})
		s.wait(15)
		require.Len(t, s.takes(), 2, "the device sends again what it has")
		require.Zero(t, s.pupil("Ann").Stranded)
		s.do("undo", nil)
		s.wait(15)
		require.Len(t, s.takes(), 4)

		s.do("removePupil", args{"id": id})
		require.False(t, s.holds("Ann") || s.holds("takes/"))
	})
}

func TestTakingANicknameRevealsNoScore(t *testing.T) {
	inSchool(t, func(s *school) {
		s.begin(2)
		ann := s.join("Ann", "wave", "clap")
		ann.do("handIn", nil)
		s.join("Ben", "wave", "clap").do("handIn", nil)
		s.settle()
		s.do("sendModel", nil)
		ann.do("leaveRoom", nil)

		other := s.join("Ann")
		s.settle()
		require.NotNil(t, s.pupil("Ann").Score)
		require.Nil(t, other.member().Model.Score)
	})
}

func TestJoiningAnotherRoomLeavesTheFirst(t *testing.T) {
	inSchool(t, func(s *school) {
		s.begin(2)
		ann, other := s.join("Ann", "wave"), s.device()
		ann.do("handIn", nil)
		s.settle()
		other.do("openRoom", args{"pupils": 2})
		ann.do("joinRoom", args{"code": other.state().Room.Code, "name": "Ann"})
		require.Equal(t, classroom.Left, s.pupil("Ann").Status)
	})
}

func TestAModelThatLearntFromARemovedPupilIsErasedEverywhere(t *testing.T) {
	inSchool(t, func(s *school) {
		s.begin(2)
		s.join("Ann", "wave", "clap").do("handIn", nil)
		s.settle()
		s.do("sendModel", nil)
		early := s.join("Cy")
		s.settle()
		require.NotNil(t, early.state().Model)
		s.do("removePupil", args{"id": s.pupil("Ann").ID})
		late := s.join("Ben")
		s.settle()
		for _, pupil := range []*tab{early, late} {
			require.Nil(t, pupil.member().Model)
			require.Nil(t, pupil.state().Model)
			require.Empty(t, pupil.stored("model"))
		}
		require.Equal(t, classroom.SentNone, s.room().Sent)
		require.False(t, s.holds("class-model"))
	})
}

func TestEditsOnBothSides(t *testing.T) {
	inSchool(t, func(s *school) {
		s.begin(2)
		ann := s.join("Ann", "wave", "wave", "clap")
		s.do("renameActivity", args{"id": s.activity("wave"), "name": "greet"})
		ann.do("handIn", nil)
		s.settle()
		require.Equal(t, s.state().Project.Activities, ann.state().Project.Activities)
		s.do("undo", nil)
		require.Len(t, s.takes(), 3, "undo takes back no hand-in")

		s.do("deleteActivity", args{"id": s.activity("clap")})
		s.settle()
		s.do("undo", nil)
		s.do("deleteTakes", args{"ids": []string{s.takes()[0].ID}})
		s.settle()
		require.Len(t, s.takes(), 2, "what the teacher deletes is not sent again")
		require.Equal(t, 2, ann.received())
		require.Equal(t, classroom.Deleted, ann.member().Handed[ann.takes()[0].ID])

		ann.do("deleteTakes", args{"ids": []string{ann.takes()[1].ID}})
		s.settle()
		require.Len(t, s.stored("/vectors"), 1)

		require.Equal(t, []bool{true, false}, []bool{s.mayUse(ann, "vgg16"), s.mayUse(ann, "mobilenetv3")})
		s.do("setBackbone", args{"name": "mobilenetv3"})
		s.wait(15)
		require.Equal(t, []bool{true, true}, []bool{s.mayUse(ann, "vgg16"), s.mayUse(ann, "mobilenetv3")})
		require.Equal(t, "mobilenetv3", ann.state().Project.Backbone)
		require.Len(t, s.takes(), 1)

		ann.do("leaveRoom", nil)
		require.Equal(t, classroom.Left, s.pupil("Ann").Status)
		require.Len(t, s.takes(), 1)
	})
}

func TestHandInsOutlastAChangeOfBackboneAndBack(t *testing.T) {
	inSchool(t, func(s *school) {
		s.begin(2)
		ann := s.join("Ann", "wave", "wave", "clap")
		ann.do("handIn", nil)
		s.settle()
		s.do("deleteTakes", args{"ids": []string{s.takes()[0].ID}})
		kept := s.takes()

		// The teacher thinks again before any pupil has heard of the change.
		s.wifi.restart(nil)
		s.do("setBackbone", args{"name": "mobilenetv3"})
		s.do("setBackbone", args{"name": "vgg16"})
		s.reload()
		s.wifi.restart(relay.New())
		s.wait(15)
		require.Equal(t, kept, s.takes())

		s.do("setBackbone", args{"name": "mobilenetv3"})
		s.wait(15)
		require.Equal(t, kept, s.takes(), "what the teacher deleted stays deleted")
		s.do("undo", nil)
		s.wait(15)
		require.Equal(t, kept, s.takes())
		require.Empty(t, s.state().Project.Waiting)
		require.Equal(t, 2, ann.received())
	})
}

func TestAPupilFollowsTheWholeRecipeAndNotOnlyItsBackbone(t *testing.T) {
	inSchool(t, func(s *school) {
		s.begin(2)
		s.editStored(func(p *project.Project) { p.Recipe = firstDefault })
		s.settle()
		ann := s.join("Ann", "wave", "clap")
		ann.do("handIn", nil)
		s.settle()
		s.do("sendModel", nil)
		agree := func(recipe recipes.Recipe) {
			s.wait(15)
			require.Equal(t, recipe, s.studio.session.Project().Recipe)
			require.Equal(t, recipe, ann.studio.session.Project().Recipe)
			require.Empty(t, s.state().Project.Waiting)
			require.Equal(t, 2, ann.received())
		}
		agree(firstDefault)
		require.NotNil(t, ann.member().Model)

		s.do("setBackbone", args{"name": "vgg16"})
		agree(recipes.DefaultVideo())
		s.do("undo", nil)
		agree(firstDefault)
		s.refuses("setBackbone", args{"name": recipes.Paper}, "a room cannot use")
	})
}

func TestWhatAPupilMayHandIn(t *testing.T) {
	inSchool(t, func(s *school) {
		s.begin(room.MaxGuests)
		ann := s.join("Ann", "wave")
		ann.do("handIn", nil)
		s.settle()
		anns, key := s.takes(), room.NewKey()
		visit := func(takes []room.Take, sending room.Part, data []byte) room.Answer {
			call := room.Pack(room.Visit{Name: "Eve", Spec: s.studio.session.Project().Recipe.Spec, Takes: takes, Sending: sending}, data)
			reply, err := s.wifi.CallRoom(s.Context(), s.room().Code, key, call)
			require.NoError(t, err)
			answer, _, err := room.Unpack[room.Answer](reply)
			require.NoError(t, err)
			return answer
		}
		wave, id := s.activity("wave"), project.NewID()
		for problem, take := range map[string]room.Take{
			"too long":     {ID: id, Activity: wave, Samples: 1 << 30, Duration: 2},
			"up to 20":     {ID: id, Activity: wave, Samples: 4, Duration: 3600},
			"cannot have":  {ID: id, Activity: wave, Samples: -1, Duration: 2},
			"bad ID":       {ID: "../model", Activity: wave, Samples: 4, Duration: 2},
			"has a bad ID": {ID: anns[0].ID, Activity: wave, Samples: 4, Duration: 2},
		} {
			answer := visit([]room.Take{take}, room.Part{}, nil)
			require.Contains(t, answer.Problem, problem)
			require.Zero(t, answer.Wanted)
		}

		require.Equal(t, []string{id}, visit([]room.Take{{ID: id, Activity: "none", Samples: 4, Duration: 2}}, room.Part{}, nil).Deleted)

		offers := []room.Take{{ID: id, Activity: wave, Samples: 1, Duration: 20}}
		vectors := make([]byte, project.Take{Samples: 1}.VectorsLen(s.studio.session.Project().Recipe))
		wanted := visit(offers, room.Part{}, nil).Wanted
		require.Contains(t, visit(offers, wanted, append(vectors, 0)).Problem, "damaged")
		require.Equal(t, []string{id}, visit(offers, visit(offers, room.Part{}, nil).Wanted, vectors).Received)
		offers = append(offers, room.Take{ID: project.NewID(), Activity: wave, Samples: 1, Duration: 20})
		require.Contains(t, visit(offers, room.Part{}, nil).Problem, "24 seconds")
		visit(nil, room.Part{}, nil)
		require.Equal(t, anns, s.takes())
	})
}

func TestARoomStartsOnABackboneThatCanServeIt(t *testing.T) {
	inSchool(t, func(s *school) {
		opens := func(pupils int, backbone string, rate float64) {
			s.do("openRoom", args{"pupils": pupils})
			require.Equal(t, backbone, s.state().Project.Backbone)
			require.InDelta(t, rate, s.room().Rate, 0.01)
			s.do("closeRoom", nil)
		}
		opens(6, "vgg16", 13.0/6)
		opens(7, "mobilenetv3", 4)
		opens(100, "mobilenetv3", 0.9)
		s.wifi.with(func() { delete(s.wifi.speeds, "mobilenetv3") })
		opens(26, "vgg16", 0.5)
		s.wifi.with(func() { clear(s.wifi.speeds) })
		s.refuses("openRoom", args{"pupils": 30}, "cannot download")
		s.refuses("openRoom", args{"pupils": 101}, "1 to 100")
	})
}

var (
	//go:embed testdata/room-1.json
	storedRoom []byte
	//go:embed testdata/seat-1.json
	storedSeat []byte
)

func TestStoredRoomsOpen(t *testing.T) {
	inSchool(t, func(s *school) {
		store := func(t *tab, key string, record []byte) {
			require.NoError(t, t.db.Write(map[string][]byte{t.state().Project.ID + "/" + key: record}))
			t.reload()
		}
		ann := s.device()
		store(s.tab, "room.json", storedRoom)
		store(ann, "seat.json", storedSeat)
		s.settle()
		require.True(t, s.room().Locked)
		require.Equal(t, classroom.In, ann.member().Status)
		require.Equal(t, classroom.Here, s.pupil("Ann").Status)

		store(s.tab, "room.json", []byte(`{"version": 3, "pupils": {}}`))
		require.Contains(t, string(s.latest("notice")), "newer egolens")
	})
}

func TestAHandInCountsAsOneChangeOfTheScore(t *testing.T) {
	inSchool(t, func(s *school) {
		s.begin(2)
		ann := s.join("Ann", "wave", "clap", "wave", "clap", "wave", "clap")
		s.wifi.with(func() { s.wifi.lag = 100 * time.Millisecond })
		ann.do("handIn", nil)
		s.settle()
		first := s.state().Quality
		require.Len(s, s.takes(), 6)
		require.Nil(s, first.Before)

		ann.perform(2, "wave", "clap")
		ann.do("handIn", nil)
		s.settle()
		require.Equal(s, &first.Accuracy, s.state().Quality.Before)
	})
}
