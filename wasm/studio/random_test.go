package studio

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"egolens/wasm/media"
	"egolens/wasm/outcome"
	"egolens/wasm/project"
)

var seeds = flag.Int("seeds", 6, "how many random sequences each seeded test runs")

// forSeeds runs a test with each seed.
func forSeeds(t *testing.T, test func(*testing.T, *rand.Rand)) {
	t.Parallel()
	for seed := range uint64(*seeds) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) { test(t, rand.New(rand.NewPCG(seed, 13))) })
	}
}

func oneOf[T any](random *rand.Rand, choices []T) (choice T, ok bool) {
	if len(choices) == 0 {
		return choice, false
	}
	return choices[random.IntN(len(choices))], true
}

// plainProject is what a user would say that a project holds: each activity's name, and how many takes it has.
type plainProject map[string]int

// plainStudio is the simple model of a Studio. It changes only by what the user did and was told.
type plainStudio struct {
	*tab
	random       *rand.Rand
	now          plainProject
	done, undone []plainProject
	others       map[string]plainProject // by ID
	offer        outcome.Report          // the last that offered to undo
	offerHolds   bool
	down         bool
	names        int
}

func TestTheStudioAgreesWithAPlainModelOfIt(t *testing.T) {
	forSeeds(t, func(t *testing.T, random *rand.Rand) {
		inTab(t, func(t *tab) {
			m := &plainStudio{tab: t, random: random, now: plainProject{}, others: map[string]plainProject{}}
			steps := map[string]func(){
				"add": m.add, "add again": m.add, "rename": m.renameOne, "delete": m.deleteOne, "delete a take": m.deleteTake,
				"record": m.record, "record again": m.record, "files": m.addFiles, "files again": m.addFiles,
				"undo": m.undo, "redo": m.redo, "take the offer": m.takeOffer, "switch network": m.switchNetwork,
				"reload": m.reloadPage, "switch project": m.switchProject, "outage": m.outage, "wait": func() { t.wait(5) },
			}
			for range 60 {
				name, _ := oneOf(random, slices.Sorted(maps.Keys(steps)))
				t.Log(name)
				steps[name]()
				m.check()
			}
		})
	})
}

func (m *plainStudio) check() {
	state, shown := m.state(), plainProject{}
	for _, activity := range state.Project.Activities {
		shown[activity.Name] = 0
	}
	for _, take := range state.Project.Takes {
		shown[project.Teaching{Activities: state.Project.Activities}.NameOf(take.Activity)]++
	}
	require.Equal(m, m.now, shown)
	require.Equal(m, []bool{len(m.done) > 0, len(m.undone) > 0}, []bool{state.History.Undo != "", state.History.Redo != ""})
	require.Nil(m, state.Job)
	require.Nil(m, state.Recording)
	m.requireWhole()
	require.Empty(m, m.events("notice"))
	if m.down || m.random.IntN(3) > 0 {
		return
	}

	m.catchUp()
	taught := slices.DeleteFunc(slices.Sorted(maps.Keys(m.now)), func(name string) bool { return m.now[name] == 0 })
	if len(taught) < 2 {
		require.Nil(m, m.state().Model)
	} else {
		require.Equal(m, taught, m.state().Model.Labels)
	}
}

// edit makes a step of the history.
func (m *plainStudio) edit(change func()) {
	m.done, m.undone, m.offerHolds = append(m.done, maps.Clone(m.now)), nil, false
	change()
}

func (m *plainStudio) told(report outcome.Report) { m.offer, m.offerHolds = report, true }

func (m *plainStudio) some() (string, bool) { return oneOf(m.random, slices.Sorted(maps.Keys(m.now))) }

func (m *plainStudio) newName() string {
	m.names++
	return fmt.Sprint("activity", m.names)
}

func (m *plainStudio) add() {
	name := m.newName()
	m.do("addActivity", args{"name": name})
	m.edit(func() { m.now[name] = 0 })
}

func (m *plainStudio) renameOne() {
	if old, ok := m.some(); ok {
		name := m.newName()
		m.rename(old, name)
		m.edit(func() {
			m.now[name] = m.now[old]
			delete(m.now, old)
		})
	}
}

func (m *plainStudio) deleteOne() {
	if name, ok := m.some(); ok && len(m.now) > 2 {
		report := m.report("deleteActivity", args{"id": m.activity(name)})
		require.Equal(m, "Deleted "+name, report.Text)
		m.edit(func() { delete(m.now, name) })
		m.told(report)
	}
}

