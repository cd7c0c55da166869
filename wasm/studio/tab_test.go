package studio

import (
	"encoding/json"
	"path"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"

	"egolens/shared/feature"
	"egolens/wasm/project"
)

// args are a command's arguments.
type args map[string]any

// tab drives a Studio as the page does, through JSON, on a clock that only waiting moves.
type tab struct {
	*testing.T
	studio    *Studio
	browser   *fakeBrowser
	extractor *fakeExtractor
	db        *fakeDB
}

func inTab(t *testing.T, test func(t *tab)) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		tab := &tab{
			T:         t,
			browser:   &fakeBrowser{scene: "room", events: map[string][][]byte{}},
			extractor: &fakeExtractor{takes: 50 * time.Millisecond},
			db:        &fakeDB{records: map[string][]byte{}},
		}
		tab.open()
		defer func() { tab.studio.Close() }()
		// Short vectors keep the tests quick.
		tab.editStored(func(p *project.Project) { p.Recipe.Spec.Layer = feature.Mean })
		test(tab)
		require.Zero(t, tab.browser.openVideo, "videos left open")
	})
}

func (t *tab) open() {
	var err error
	t.studio, err = Open(t.browser, t.db, t.extractor.dial)
	require.NoError(t, err)
	synctest.Wait()
}

func (t *tab) reload() {
	t.studio.Close()
	t.open()
}

// editStored changes the open project in the database, and reloads.
func (t *tab) editStored(change func(*project.Project)) {
	key := t.state().Project.ID + "/" + project.Key
	p, err := project.Decode(t.db.snapshot()[key])
	require.NoError(t, err)
	change(&p)
	require.NoError(t, t.db.Write(map[string][]byte{key: p.Encode()}))
	t.reload()
}

func (t *tab) try(name string, a args) ([]byte, error) {
	text, err := json.Marshal(a)
	if err != nil {
		return nil, err
	}
	return t.studio.Do(name, text)
}

// do runs a command that must succeed, and the training that follows it.
func (t *tab) do(name string, a args) []byte {
	t.Helper()
	result, err := t.try(name, a)
	require.NoError(t, err)
	synctest.Wait()
	return result
}

func (t *tab) refuses(name string, a args, message string) {
	t.Helper()
	_, err := t.try(name, a)
	require.ErrorContains(t, err, message)
}

// start runs a command in the background, and returns a function that waits for its success.
func (t *tab) start(name string, a args) (wait func()) {
	done := make(chan error, 1)
	go func() {
		_, err := t.try(name, a)
		done <- err
	}()
	synctest.Wait()
	return func() {
		t.Helper()
		require.NoError(t, <-done)
		synctest.Wait()
	}
}

func (t *tab) wait(seconds float64) {
	time.Sleep(duration(seconds))
	synctest.Wait()
}

func decode[T any](t *tab, text []byte) (value T) {
	t.Helper()
	require.NoError(t, json.Unmarshal(text, &value))
	return value
}

func (t *tab) events(name string) (events [][]byte) {
	t.browser.locked(func() { events = slices.Clone(t.browser.events[name]) })
	return events
}

func (t *tab) latest(name string) []byte {
	t.Helper()
	events := t.events(name)
	require.NotEmpty(t, events)
	return events[len(events)-1]
}

func (t *tab) state() state { return decode[state](t, t.latest("state")) }
func (t *tab) live() live   { return decode[live](t, t.latest("live")) }

func (t *tab) takes() []project.Take { return t.state().Project.Takes }

func (t *tab) activity(name string) string {
	t.Helper()
	activity, found := project.Teaching{Activities: t.state().Project.Activities}.Named(name)
	require.True(t, found, name)
	return activity.ID
}

func (t *tab) film(scene string) { t.browser.locked(func() { t.browser.scene = scene }) }

// label films a scene for three seconds, and returns the live label.
func (t *tab) label(scene string) string {
	t.Helper()
	t.film(scene)
	t.wait(3)
	reading := t.live().Reading
	require.NotNil(t, reading)
	return orNone(reading.Label)
}

func orNone(label *string) string {
	if label == nil {
		return "none of these"
	}
	return *label
}

func (t *tab) pick(name, content string) picked {
	return picked{t.browser.hold(path.Base(name), []byte(content)), name}
}

func seconds(n int, scene string) string { return strings.Repeat(scene+" ", n) }

// teach adds two videos of each scene, from a folder of its name.
func (t *tab) teach(performer string, scenes ...string) {
	t.Helper()
	var files []picked
	for _, scene := range scenes {
		files = append(files, t.pick(scene+"/1.mp4", seconds(4, scene)), t.pick(scene+"/2.mp4", seconds(4, scene)))
	}
	require.JSONEq(t, "[]", string(t.do("addFiles", args{"files": files, "performer": performer})))
}

// stored returns the records whose keys hold a text.
func (t *tab) stored(part string) map[string][]byte {
	records := t.db.snapshot()
	for key := range records {
		if !strings.Contains(key, part) {
			delete(records, key)
		}
	}
	return records
}
