package libraryapi_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/labstack/echo/v5"
	"github.com/stretchr/testify/require"

	"egolens/server/internal/library"
	"egolens/server/internal/library/ingest"
	"egolens/server/internal/web/libraryapi"
	"egolens/shared/diary"
)

// probe is a request that is aimed at one account's day.
type probe struct {
	method, path string
	body         any
	// shows is what the answer holds when that account itself asks.
	shows exposure
}

type exposure int

const (
	nothing exposure = iota
	labels           // or tags
	names            // of files
	both
	codeBook
	footage // a picture or a video
	vectors // a model
)

// sessionRoutes concern only the visitor's own sign-in. The tests of accounts cover them.
var sessionRoutes = []string{"/visitor", "/sign-in", "/sign-out", "/follow-link", "/claim"}

// studyRoutes do nothing outside a study. TestEveryRouteKeepsToTheRoles covers them.
var studyRoutes = strings.Fields(`/studies /add-study /set-rules /members /set-member /log /delete-study /preview-wearers /add-wearer /hand-over
	/rename-wearer /release /preview-withdrawal /withdraw /receipts /deal /take-back /queue /finish /reopen /progress /disputes /reliability /study-results`)

func (d diaryDay) probes(t *testing.T) []probe {
	t.Helper()
	const get, post = http.MethodGet, http.MethodPost
	day, period := library.Day{Owner: d.owner, Date: date}, library.Period{Owner: d.owner}
	moment, recording := d.Moments[0].ID, d.Moments[0].Recording
	probes := []probe{
		{post, "/calendar", nil, nothing},
		{post, "/timeline", day, both},
		{post, "/events", day, both},
		{post, "/propose", day, both},
		{post, "/compare", day, nothing},
		{post, "/deletion", object{"moment": moment}, nothing},
		{post, "/deletion", object{"start": d.Start, "end": d.End, "recording": recording}, names},
		{post, "/results", period, labels},
		{post, "/overview", library.Period{Owner: d.owner, From: date, To: date}, labels},
		{post, "/clips", nil, both},
		{post, "/preview-clocks", library.Retiming{Recordings: []int64{recording}, Shift: 1000}, names},
		{post, "/favourites", nil, nothing},
		{post, "/preview-excerpt", library.Excerpt{Day: day, Span: d.Span}, nothing},
		{post, "/save-excerpt", library.Excerpt{Day: day, Span: d.Span}, footage},
		{post, "/search", library.Filter{Period: period}, labels},
		{post, "/search", library.Filter{Period: period, Tag: secret}, labels},
		{post, "/search", library.Filter{Period: period, Like: moment}, both},
		{post, "/search", library.Filter{Like: moment}, both},
		{post, "/prepare-search", nil, nothing},
		{post, "/search", library.Filter{Period: period, Words: "driving"}, nothing},
		{post, "/activities", d.owner, codeBook},
		{post, "/everyday", d.owner, nothing},
		{post, "/descriptions", nil, nothing},
		{post, "/indexing", nil, nothing},
		{post, "/tags", nil, labels},
		{post, "/models", nil, labels},
		{post, "/imports", nil, names},
		{post, "/code-books", nil, nothing},
		{post, "/read-code-book?name=book.txt", []byte("cooking"), nothing},
		{post, "/sensors", nil, names},
		{post, "/traces", d.Span, labels},
		{post, "/accounts", nil, nothing},
		{post, "/invite", nil, nothing},
		{get, fmt.Sprint("/thumbnails/", moment), nil, footage},
		{get, fmt.Sprint("/pictures/", moment), nil, footage},
		{get, fmt.Sprint("/videos/", d.video), nil, footage},
		{get, fmt.Sprint("/models/", d.model), nil, vectors},
	}
	export := func(what library.Export, shows exposure) {
		query, err := json.Marshal(what)
		require.NoError(t, err)
		probes = append(probes, probe{get, "/export?what=" + url.QueryEscape(string(query)), nil, shows})
	}
	for _, format := range []string{"csv", "minutes", "epochs", "oxford", "elan", "dataset"} {
		export(library.Export{Period: period, Format: format}, labels)
	}
	export(library.Export{Period: period, Format: "dataset", Pictures: true}, footage)

	mark := []library.Mark{{Span: d.Span, Activity: "intruding"}}
	for _, change := range []struct {
		path string
		body any
	}{
		{"/edit", library.Edit{Day: day, Verb: library.Label, Marks: mark, Force: true}},
		{"/edit", library.Edit{Day: library.Day{Owner: d.owner}, Verb: library.Label, Marks: mark, Force: true}},
		{"/redo", d.edit},
		{"/undo", d.edit},
		{"/import-labels?name=labels.csv", []byte("start,end,label\n2026-03-01T09:00:00Z,2026-03-01T09:05:00Z,intruding\n")},
		{"/set-tags", object{"moment": moment, "tags": []string{"intruding"}}},
		{"/add-activities", []string{"intruding"}},
		{"/adopt-code-book", []object{{"name": "intruding"}}},
		{"/describe", object{"activity": d.Events[0].Activity, "lines": []string{"intruding"}}},
		{"/set-everyday", false},
		{"/preview-rename", object{"from": d.Events[0].Activity, "to": "intruding"}},
		{"/rename-activity", object{"from": d.Events[0].Activity, "to": "intruding"}},
		{"/remove-activity", "intruding"},
		{"/import-model?name=x.egolens", []byte("no model")},
		{"/remove-model", d.model},
		{"/share", object{"date": date, "guest": "Other", "access": library.Pictures}},
		{"/set-clock", object{"recording": recording, "zone": "Asia/Tokyo", "correction": 1000}},
		{"/set-clocks", []library.Move{{
			Recording: recording, From: library.Placement{Start: d.Moments[0].Time, Zone: "UTC"}, To: library.Placement{Start: d.Start, Zone: "UTC"},
		}}},
		{"/set-favourite", object{"moment": moment, "favourite": true}},
		{"/begin-import", ingest.Options{Zone: "UTC"}},
		{fmt.Sprintf("/upload/%d?name=20260301_120000.jpg", d.open), []byte("no picture")},
		{"/date-import", object{"import": d.open, "folder": ".", "date": date}},
		{"/resume-import", d.open},
		{"/dismiss-import", d.imported},
		{"/delete-moment", moment},
		{"/delete-span", object{"start": d.Start, "end": d.End, "recording": recording}},
		{"/delete-span", diary.Span{Start: d.Start, End: d.End}},
		{"/rename-account", "Vera"},
		{"/change-password", object{"old": "wrong horse", "new": password}},
		{"/delete-account", object{"account": d.owner, "password": "wrong horse"}},
		{"/import-sensor?name=x.csv", []byte("time,intruding\n2026-03-01T09:00:00Z,2\n")},
		{"/shift-sensor", object{"sensor": 1, "shift": 1000}},
		{"/remove-sensor", 1},
	} {
		probes = append(probes, probe{post, change.path, change.body, nothing})
	}
	return probes
}

