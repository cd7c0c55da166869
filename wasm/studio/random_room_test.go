package studio

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/shared/room/relay"
	"egolens/wasm/classroom"
	"egolens/wasm/project"
)

// plainTake is what is known of one take that a pupil has recorded.
type plainTake struct {
	pupil                       *plainPupil
	onDevice, handed, withdrawn bool
	arrived, deletedByTeacher   bool
}

type plainPupil struct {
	*tab
	name     string
	in       bool
	hasModel bool // the class's
}

// plainRoom is the simple model of a room: whatever is handed in arrives, and
// whatever is deleted goes, as soon as the teacher can be reached.
type plainRoom struct {
	*school
	random       *rand.Rand
	knock        args
	home, lesson string // the IDs of the teacher's projects
	pupils       []*plainPupil
	recorded     []string // the takes' IDs, in order
	byID         map[string]*plainTake
	serverDown   bool
	teacherAway  bool
	sent         bool
	renames      int
}

func TestARoomAgreesWithAPlainModelOfIt(t *testing.T) {
	forSeeds(t, func(t *testing.T, random *rand.Rand) {
		inSchool(t, func(s *school) {
			m := &plainRoom{school: s, random: random, home: s.state().Project.ID, byID: map[string]*plainTake{}}
			s.begin(3)
			m.knock, m.lesson = s.knock(""), s.state().Project.ID
			for _, name := range []string{"Annabel", "Benedict", "Cleopatra"} {
				m.pupils = append(m.pupils, &plainPupil{tab: s.device(), name: name})
			}
			pupilsSteps := []func(*plainPupil){m.record, m.record, m.record, m.handIn, m.handIn, m.deleteOwn, m.leave, func(p *plainPupil) { p.reload() }}
			teachersSteps := []func(){m.deleteTake, m.renameOne, m.send, m.send, m.remove, m.lookElsewhere, s.reload}
			for range 45 {
				p, _ := oneOf(random, m.pupils)
				switch choice := random.IntN(10); {
				case choice == 0 || choice < 3 && !m.reachable():
					m.outage()
				case choice < 4 && !m.teacherAway:
					s.do("openProject", args{"id": m.lesson})
					teachersSteps[random.IntN(len(teachersSteps))]()
				case !p.in:
					m.enter(p)
				default:
					pupilsSteps[random.IntN(len(pupilsSteps))](p)
				}
				s.settle()
				m.check()
			}

			for !m.reachable() {
				m.outage()
			}
			s.do("openProject", args{"id": m.lesson})
			s.do("closeRoom", nil)
			require.False(t, s.holds("takes/") || s.holds("model\n") || s.holds("Annabel") || s.holds("Benedict") || s.holds("Cleopatra"))
		})
	})
}

func (m *plainRoom) reachable() bool { return !m.serverDown && !m.teacherAway }

// storedLesson returns the room's project as the teacher's database has it.
func (m *plainRoom) storedLesson() project.Project {
	p, err := project.Decode(m.db.snapshot()[m.lesson+"/"+project.Key])
	require.NoError(m, err)
	return p
}

func (m *plainRoom) check() {
	want, got := map[string]string{}, map[string]string{}
	for id, take := range m.byID {
		if m.reachable() {
			take.arrived = take.arrived && !take.withdrawn || take.handed && take.onDevice
		}
		if take.arrived && !take.deletedByTeacher {
			want[id] = take.pupil.name
		}
	}
	for _, take := range m.storedLesson().Takes {
		got[take.ID] = take.Performer
	}
	require.Equal(m, want, got)
	require.Len(m, m.stored(m.lesson+"/takes/"), len(want))
	if !m.teacherAway {
		m.requireWhole()
	}
	for _, p := range m.pupils {
		m.checkPupil(p)
	}
}

