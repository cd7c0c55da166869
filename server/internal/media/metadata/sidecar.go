package metadata

import (
	"bytes"
	"cmp"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"egolens/shared/footage"
)

// Sidecar returns what the sidecar at a path says of its footage.
func Sidecar(path string) footage.Capture {
	data := readFile(path)
	switch strings.ToLower(filepath.Ext(path)) {
	case ".json":
		return takeoutTime(data)
	case ".xmp":
		return xmpTime(data)
	case ".xml":
		return sonyClip(data)
	case ".srt":
		return subtitleTime(data)
	case ".thm":
		return footage.PhotoCapture(bytes.NewReader(data), int64(len(data)), footage.Capture{})
	}
	return footage.Capture{}
}

// readFile returns the start of a regular file, or nil. Opening a pipe could wait for ever.
func readFile(path string) []byte {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	return read(file)
}

// takeoutTime reads the JSON that Google Takeout writes for each photo and video.
func takeoutTime(data []byte) footage.Capture {
	var sidecar struct {
		PhotoTakenTime struct{ Timestamp json.Number }
	}
	_ = json.Unmarshal(data, &sidecar) // other JSON leaves no time
	seconds, _ := sidecar.PhotoTakenTime.Timestamp.Int64()
	return footage.ParseTime(time.Unix(seconds, 0).UTC().Format(time.RFC3339))
}

// EmbeddedXMP returns the time in the XMP packet within a photo, which is all that some screenshots and exports have.
func EmbeddedXMP(path string) footage.Capture {
	data := readFile(path)
	if at := bytes.Index(data, []byte("<x:xmpmeta")); at >= 0 {
		return xmpTime(data[at:])
	}
	return footage.Capture{}
}

// xmpTime reads an XMP packet, where a property is either an attribute or an element.
func xmpTime(data []byte) footage.Capture {
	properties := map[string]string{}
	var element string
	for decoder := xml.NewDecoder(bytes.NewReader(data)); ; {
		token, err := decoder.Token()
		if err != nil {
			break
		}
		switch token := token.(type) {
		case xml.StartElement:
			element = token.Name.Local
			for _, attribute := range token.Attr {
				properties[attribute.Name.Local] = attribute.Value
			}
		case xml.CharData:
			properties[element] = cmp.Or(properties[element], string(token))
		}
	}
	return cmp.Or(footage.ParseTime(properties["DateTimeOriginal"]), footage.ParseTime(properties["DateCreated"]), footage.ParseTime(properties["CreateDate"]))
}

// firstCue matches the start of the subtitles in which a DJI camera logs its
// clock for each frame: the first cue, up to a time within two lines of its own.
var firstCue = regexp.MustCompile(`^\W*1\s+00:00:00,\d+ --> .*\n(?:.*\n)??.*?(\d{4})[-.](\d\d?)[-.](\d\d?) (\d\d:\d\d:\d\d(?:[.,]\d+)?)`)

func subtitleTime(data []byte) footage.Capture {
	part := firstCue.FindSubmatch(data)
	if part == nil {
		return footage.Capture{}
	}
	return footage.ParseTime(fmt.Sprintf("%s-%02s-%02s %s", part[1], part[2], part[3], part[4]))
}
