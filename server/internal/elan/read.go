// Package elan reads and writes the annotation files (.eaf) of ELAN.
package elan

import (
	"encoding/xml"
	"fmt"
	"io"
	"net/url"
	"strings"

	"egolens/shared/table"
)

// File is what an ELAN file says about a recording.
type File struct {
	// Media are the places that the file gives for its first video, with
	// forward slashes: relative to the file, then on its author's machine.
	Media []string
	// Properties are the header's named values.
	Properties map[string]string
	// Tiers leaves out those with no annotation.
	Tiers []Tier
}

// Tier is one track of annotations.
type Tier struct {
	Name, Participant string
	// Parent names the tier that this one depends on, if any.
	Parent      string
	Annotations []Annotation
}

// Annotation is a labelled stretch of the media.
type Annotation struct {
	ID string
	// Start and End are seconds into the media.
	Start, End float64
	// Value may be empty.
	Value string
}

type document struct {
	XMLName xml.Name `xml:"ANNOTATION_DOCUMENT"`
	Media   []struct {
		URL      string  `xml:"MEDIA_URL,attr"`
		Relative string  `xml:"RELATIVE_MEDIA_URL,attr"`
		Type     string  `xml:"MIME_TYPE,attr"`
		Origin   float64 `xml:"TIME_ORIGIN,attr"`
	} `xml:"HEADER>MEDIA_DESCRIPTOR"`
	Properties []struct {
		Name  string `xml:"NAME,attr"`
		Value string `xml:",chardata"`
	} `xml:"HEADER>PROPERTY"`
	Slots []struct {
		ID           string `xml:"TIME_SLOT_ID,attr"`
		Milliseconds *int64 `xml:"TIME_VALUE,attr"`
	} `xml:"TIME_ORDER>TIME_SLOT"`
	Tiers []struct {
		Name        string       `xml:"TIER_ID,attr"`
		Participant string       `xml:"PARTICIPANT,attr"`
		Parent      string       `xml:"PARENT_REF,attr"`
		Aligned     []annotation `xml:"ANNOTATION>ALIGNABLE_ANNOTATION"`
		Referring   []annotation `xml:"ANNOTATION>REF_ANNOTATION"`
	} `xml:"TIER"`
}

type annotation struct {
	ID     string `xml:"ANNOTATION_ID,attr"`
	From   string `xml:"TIME_SLOT_REF1,attr"`
	To     string `xml:"TIME_SLOT_REF2,attr"`
	Parent string `xml:"ANNOTATION_REF,attr"`
	Value  string `xml:"ANNOTATION_VALUE"`
}

const (
	// maxTags bounds the decoder's memory. ELAN writes eight for each annotation.
	maxTags = 2_000_000
	// maxDepth is how many references may lie between an annotation and its times.
	maxDepth = 32
)

// Read reads a file of at most table.MaxBytes. An annotation that refers to
// another has that one's times. Callers add the file's name to an error.
func Read(r io.Reader) (*File, error) {
	text, err := table.Text(r)
	if err != nil {
		return nil, err
	}
	if strings.Count(text, "<") > maxTags {
		return nil, fmt.Errorf("it has more than %d XML tags; split it", maxTags)
	}
	decoder := xml.NewDecoder(strings.NewReader(text))
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	var doc document
	if err := decoder.Decode(&doc); err != nil {
		return nil, fmt.Errorf("it is not a whole ELAN file (%w); save it again from ELAN", err)
	}

	file := &File{Properties: map[string]string{}}
	for _, property := range doc.Properties {
		file.Properties[property.Name] = strings.TrimSpace(property.Value)
	}
	var origin float64
	for _, media := range doc.Media {
		if file.Media == nil && !strings.HasPrefix(media.Type, "audio") {
			file.Media, origin = places(media.Relative, media.URL), media.Origin
		}
	}
	slots := map[string]float64{}
	for _, slot := range doc.Slots {
		if slot.Milliseconds != nil {
			slots[slot.ID] = (float64(*slot.Milliseconds) + origin) / 1000
		}
	}
	byID := map[string]annotation{}
	for _, tier := range doc.Tiers {
		for _, a := range append(tier.Aligned, tier.Referring...) {
			byID[a.ID] = a
		}
	}
	for _, t := range doc.Tiers {
		tier := Tier{Name: t.Name, Participant: t.Participant, Parent: t.Parent}
		for _, a := range append(t.Aligned, t.Referring...) {
			aligned := a
			for depth := 0; aligned.Parent != "" && depth < maxDepth; depth++ {
				aligned = byID[aligned.Parent]
			}
			start, hasStart := slots[aligned.From]
			end, hasEnd := slots[aligned.To]
			if !hasStart || !hasEnd {
				return nil, fmt.Errorf("annotation %s of tier %q has no start or end time; align it in ELAN", a.ID, t.Name)
			}
			tier.Annotations = append(tier.Annotations, Annotation{a.ID, start, end, table.Clean(a.Value)})
		}
		if len(tier.Annotations) > 0 {
			file.Tiers = append(file.Tiers, tier)
		}
	}
	return file, nil
}

// places turns URLs into paths. ELAN escapes them in some versions only, so
// each is given both ways.
func places(urls ...string) []string {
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
