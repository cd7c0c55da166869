package labelfile

import (
	"fmt"
	"io"
	"math"
	"strings"

	"egolens/shared/timeline"
)

var cueEscaper = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")

// WriteVTT writes the episodes that have a label as WebVTT subtitles.
func WriteVTT(w io.Writer, episodes []timeline.Episode) error {
	var text strings.Builder
	text.WriteString("WEBVTT\n")
	for _, e := range episodes {
		if e.Label != "" {
			// A line break in a label would end its cue.
			label := cueEscaper.Replace(strings.Join(strings.Fields(e.Label), " "))
			fmt.Fprintf(&text, "\n%s --> %s\n%s\n", cueTime(e.Start), cueTime(e.End), label)
		}
	}
	_, err := io.WriteString(w, text.String())
	return err
}

func cueTime(seconds float64) string {
	ms := int64(math.Round(seconds * 1000))
	return fmt.Sprintf("%02d:%02d:%02d.%03d", ms/3600_000, ms/60_000%60, ms/1000%60, ms%1000)
}
