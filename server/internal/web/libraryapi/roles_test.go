package libraryapi_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"egolens/server/internal/library"
	"egolens/server/internal/library/ingest"
	"egolens/server/internal/media/drawn"
	"egolens/shared/diary"
	"egolens/shared/practice"
)

// team is a study whose wearer has three days, and a visitor in each role.
type team struct {
	study, wearer, leaver int64
	// The coder has the first day, two blind coders have the second, and the third is held.
	single, blind, held library.Timeline
	edit, model, open   int64
	visitors            map[string]browser
}

// everyone is the visitors' names. The last four have no part in the study.
var everyone = strings.Fields("lead coder blind wearer desk neighbour removed rival admin stranger")

func newTeam(t *testing.T, s *server) team {
	t.Helper()
	m := team{visitors: map[string]browser{"admin": s.owner(t, "admin"), "desk": s.stranger()}}
	for _, name := range append(slices.Clone(everyone), "second") {
		if m.visitors[name].client == nil {
			m.visitors[name] = s.member(t, name)
		}
	}
	m.visitors["rival"].post(t, "/add-study", object{"name": "other"}).ok(t)
	m.study = call[int64](t, m.visitors["lead"], "/add-study", object{"name": secret})
	lead := m.visitors["lead"].within(m.study)
	m.wearer, m.leaver = call[int64](t, lead, "/add-wearer", secret+"-1"), call[int64](t, lead, "/add-wearer", secret+"-2")
	lead.post(t, "/add-activities", []string{secret + " waving", secret + " squatting", secret + " spare"}).ok(t)
	for name, role := range map[string]object{
		"coder": {"role": "coder"}, "blind": {"role": "coder"}, "second": {"role": "coder"}, "removed": {"role": "coder"},
		"wearer": {"role": "wearer", "wearer": m.wearer}, "neighbour": {"role": "wearer", "wearer": m.leaver},
	} {
		role["name"] = name
		lead.post(t, "/set-member", role).ok(t)
	}
	deal := func(twice float64, coders ...string) {
		lead.post(t, "/deal", library.Deal{Coders: []int64{m.id(t, coders[0]), m.id(t, coders[len(coders)-1])}, Twice: twice}).ok(t)
	}

	m.single = m.wear(t, 1)
	deal(0, "removed")
	lead.post(t, "/set-member", object{"name": "removed"}).ok(t)
	deal(0, "coder")
	m.blind = m.wear(t, 2)
	deal(1, "blind", "second")
	lead.post(t, "/set-rules", object{"name": secret, "wearerFirst": true}).ok(t)
	m.held = m.wear(t, 3)

	m.edit = call[int64](t, lead, "/edit", library.Edit{Day: m.single.Day, Verb: library.Label, Marks: []library.Mark{
		{Span: minutes(m.single, 0, 2), Activity: secret + " waving"}, {Span: minutes(m.single, 4, 6), Activity: secret + " squatting"},
	}})
	m.model = call[[]library.Model](t, lead, "/models", nil)[0].ID
	m.open = call[int64](t, lead.within(m.wearer), "/begin-import", ingest.Options{Zone: "UTC"})
	m.visitors["desk"].post(t, "/sign-in", object{"name": "lead", "password": password}).ok(t)
	m.visitors["desk"].within(m.wearer).post(t, "/hand-over", nil).ok(t)
	return m
}

func (m team) id(t *testing.T, name string) int64 { return m.visitors[name].visitor(t).Account.ID }

// wear imports six photos and a video on a day of March.
func (m team) wear(t *testing.T, day int) library.Timeline {
	t.Helper()
	card := t.TempDir()
	for i := range 6 {
		require.NoError(t, drawn.Photo(filepath.Join(card, fmt.Sprintf("202603%02d_09%02d00.jpg", day, i)), 1, practice.Activities[i/3*2], float64(6*day+i)/7))
	}
	clip := drawn.Clip{Figure: practice.Figure(day), Activities: practice.Activities[:1], Seconds: 1}
	require.NoError(t, drawn.Video(t.Context(), filepath.Join(card, fmt.Sprintf("202603%02d_100000.mp4", day)), clip))
	m.visitors["lead"].within(m.wearer).importFolder(t, card)
	return call[library.Timeline](t, m.visitors["wearer"], "/timeline", library.Day{Owner: m.wearer, Date: diary.Date(date).Add(day - 1)})
}

