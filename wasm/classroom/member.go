package classroom

import (
	"context"
	"errors"
	"slices"

	"egolens/shared/room"
	"egolens/wasm/monitor"
	"egolens/wasm/project"
)

// Member is a pupil's side of a room.
type Member struct {
	memberRecord

	monitor *monitor.Monitor
	network Network
	project Project
	warn    func(error)

	news      News
	wanted    room.Part // of a take, by the teacher
	offered   room.Model
	transfer  room.Transfer
	switching bool // to the teacher's new recipe
}

// memberRecord is what is stored of a member.
type memberRecord struct {
	versioned
	Code room.Code `json:"code"`
	Key  room.Key  `json:"key"`
	Name string    `json:"name"`
	// Handed holds the ID of each take handed in, and whether it has arrived. One
	// that the pupil has deleted stays until the teacher has heard of that.
	Handed map[string]bool `json:"handed"`
	// Deleted holds those of them that the teacher has deleted.
	Deleted []string `json:"deleted,omitzero"`
	// Model describes the record modelKey.
	Model  room.Model `json:"model,omitzero"`
	Closed bool       `json:"closed,omitzero"`
}

func (m *memberRecord) record() project.Records { return recordOf(memberKey, m) }

// Standing says how a pupil stands with the room.
type Standing string

// The standings. A pupil waits while the teacher cannot be reached, and is
// refused once removed or once the code has expired.
const (
	Joining Standing = "joining"
	In      Standing = "in"
	Waiting Standing = "waiting"
	Refused Standing = "refused"
	Closed  Standing = "closed"
)

// News is what the latest visit came to.
type News struct {
	Status Standing `json:"status"`
	// Message says why the pupil waits or is refused, or why a take is not taken.
	Message string `json:"message"`
}

// Delivery says where a take that is handed in has got to.
type Delivery string

// The deliveries. A deleted take is one that the teacher has deleted.
const (
	Sending  Delivery = "sending"
	Received Delivery = "received"
	Deleted  Delivery = "deleted"
)

// MemberState is what a pupil's page shows of the room.
type MemberState struct {
	News
	Code room.Code `json:"code"`
	Name string    `json:"name"`
	// Handed holds the takes that are handed in, by ID.
	Handed map[string]Delivery `json:"handed"`
	// Withdrawing counts the takes that the pupil has deleted and the teacher may still have.
	Withdrawing int `json:"withdrawing"`
	// Model is the class's, once it has arrived. It answers while the project's model is an imported one.
	Model *room.Model `json:"model"`
}

// Join asks to be let in under a key, and returns the project and the record of
// a pupil's side of the room. If an answer is lost, a second try with the same
// key finds the nickname its own.
func Join(ctx context.Context, network Network, code room.Code, key room.Key, nickname string) (p project.Project, _ project.Records, err error) {
	m := memberRecord{versioned: versioned{version}, Code: code, Key: key, Handed: map[string]bool{}}
	if m.Name, err = cleanNickname(nickname); err != nil {
		return p, nil, err
	}
	answer, _, err := call(ctx, network, code, key, room.Visit{Name: m.Name}, nil)
	if err != nil {
		return p, nil, err
	}
	if answer.Refusal != "" {
		return p, nil, errors.New(answer.Refusal)
	}
	p = project.New("Room "+string(code), answer.Lesson.Recipe)
	if p.Teaching = following(p.Teaching, answer.Lesson); p.Validate() != nil {
		return p, nil, errors.New("the teacher's lesson makes no sense to this page; reload it")
	}
	return p, m.record(), nil
}

func call(ctx context.Context, network Network, code room.Code, key room.Key, visit room.Visit, data []byte) (room.Answer, []byte, error) {
	answer, err := network.CallRoom(ctx, code, key, room.Pack(visit, data))
	if err != nil {
		return room.Answer{}, nil, err
	}
	return room.Unpack[room.Answer](answer)
}

// OpenMember calls on the teacher's browser for as long as ctx lasts and the room
// is open. It returns nil if the project is no pupil's. It tells warn of failures.
func OpenMember(ctx context.Context, mon *monitor.Monitor, network Network, p Project, warn func(error)) (*Member, error) {
	m := &Member{monitor: mon, network: network, project: p, warn: warn, news: News{Status: Closed}}
	if found, err := readRecord(p.Folder(), memberKey, &m.memberRecord); !found {
		return nil, err
	}
	if m.upgrade(); !m.Closed {
		m.news.Status = Joining
		mon.Go(func() { m.keepVisiting(ctx) })
	}
	return m, nil
}

// State allows a nil member.
func (m *Member) State() *MemberState {
	if m == nil {
		return nil
	}
	state := &MemberState{News: m.news, Code: m.Code, Name: m.Name, Handed: map[string]Delivery{}}
	for id, arrived := range m.Handed {
		switch deleted := slices.Contains(m.Deleted, id); {
		case !m.has(id) && deleted:
		case !m.has(id):
			state.Withdrawing++
		case deleted:
			state.Handed[id] = Deleted
		case arrived:
			state.Handed[id] = Received
		default:
			state.Handed[id] = Sending
		}
	}
	if m.Model.ID != "" {
		state.Model = new(m.Model)
	}
	return state
}

func (m *Member) has(take string) bool {
	_, err := m.project.Project().Take(take)
	return err == nil
}

// HandIn has every take so far go to the teacher, now or as soon as it can. Deleting one takes it back.
func (m *Member) HandIn(struct{}) error {
	p := m.project.Project()
	for _, take := range p.Takes {
		if _, handed := m.Handed[take.ID]; !handed && p.NameOf(take.Activity) != "" {
			m.Handed[take.ID] = false
		}
	}
	m.project.Folder().Write(m.record())
	return nil
}

// ChooseModel has the class's model answer, or the one that the pupil's own takes make.
func (m *Member) ChooseModel(args struct{ Class bool }) error {
	if !args.Class {
		return m.project.Import(nil)
	}
	file, err := m.project.Folder().Read(modelKey)
	if err != nil {
		return err
	}
	if file == nil {
		return errors.New("the teacher has sent no model yet; use your own")
	}
	return m.project.Import(file)
}
