package elan

import (
	"cmp"
	"encoding/xml"
	"io"
	"math"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"text/template"
	"time"
)

var eaf = template.Must(template.New("").Funcs(template.FuncMap{"x": escape}).Parse(xml.Header + `<ANNOTATION_DOCUMENT
  AUTHOR="" DATE="{{.Date}}" FORMAT="3.0" VERSION="3.0"
  xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
  xsi:noNamespaceSchemaLocation="http://www.mpi.nl/tools/elan/EAFv3.0.xsd">
  <HEADER MEDIA_FILE="" TIME_UNITS="milliseconds">
{{- with .Media}}
    <MEDIA_DESCRIPTOR MEDIA_URL="file:///{{x .}}" MIME_TYPE="video/*" RELATIVE_MEDIA_URL="./{{x .}}"/>
{{- end}}
{{- range $name, $value := .Properties}}
    <PROPERTY NAME="{{x $name}}">{{x $value}}</PROPERTY>
{{- end}}
  </HEADER>
  <TIME_ORDER>
{{- range .Slots}}
    <TIME_SLOT TIME_SLOT_ID="{{.ID}}" TIME_VALUE="{{.Time}}"/>
{{- end}}
  </TIME_ORDER>
{{- range .Tiers}}
  <TIER LINGUISTIC_TYPE_REF="activity" PARTICIPANT="{{x .Participant}}" TIER_ID="{{x .Name}}">
{{- range .Annotations}}
    <ANNOTATION>
      <ALIGNABLE_ANNOTATION ANNOTATION_ID="{{.ID}}" TIME_SLOT_REF1="{{.ID}}s" TIME_SLOT_REF2="{{.ID}}e">
        <ANNOTATION_VALUE>{{x .Value}}</ANNOTATION_VALUE>
      </ALIGNABLE_ANNOTATION>
    </ANNOTATION>
{{- end}}
  </TIER>
{{- end}}
  <LINGUISTIC_TYPE GRAPHIC_REFERENCES="false" LINGUISTIC_TYPE_ID="activity" TIME_ALIGNABLE="true"/>
</ANNOTATION_DOCUMENT>
`))

// Write writes the file with independent tiers, numbering its annotations. Its
// first Media, if any, is the name of a video beside it.
func (f *File) Write(w io.Writer, date time.Time) error {
	type slot struct {
		ID   string
		Time int64
	}
	var slots []slot
	for _, tier := range f.Tiers {
		for i := range tier.Annotations {
			a := &tier.Annotations[i]
			a.ID = "a" + strconv.Itoa(len(slots)/2+1)
			slots = append(slots, slot{a.ID + "s", int64(math.Round(a.Start * 1000))}, slot{a.ID + "e", int64(math.Round(a.End * 1000))})
		}
	}
	slices.SortStableFunc(slots, func(a, b slot) int { return cmp.Compare(a.Time, b.Time) })
	media := ""
	if len(f.Media) > 0 {
		media = url.PathEscape(f.Media[0])
	}
	return eaf.Execute(w, map[string]any{
		"Date": date.Format(time.RFC3339), "Media": media, "Properties": f.Properties, "Slots": slots, "Tiers": f.Tiers,
	})
}

func escape(text string) string {
	var escaped strings.Builder
	_ = xml.EscapeText(&escaped, []byte(text))
	return escaped.String()
}
