package labelfile

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"math"
	"net/url"
	"path"
	"slices"
	"strings"
	"time"

	"egolens/shared/table"
	"egolens/shared/timeline"
)

const (
	// maxTags bounds the decoder's memory. ELAN writes eight for each annotation.
	maxTags = 2_000_000
	// maxDepth is how many references may lie between an annotation and its times.
	maxDepth = 32
)

func isELAN(name string, _ Options) bool {
	return strings.EqualFold(path.Ext(name), ".eaf") && !strings.HasPrefix(name, ".")
}

// readELAN reads one tier. The others need not be aligned.
func readELAN(r *reader, text string) error {
	if strings.Count(text, "<") > maxTags {
		return fmt.Errorf("it has more than %d XML tags; split it", maxTags)
	}
	decoder := xml.NewDecoder(strings.NewReader(text))
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	var doc eafDocument
	if err := decoder.Decode(&doc); err != nil {
		return fmt.Errorf("it is not a whole ELAN file (%w); save it again from ELAN", err)
	}
	tier, err := doc.chooseTier(r)
	if tier == nil {
		return err
	}

	video, origin := doc.video()
	start, exported := doc.start()
	if video.Paths == nil && !exported {
		video.Paths = []string{strings.TrimSuffix(r.name, path.Ext(r.name)) + ".mp4"}
	}
	timeOf := doc.times()
	values := map[string]string{"person": tier.Participant}
	for _, a := range tier.annotations() {
		row := Row{
			Where: "annotation " + a.ID, Reference: video, Label: table.Clean(a.Value),
			Person: tier.Participant, Values: values, observed: !exported, proposed: exported && tier.Name == proposalTier,
		}
		switch from, to, err := timeOf(a); {
		case err != nil && row.Label != "":
			row.Err = err
		case video.Paths == nil:
			row.clock = &interval{later(start, from), later(start, to)}
		default:
			row.seconds = &timeline.Span{Start: (from + origin).Seconds(), End: (to + origin).Seconds()}
		}
		if exported { // the date tells videos of one name apart
			row.date = start.Time.Format(time.DateOnly)
		}
		r.add(row)
	}
	return nil
}

// chooseTier returns the tier that the options name, else the one that WriteELAN
// has people's labels on, else the only one that depends on no other.
func (doc *eafDocument) chooseTier(r *reader) (*eafTier, error) {
	_, exported := doc.start()
	var names, likely []string
	for _, tier := range doc.Tiers {
		if len(tier.Entries) > 0 {
			if names = append(names, tier.Name); tier.Parent == "" && (!exported || tier.Name != proposalTier) {
				likely = append(likely, tier.Name)
			}
		}
	}
	switch {
	case len(names) == 0:
		r.note("it has no annotations")
		return nil, nil
	case slices.Contains(names, labelTier):
		likely = []string{labelTier}
	case len(names) == 1:
		likely = names
	}
	name, err := r.choose("tiers", names, likely)
	if err != nil {
		return nil, err
	}
	return &doc.Tiers[slices.IndexFunc(doc.Tiers, func(tier eafTier) bool { return tier.Name == name })], nil
}

func (t eafTier) annotations() []eafAnnotation {
	var all []eafAnnotation
	for _, entry := range t.Entries {
		for _, a := range []*eafAnnotation{entry.Aligned, entry.Referring} {
			if a != nil {
				all = append(all, *a)
			}
		}
	}
	return all
}

// times returns a function that gives an annotation's start and end. One that
// refers to another has that one's, unless it is only a part of it.
func (doc *eafDocument) times() func(eafAnnotation) (from, to time.Duration, err error) {
	slots := map[string]time.Duration{}
	for _, slot := range doc.Order.Slots {
		if slot.Milliseconds != nil {
			slots[slot.ID] = time.Duration(*slot.Milliseconds) * time.Millisecond
		}
	}
	byID, isPart := map[string]eafAnnotation{}, map[string]bool{}
	for _, tier := range doc.Tiers {
		for _, a := range tier.annotations() {
			if byID[a.ID] = a; a.Previous != "" {
				isPart[a.ID], isPart[a.Previous] = true, true
			}
		}
	}
	return func(a eafAnnotation) (time.Duration, time.Duration, error) {
		for depth := 0; a.Parent != "" && !isPart[a.ID] && depth < maxDepth; depth++ {
			a = byID[a.Parent]
		}
		from, hasStart := slots[a.From]
		to, hasEnd := slots[a.To]
		if !hasStart || !hasEnd {
			return 0, 0, errors.New("it has no start or end time of its own; align it in ELAN, or name another tier with --label")
		}
		return from, to, nil
	}
}

// video returns the first linked video, and how far into it the file's time begins.
func (doc *eafDocument) video() (Reference, time.Duration) {
	for _, media := range doc.Header.Media {
		if paths := urlPaths(media.Relative, media.URL); paths != nil && !strings.HasPrefix(media.Type, "audio") {
			return Reference{paths, true}, time.Duration(math.Round(media.Origin)) * time.Millisecond
		}
	}
	return Reference{ByName: true}, 0
}

// start returns the moment from which the times count in a file that WriteELAN wrote.
func (doc *eafDocument) start() (table.Timestamp, bool) {
	for _, property := range doc.Header.Properties {
		if at, err := time.Parse(time.RFC3339, strings.TrimSpace(property.Value)); err == nil && property.Name == startProperty {
			return table.Timestamp{Time: at, Dated: true, Zoned: true}, true
		}
	}
	return table.Timestamp{}, false
}

// urlPaths turns URLs into paths. ELAN escapes them in some versions only, so
// each is given both ways.
func urlPaths(urls ...string) []string {
	var paths []string
	for _, address := range urls {
		if address == "" {
			continue
		}
		path := strings.TrimPrefix(strings.TrimPrefix(address, "file:"), "//")
		paths = append(paths, path)
		if unescaped, err := url.PathUnescape(path); err == nil && unescaped != path {
			paths = append(paths, unescaped)
		}
	}
	return paths
}