func (m *plainRoom) checkPupil(p *plainPupil) {
	want, withdrawing := map[string]classroom.Delivery{}, 0
	for id, take := range m.byID {
		switch {
		case take.pupil != p:
		case take.withdrawn && take.arrived && !take.deletedByTeacher:
			withdrawing++
		case !take.onDevice || !take.handed:
		case take.deletedByTeacher:
			want[id] = classroom.Deleted
		case take.arrived:
			want[id] = classroom.Received
		default:
			want[id] = classroom.Sending
		}
	}
	state := p.state()
	require.Equal(m, p.in, state.Member != nil)
	require.Empty(m, p.events("notice"))
	if !p.in {
		require.GreaterOrEqual(m, state.Withdrawing, withdrawing, "the page owns up to what the teacher still has")
		require.False(m, p.holds(p.name) || p.holds("takes/"))
		return
	}
	p.requireWhole()
	require.GreaterOrEqual(m, state.Member.Withdrawing, withdrawing)
	require.Equal(m, slices.Sorted(maps.Keys(want)), slices.Sorted(maps.Keys(state.Member.Handed)))
	if m.reachable() {
		p.hasModel = p.hasModel || m.sent
		require.Equal(m, want, state.Member.Handed)
		require.Zero(m, state.Member.Withdrawing+state.Withdrawing)
		require.Equal(m, m.storedLesson().Activities, state.Project.Activities)
	}
	require.Equal(m, p.hasModel, state.Model != nil && state.Model.Origin == project.Imported)
}

func (m *plainRoom) outage() {
	switch {
	case m.teacherAway:
		m.teacherAway = false
		m.open()
	case m.serverDown:
		m.serverDown = false
		m.wifi.restart(relay.New())
	case m.random.IntN(2) == 0:
		m.serverDown = true
		m.wifi.restart(nil)
	default:
		m.teacherAway = true
		m.studio.Close()
	}
}

func (m *plainRoom) enter(p *plainPupil) {
	m.knock["name"] = p.name
	_, err := p.try("joinRoom", m.knock)
	require.Equal(m, m.reachable(), err == nil, "%v", err)
	p.in = err == nil
}

func (m *plainRoom) record(p *plainPupil) {
	activity, _ := oneOf(m.random, p.state().Project.Activities)
	p.perform(0.5, activity.Name)
	id := p.takes()[len(p.takes())-1].ID
	m.recorded, m.byID[id] = append(m.recorded, id), &plainTake{pupil: p, onDevice: true}
	if m.random.IntN(2) == 0 {
		m.handIn(p)
	}
}

// those returns the IDs of the takes for which a condition holds.
func (m *plainRoom) those(holds func(*plainTake) bool) []string {
	return slices.DeleteFunc(slices.Clone(m.recorded), func(id string) bool { return !holds(m.byID[id]) })
}

func (m *plainRoom) handIn(p *plainPupil) {
	p.do("handIn", nil)
	for _, take := range m.byID {
		take.handed = take.handed || take.pupil == p && take.onDevice
	}
}

func (m *plainRoom) deleteOwn(p *plainPupil) {
	if id, ok := oneOf(m.random, m.those(func(take *plainTake) bool { return take.pupil == p && take.onDevice })); ok {
		p.do("deleteTakes", args{"ids": []string{id}})
		m.byID[id].onDevice, m.byID[id].withdrawn = false, true
	}
}

func (m *plainRoom) leave(p *plainPupil) {
	if m.random.IntN(2) == 0 {
		m.deleteOwn(p)
	}
	p.do("leaveRoom", nil)
	p.in, p.hasModel = false, false
	for _, take := range m.byID {
		take.onDevice = take.onDevice && take.pupil != p
	}
}

func (m *plainRoom) deleteTake() {
	if id, ok := oneOf(m.random, m.those(func(take *plainTake) bool { return take.arrived && !take.deletedByTeacher })); ok {
		m.do("deleteTakes", args{"ids": []string{id}})
		m.byID[id].deletedByTeacher = true
	}
}

func (m *plainRoom) renameOne() {
	m.renames++
	activity, _ := oneOf(m.random, m.state().Project.Activities)
	m.rename(activity.Name, fmt.Sprint("activity", m.renames))
}

func (m *plainRoom) send() {
	if m.state().Model != nil {
		m.do("sendModel", nil)
		m.sent = true
	}
}

func (m *plainRoom) remove() {
	p, _ := oneOf(m.random, m.pupils)
	if !p.in || !m.reachable() {
		return
	}
	takes := m.those(func(take *plainTake) bool { return take.pupil == p && take.arrived && !take.deletedByTeacher })
	require.Contains(m, m.report("removePupil", args{"id": m.pupil(p.name).ID}).Text, fmt.Sprint("erased ", len(takes), " take"))
	m.settle()
	require.Equal(m, classroom.Refused, p.member().Status)
	m.leave(p)
	require.False(m, m.holds(p.name))
	for _, take := range m.byID {
		take.arrived = take.arrived && take.pupil != p
	}
	m.sent = m.room().Sent != classroom.SentNone
}

func (m *plainRoom) lookElsewhere() { m.do("openProject", args{"id": m.home}) }