// route is the pattern that a probe's path matches.
func (p probe) route() string {
	path, _, _ := strings.Cut(p.path, "?")
	return p.method + " " + regexp.MustCompile(`/\d+$`).ReplaceAllString(path, "/:id")
}

// within returns the probe for a study or a wearer.
func (p probe) within(owner int64) probe {
	separator := map[bool]string{false: "?", true: "&"}[strings.Contains(p.path, "?")]
	p.path = fmt.Sprint(p.path, separator, "in=", owner)
	return p
}

func probesWithin(owner int64, probes []probe) (within []probe) {
	for _, p := range probes {
		within = append(within, p.within(owner))
	}
	return within
}

// requireProbed checks that every route has a probe, but for those of sessions and some others.
func (s *server) requireProbed(t *testing.T, probes []probe, except ...string) {
	t.Helper()
	for _, route := range s.site.Router().Routes() {
		path, ours := strings.CutPrefix(route.Path, libraryapi.Prefix)
		if ours && route.Method != echo.RouteNotFound && !slices.Contains(sessionRoutes, path) && !slices.Contains(except, path) {
			require.True(t, slices.ContainsFunc(probes, func(p probe) bool { return p.route() == route.Method+" "+path }),
				"add a probe for %s %s", route.Method, path)
		}
	}
}

func (p probe) send(t *testing.T, b browser) reply {
	t.Helper()
	return b.send(t, b.request(t, p.method, p.path, p.body))
}

// state is all that the owner sees of the day, for telling whether someone has changed it.
func (d diaryDay) state(t *testing.T) (state []string) {
	t.Helper()
	state = append(state, string(d.browser.post(t, "/timeline", library.Day{Date: date}).ok(t)))
	for _, path := range []string{"/visitor", "/activities", "/tags", "/models", "/imports", "/sensors"} {
		state = append(state, string(d.browser.post(t, path, 0).ok(t)))
	}
	return state
}

