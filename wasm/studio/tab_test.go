package studio

import (
	"encoding/json"
	"maps"
	"path"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"

	"egolens/shared/feature"
	"egolens/wasm/clock"
	"egolens/wasm/live"
	"egolens/wasm/media"
	"egolens/wasm/outcome"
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

// report is do for a command that says what it did.
func (t *tab) report(name string, a args) outcome.Report {
	t.Helper()
	return decode[outcome.Report](t, t.do(name, a))
}

func (t *tab) refuses(name string, a args, message string) {
	t.Helper()
	_, err := t.try(name, a)
	require.ErrorContains(t, err, message)
}

// launch runs a command in the background, and returns a function that waits for its error.
func (t *tab) launch(name string, a args) (wait func() error) {
	done := make(chan error, 1)
	go func() {
		_, err := t.try(name, a)
		done <- err
	}()
	synctest.Wait()
	return func() error {
		defer synctest.Wait()
		return <-done
	}
}

// start is launch for a command that must succeed.
func (t *tab) start(name string, a args) (wait func()) {
	done := t.launch(name, a)
	return func() {
		t.Helper()
		require.NoError(t, done())
	}
}

// requireCancelled checks that a command has ended as one that its user cancelled, with this message.
func (t *tab) requireCancelled(err error, message string) {
	t.Helper()
	require.Equal(t, &outcome.Cancelled{Text: message}, err)
}

// catchUp waits until the server has read every take.
func (t *tab) catchUp() {
	t.Helper()
	for seconds := 0.0; t.state().Backlog != nil; seconds += 0.1 {
		require.Less(t, seconds, 3600.0, "the takes are never read")
		t.wait(0.1)
	}
}

func (t *tab) wait(seconds float64) {
	time.Sleep(clock.Duration(seconds))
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

func (t *tab) state() State      { return decode[State](t, t.latest("state")) }
func (t *tab) live() live.Answer { return decode[live.Answer](t, t.latest("live")) }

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

func (t *tab) pick(name, content string) media.Picked {
	return media.Picked{File: t.browser.hold(path.Base(name), []byte(content)), Path: name}
}

func seconds(n int, scene string) string { return strings.Repeat(scene+" ", n) }

// teach adds two videos of each scene, from a folder of its name.
func (t *tab) teach(performer string, scenes ...string) {
	t.Helper()
	var files []media.Picked
	for _, scene := range scenes {
		files = append(files, t.pick(scene+"/1.mp4", seconds(4, scene)), t.pick(scene+"/2.mp4", seconds(4, scene)))
	}
	require.Empty(t, t.report("addFiles", args{"files": files, "performer": performer}).Skipped)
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

// requireWhole checks that the database holds the project that is shown, with
// every record that its takes need and no record of any other take.
func (t *tab) requireWhole() {
	t.Helper()
	shown := t.state().Project
	records := t.stored(shown.ID + "/")
	p, err := project.Decode(records[shown.ID+"/"+project.Key])
	require.NoError(t, err)
	require.Equal(t, shown.Activities, p.Activities)
	require.Equal(t, shown.Takes, p.Takes)
	var want []string
	for _, take := range p.Takes {
		keys := take.FrameKeys()
		if !slices.Contains(shown.Waiting, take.ID) {
			keys = append(keys, take.VectorsKey())
			require.Len(t, records[shown.ID+"/"+take.VectorsKey()], take.VectorsLen(p.Recipe))
		}
		for _, key := range keys {
			want = append(want, shown.ID+"/"+key)
		}
	}
	require.Equal(t, slices.Sorted(slices.Values(want)), slices.Sorted(maps.Keys(t.stored(shown.ID+"/takes/"))))
}