func minutes(day library.Timeline, from, to int64) diary.Span {
	return diary.Span{Start: day.Moments[0].Time + from*diary.Minute, End: day.Moments[0].Time + to*diary.Minute}
}

// rule says who may make a request. Everyone else is refused.
type rule struct {
	who  string
	in   int64
	path string
	body any
}

func (r rule) probe() probe {
	method := http.MethodPost
	if strings.Contains(r.path, "s/") && !strings.HasPrefix(r.path, "/upload") || strings.HasPrefix(r.path, "/export") {
		method = http.MethodGet
	}
	return probe{method: method, path: r.path, body: r.body}.within(r.in)
}

// rules is the table of roles and actions. Its rows are tried in order.
func (m team) rules(t *testing.T) (rules []rule) {
	const (
		lead    = "lead"
		wearers = "wearer desk"
		keepers = "lead wearer desk"
		members = "lead coder blind wearer desk"
	)
	export := func(what library.Export) string {
		query, err := json.Marshal(what)
		require.NoError(t, err)
		return "/export?what=" + url.QueryEscape(string(query))
	}
	for _, d := range []struct {
		library.Timeline
		see, label, keep, export string
	}{
		{m.single, keepers + " coder", "lead coder", keepers, keepers},
		{m.blind, keepers + " blind", "lead blind", keepers, keepers},
		{m.held, wearers, "", wearers, wearers},
	} {
		moment, recording := d.Moments[0].ID, d.Recordings[0].ID
		clocks := map[bool]string{true: lead}[d.label != ""]
		place := library.Placement{Start: d.Recordings[0].Start, Zone: "UTC"}
		rules = append(rules, []rule{
			{d.see, m.wearer, "/timeline", d.Day},
			{d.see, 0, "/events", d.Day},
			{d.see, m.wearer, "/propose", d.Day},
			{strings.TrimSuffix(d.see, " blind"), m.wearer, "/compare", d.Day},
			{d.see, 0, fmt.Sprint("/thumbnails/", moment), nil},
			{d.see, m.wearer, fmt.Sprint("/pictures/", moment), nil},
			{d.see, m.wearer, fmt.Sprint("/videos/", d.Recordings[1].Videos[0].ID), nil},
			{d.label, m.wearer, "/edit", library.Edit{Day: d.Day, Verb: library.Split, Marks: []library.Mark{{Span: minutes(d.Timeline, 1, 2)}}}},
			{strings.TrimSuffix(d.see, " blind"), m.wearer, "/set-tags", object{"moment": moment, "tags": []string{secret}}},
			{d.keep, m.wearer, "/set-favourite", object{"moment": moment, "favourite": true}},
			{d.keep, m.wearer, "/search", library.Filter{Like: moment}},
			{d.keep, m.wearer, "/deletion", object{"moment": moment}},
			{d.export, m.wearer, "/preview-excerpt", library.Excerpt{Day: d.Day, Span: minutes(d.Timeline, 0, 1)}},
			{d.export, m.wearer, "/save-excerpt", library.Excerpt{Day: d.Day, Span: minutes(d.Timeline, 0, 1)}},
			{clocks, m.wearer, "/preview-clocks", library.Retiming{Recordings: []int64{recording}, Shift: 1000}},
			{clocks, m.wearer, "/set-clock", object{"recording": recording, "zone": "UTC", "correction": 0}},
			{clocks, m.wearer, "/set-clocks", []library.Move{{Recording: recording, From: place, To: place}}},
			{"", m.wearer, "/share", object{"date": d.Date, "guest": "stranger", "access": "pictures"}},
		}...)
	}
	period := library.Period{Owner: m.wearer, From: m.single.Date, To: m.held.Date}
	return append(rules, []rule{
		{members, m.wearer, "/calendar", nil},
		{members, m.wearer, "/results", period},
		{members, m.wearer, "/overview", period},
		{members, m.wearer, "/search", library.Filter{Period: period}},
		{members, m.wearer, "/activities", 0},
		{members, m.wearer, "/descriptions", nil},
		{members, m.wearer, "/everyday", 0},
		{keepers, m.wearer, "/clips", nil},
		{keepers, m.wearer, "/favourites", nil},
		{keepers, m.wearer, "/tags", nil},
		{keepers, m.wearer, export(library.Export{Format: "csv"}), nil},
		{keepers, m.wearer, export(library.Export{Format: "dataset", Pictures: true}), nil},
		{lead, m.study, export(library.Export{Format: "minutes", WholeStudy: true}), nil},
		{lead, m.study, export(library.Export{Format: "csv", WholeStudy: true, Blind: true}), nil},

		{lead, m.wearer, "/import-sensor?name=wrist.csv", []byte(sensorTable)},
		{keepers, m.wearer, "/sensors", nil},
		{keepers, m.wearer, "/traces", m.single.Span},
		{lead, m.wearer, "/shift-sensor", object{"sensor": 1, "shift": 1000}},

		{lead, m.study, "/indexing", nil},
		{lead, m.study, "/models", nil},
		{lead, m.study, fmt.Sprint("/models/", m.model), nil},
		{lead, m.study, "/import-model?name=x.egolens", m.visitors[lead].within(m.study).get(t, fmt.Sprint("/models/", m.model)).ok(t)},
		{lead, m.study, "/add-activities", []string{"more"}},
		{lead, m.study, "/adopt-code-book", []object{{"name": "yet more"}}},
		{lead, m.study, "/describe", object{"activity": "more", "lines": []string{"a little more"}}},
		{lead, m.study, "/set-everyday", false},
		{lead, m.study, "/preview-rename", object{"from": "more", "to": "less"}},
		{lead, m.study, "/rename-activity", object{"from": "more", "to": "less"}},
		{lead, m.study, "/remove-activity", "less"},
		{lead, m.wearer, "/undo", m.edit},
		{lead, m.wearer, "/redo", m.edit},
		{lead, m.wearer, "/import-labels?name=labels.csv", []byte("start,end,label\n2026-03-01T09:00:00Z,2026-03-01T09:01:00Z,yet more\n")},

		{lead, m.study, "/imports", nil},
		{lead, m.wearer, "/begin-import", ingest.Options{Zone: "UTC"}},
		{lead, 0, fmt.Sprintf("/upload/%d?name=notes.txt", m.open), []byte("notes")},
		{"", 0, "/date-import", object{"import": m.open, "folder": ".", "date": date}}, // it has no such folder
		{lead, 0, "/resume-import", m.open},
		{lead, 0, "/dismiss-import", m.open},

		{lead, m.study, "/set-rules", object{"name": secret, "wearerFirst": true}},
		{lead, m.study, "/members", nil},
		{lead, m.study, "/set-member", object{"name": "second", "role": "coder"}},
		{lead, m.study, "/log", object{}},
		{lead, m.study, "/preview-wearers", []string{"new"}},
		{lead, m.study, "/add-wearer", "new"},
		{lead, m.leaver, "/rename-wearer", secret + "-3"},
		{lead, m.study, "/receipts", nil},
		{lead, m.study, "/progress", nil},
		{lead, m.study, "/disputes", nil},
		{lead, m.study, "/reliability", 0},
		{lead, m.study, "/study-results", 0},
		{lead, m.study, "/deal", library.Deal{Coders: []int64{m.id(t, "coder")}}},
		{"coder blind", m.study, "/queue", nil},
		{"coder", m.wearer, "/finish", m.single.Day},
		{"coder", m.wearer, "/reopen", m.single.Day},
		{lead, m.wearer, "/reopen", library.Reopening{Day: m.single.Day, Coder: m.id(t, "coder")}},
		{lead, m.study, "/take-back", m.id(t, "second")},
		{lead, m.wearer, "/preview-withdrawal", nil},

		// Each of these can be done only once, so only the first of those allowed tries.
		{lead, m.study, "/remove-model", nil}, // the one that was loaded above
		{"wearer|desk lead", m.wearer, "/remove-sensor", 1},
		{"desk|wearer", m.wearer, "/delete-moment", m.held.Moments[5].ID},
		{"wearer|desk", m.wearer, "/delete-span", minutes(m.held, 4, 5)},
		{"lead|wearer desk", m.wearer, "/delete-moment", m.single.Moments[5].ID},
		{"wearer|desk", m.wearer, "/release", 5},
		{lead, m.leaver, "/withdraw", password},
		{"|lead", m.wearer, "/hand-over", nil},
		{lead, m.study, "/delete-study", password},
	}...)
}