// exposed returns what the answer to a probe gives away of the day.
func (p probe) exposed(r reply) (found []exposure) {
	// An error may repeat the activity that the request itself named.
	fields, _ := p.body.(object)
	named, _ := fields["from"].(string)
	body := strings.ReplaceAll(string(r.body), named, "")
	if p.shows == codeBook && strings.Contains(body, secret) {
		return []exposure{codeBook}
	}
	for kind, signs := range map[exposure][]string{
		labels:  {secret + " ", `"` + secret + `"`},
		names:   {secret + "-card", secret + "_", "20260301_09"},
		footage: {"\xff\xd8\xff", "ftyp", "PK\x03\x04"},
	} {
		if slices.ContainsFunc(signs, func(sign string) bool { return strings.Contains(body, sign) }) {
			found = append(found, kind)
		}
	}
	if strings.Contains(r.header.Get("Content-Disposition"), ".egolens") {
		found = append(found, vectors)
	}
	return found
}

func TestEveryRouteKeepsADayPrivate(t *testing.T) {
	s := newServer(t)
	s.work(t)
	admin, other := s.owner(t, "Admin"), s.member(t, "Other")
	d := newDiaryDay(t, s.member(t, "Vera"))
	probes := d.probes(t)
	reader, coder := s.member(t, "Reader"), s.member(t, "Coder")
	d.browser.post(t, "/share", object{"date": date, "guest": "Reader", "access": library.Labels}).ok(t)
	d.browser.post(t, "/share", object{"date": date, "guest": "Coder", "access": library.Blind}).ok(t)

	t.Run("each route has a probe", func(t *testing.T) {
		s.requireProbed(t, probes, studyRoutes...)
	})

	t.Run("the probes find what the owner may see", func(t *testing.T) {
		for _, p := range probes {
			switch p.shows {
			case nothing:
			case both:
				require.Subset(t, p.exposed(p.send(t, d.browser)), []exposure{labels, names}, p.path)
			default:
				require.Contains(t, p.exposed(p.send(t, d.browser)), p.shows, p.path)
			}
		}
	})

	t.Run("a stranger", func(t *testing.T) {
		for _, p := range probes {
			p.send(t, s.stranger()).refused(t, http.StatusUnauthorized, "sign in")
		}
	})

	for _, visitor := range []struct {
		name    string
		browser browser
		may     []exposure
	}{
		{"another account", other, nil},
		{"the administrator", admin, nil},
		{"a guest with labels only", reader, []exposure{labels, codeBook}},
		{"a blind coder", coder, []exposure{footage, names, codeBook}},
	} {
		t.Run(visitor.name, func(t *testing.T) {
			before := d.state(t)
			for _, p := range slices.Concat(probes, probesWithin(d.owner, probes)) {
				answer := p.send(t, visitor.browser)
				require.Less(t, answer.status, http.StatusInternalServerError, p.path)
				require.Subset(t, visitor.may, p.exposed(answer), "%s: %.300s", p.path, answer.body)
			}
			if visitor.browser != coder { // whose own labels count as a revision of the day
				require.Equal(t, before, d.state(t))
			}
			require.Equal(t, d.Events, call[library.Timeline](t, d.browser, "/events", library.Day{Date: date}).Events)
		})
	}

	t.Run("the administrator cannot import the Library's own files", func(t *testing.T) {
		answer := admin.post(t, "/begin-import", ingest.Options{Paths: []string{s.data + "/library"}, Zone: "UTC", Date: date})
		answer.refused(t, http.StatusForbidden, "egolens import")
	})

	t.Run("only an administrator deletes another's account", func(t *testing.T) {
		answer := other.post(t, "/delete-account", object{"account": d.owner, "password": password})
		require.NotEqual(t, http.StatusOK, answer.status)
		require.True(t, d.browser.visitor(t).Known())
	})

	t.Run("video is served in ranges and never cached", func(t *testing.T) {
		request := d.browser.request(t, http.MethodGet, fmt.Sprint("/videos/", d.video), nil)
		request.Header.Set("Range", "bytes=4-7")
		answer := d.browser.send(t, request)
		require.Equal(t, http.StatusPartialContent, answer.status)
		require.Equal(t, "ftyp", string(answer.body))
		require.Equal(t, "no-store", answer.header.Get("Cache-Control"))
	})
}