func (m *plainStudio) deleteTake() {
	if take, ok := oneOf(m.random, m.takes()); ok {
		report := m.report("deleteTakes", args{"ids": []string{take.ID}})
		m.edit(func() { m.now[project.Teaching{Activities: m.state().Project.Activities}.NameOf(take.Activity)]-- })
		m.told(report)
	}
}

var takesTold = regexp.MustCompile(`(?:Kept|Added) (\d+) take`)

// interrupt lets a command run, and then perhaps cancels it or opens another project. It returns
// how many of its takes the command said that it made, and a function that brings the model along.
func (m *plainStudio) interrupt(wait func() error, cancel string, takes int) (int, func()) {
	m.wait(2 * m.random.Float64())
	after, id := func() {}, m.state().Project.ID
	switch choice := m.random.IntN(5); {
	case choice == 0:
		m.do("createProject", args{"name": m.newName()})
		after = func() { m.opened(id) }
	case choice == 1 || m.down && cancel == "cancelJob":
		m.do(cancel, nil)
	}
	if err := wait(); err != nil {
		require.ErrorContains(m, err, "Stopped ")
		takes = 0
		if match := takesTold.FindStringSubmatch(err.Error()); match != nil {
			takes, _ = strconv.Atoi(match[1])
		}
	}
	return takes, after
}

func (m *plainStudio) record() {
	name, ok := m.some()
	if !ok {
		return
	}
	m.do("setSource", camera)
	id := m.activity(name)
	takes, after := m.interrupt(m.launch("record", args{"activities": []string{id, id}, "seconds": 0.75, "countdown": 0.2}), "stopRecording", 2)
	for range takes {
		m.edit(func() { m.now[name]++ })
	}
	after()
}

func (m *plainStudio) addFiles() {
	name, ok := m.some()
	if !ok {
		name = m.newName()
	}
	files := []media.Picked{m.pick(name+"/1.mp4", name), m.pick(name+"/2.jpg", name), m.pick(name+"/3.mp4", seconds(2, name))}
	takes, after := m.interrupt(m.launch("addFiles", args{"files": files}), "cancelJob", 3)
	if takes > 0 {
		m.edit(func() { m.now[name] += takes })
	}
	after()
}

func (m *plainStudio) switchNetwork() {
	other := map[string]string{"vgg16": "mobilenetv3", "mobilenetv3": "vgg16"}[m.state().Project.Backbone]
	switched, after := m.interrupt(m.launch("setBackbone", args{"name": other}), "cancelJob", 1)
	if switched == 1 {
		m.edit(func() {})
	}
	after()
}

func (m *plainStudio) retrace(from, to *[]plainProject) {
	if n := len(*from); n > 0 {
		*to, m.now, *from, m.offerHolds = append(*to, m.now), (*from)[n-1], (*from)[:n-1], false
	}
}

func (m *plainStudio) undo() {
	m.do("undo", nil)
	m.retrace(&m.done, &m.undone)
	m.offer = outcome.Report{} // the page withdraws it
}

func (m *plainStudio) redo() {
	m.do("redo", nil)
	m.retrace(&m.undone, &m.done)
}

func (m *plainStudio) takeOffer() {
	switch step := m.offer.Step; {
	case m.offerHolds:
		m.do("undo", args{"step": step})
		m.retrace(&m.done, &m.undone)
	case step != "":
		m.refuses("undo", args{"step": step}, "has changed since")
	}
	m.offer = outcome.Report{}
}

func (m *plainStudio) reloadPage() {
	m.reload()
	m.done, m.undone, m.offerHolds = nil, nil, false
}

// opened notes that the Studio has left the project of that ID for the one that it now shows.
func (m *plainStudio) opened(left string) {
	m.others[left], m.now = m.now, plainProject{}
	maps.Copy(m.now, m.others[m.state().Project.ID])
	delete(m.others, m.state().Project.ID)
	m.done, m.undone, m.offerHolds = nil, nil, false
}

func (m *plainStudio) switchProject() {
	if entry, _ := oneOf(m.random, m.state().Projects); entry.ID != m.state().Project.ID {
		left := m.state().Project.ID
		m.do("openProject", args{"id": entry.ID})
		m.opened(left)
	}
}

func (m *plainStudio) outage() {
	m.down = !m.down
	m.serverDown(m.down)
	m.extractor.set(func() { m.extractor.takes = time.Duration(m.random.IntN(400)) * time.Millisecond })
}