// accountRoutes do the same within a study as outside one, and tell nothing of it.
var accountRoutes = strings.Fields(`/rename-account /change-password /delete-account /accounts /invite
	/code-books /read-code-book /prepare-search /studies /add-study`)

func TestEveryRouteKeepsToTheRoles(t *testing.T) {
	s := newServer(t)
	s.work(t)
	m := newTeam(t, s)
	rules := m.rules(t)
	var probes []probe
	for _, r := range rules {
		probes = append(probes, r.probe())
	}
	s.requireProbed(t, probes, accountRoutes...)

	for name, wearers := range map[string][]string{
		"lead": {secret + "-1", secret + "-2"}, "coder": {secret + "-1"}, "wearer": {secret + "-1"}, "desk": {secret + "-1"}, "neighbour": {secret + "-2"},
	} {
		var codes []string
		for _, wearer := range call[[]library.Study](t, m.visitors[name], "/studies", nil)[0].Wearers {
			codes = append(codes, wearer.Code)
		}
		require.Equal(t, wearers, codes, name)
	}
	for _, name := range []string{"removed", "rival", "admin", "stranger"} {
		require.NotContains(t, string(m.visitors[name].post(t, "/studies", nil).ok(t)), secret, name)
	}
	require.NotContains(t, string(m.visitors["admin"].post(t, "/accounts", nil).ok(t)), secret)
	for _, path := range []string{"/rename-account", "/change-password", "/delete-account", "/accounts", "/invite", "/add-study"} {
		body := map[bool]any{false: object{"name": "x"}, true: "x"}[path == "/rename-account"]
		require.Contains(t, []int{http.StatusForbidden, http.StatusNotFound}, m.visitors["desk"].post(t, path, body).status, path)
	}

	for _, r := range rules {
		allowed, untried, _ := strings.Cut(r.who, "|")
		if r.path == "/remove-model" {
			r.body = call[[]library.Model](t, m.visitors["lead"].within(m.study), "/models", nil)[0].ID
		}
		for _, name := range everyone {
			if !slices.Contains(strings.Fields(allowed+" "+untried), name) {
				answer := r.probe().send(t, m.visitors[name])
				require.Contains(t, []int{http.StatusForbidden, http.StatusNotFound}, answer.status, "%s, %s: %.200s", name, r.path, answer.body)
				require.NotContains(t, string(answer.body), secret, "%s, %s", name, r.path)
			}
		}
		for name := range strings.FieldsSeq(allowed) {
			answer := r.probe().send(t, m.visitors[name])
			require.Equal(t, http.StatusOK, answer.status, "%s, %s: %.200s", name, r.path, answer.body)
		}
	}
	require.Zero(t, m.visitors["desk"].visitor(t), "the desk closes with its wearer")
}
