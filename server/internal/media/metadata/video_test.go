package metadata_test

import (
	"encoding/binary"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"egolens/server/internal/media/metadata"
	"egolens/shared/footage"
)

func box(name string, content ...string) string {
	text := strings.Join(content, "")
	return string(binary.BigEndian.AppendUint32(nil, uint32(8+len(text)))) + name + text
}

// userData is a file with these boxes in its movie's user data.
func userData(boxes ...string) string {
	return box("ftyp", "mp41") + box("mdat", "frames") + box("moov", box("udta", boxes...))
}

// goPro is a file with these settings: a key, a type's letter and a value each.
func goPro(settings ...string) string {
	var entries string
	for _, setting := range settings {
		value := setting[5:]
		entries += setting[:5] + "\x01\x00" + string(byte(len(value))) + value + strings.Repeat("\x00", -len(value)&3)
	}
	return userData(box("GPMF", "DEVC\x00\x01\x00"+string([]byte{byte(len(entries))})+entries))
}

const (
	sonyXML = `<?xml version="1.0" encoding="UTF-8"?>
<NonRealTimeMeta xmlns="urn:schemas-professionalDisc:nonRealTimeMeta:ver.2.00">
	<CreationDate value="2024-07-10T21:00:00+09:00"/>
	<VideoFormat><VideoFrame captureFps="2.00p" formatFps="30.00p"/></VideoFormat>
</NonRealTimeMeta>`
	// thumbnail is the start of a JPEG with a DateTimeOriginal.
	thumbnail = "\xff\xd8\xff\xe1\x00\x48Exif\x00\x00MM\x00*\x00\x00\x00\x08" +
		"\x00\x01\x87\x69\x00\x04\x00\x00\x00\x01\x00\x00\x00\x1a\x00\x00\x00\x00" +
		"\x00\x01\x90\x03\x00\x02\x00\x00\x00\x14\x00\x00\x00\x2c\x00\x00\x00\x00" + "2024:07:10 14:00:00\x00"
	mdpm = "\x00\x00\x01\x06\x05\x24\x17\xee\x8c\x60\xf8\x4d\x11\xd9\x8c\xd6\x08\x00\x20\x0c\x9a\x66MDPM"
)

type tags = map[string]string

// video is a file that plays for 10 s at 30 frames a second. Its container's time is noon on 10 July 2024.
type video struct {
	file, frame string
	tags        tags
	sound       bool
	sidecars    tags
}

func (v video) capture(t *testing.T) footage.Capture {
	t.Helper()
	var sidecars []string
	for name, content := range v.sidecars {
		path := filepath.Join(t.TempDir(), name)
		require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
		sidecars = append(sidecars, path)
	}
	tag := func(name string) string {
		if value, ok := v.tags[name]; ok || name != "creation_time" {
			return value
		}
		return "2024-07-10T12:00:00.000000Z"
	}
	container := metadata.Container{Tag: tag, Length: 10 * time.Second, Rate: 30, Sound: v.sound, FirstFrame: []byte(v.frame)}
	return metadata.Video(io.NewSectionReader(strings.NewReader(v.file), 0, int64(len(v.file))), container, sidecars).Resolve(footage.Capture{})
}

func TestClocks(t *testing.T) {
	const android = "com.android.version"
	for name, c := range map[string]struct {
		video
		want string
	}{
		"the standard":         {video{}, "12:00:00 UTC"},
		"a tag that is twice":  {video{tags: tags{"creation_time": "1970-01-01T00:00:00Z;2024-07-10T11:00:00.000000Z;2024-07-10T12:00:00Z"}}, "11:00:00 UTC"},
		"AVI":                  {video{tags: tags{"creation_time": "2024-07-10 12:00:00"}}, "12:00:00"},
		"an old GoPro":         {video{tags: tags{"handler_name": "GoPro AVC"}}, "12:00:00"},
		"a GoPro to the east":  {video{file: goPro("TZONs\x01\x4a")}, "17:30:00 +05:30"},
		"a GoPro to the west":  {video{file: goPro("TZONs\xfe\x5c")}, "05:00:00 -07:00"},
		"a GoPro in London":    {video{file: goPro("TZONs\x00\x00")}, "12:00:00 +00:00"},
		"a dash camera":        {video{tags: tags{"original_format": "NVT-IM"}}, "12:00:00"},
		"Android":              {video{tags: tags{android: "14"}}, "11:59:50 UTC"},
		"Samsung":              {video{tags: tags{android: "14", "com.samsung.android.utc_offset": "+0200"}}, "13:59:50 +02:00"},
		"an Android lapse":     {video{tags: tags{android: "14", "com.android.capture.fps": "1.000000"}}, "11:55:00 UTC"},
		"an iPhone":            {video{tags: tags{"com.apple.quicktime.creationdate": "2024-07-10T06:00:00-0600"}}, "06:00:00 -06:00"},
		"Canon":                {video{file: userData(box("CNTH", box("CNDA", thumbnail)))}, "14:00:00"},
		"a date box":           {video{file: userData(box("date", "2024-07-10T14:00:00+0200"))}, "14:00:00 +02:00"},
		"cover art":            {video{file: userData(box("meta", box("covr", thumbnail)))}, "12:00:00 UTC"},
		"Olympus":              {video{file: userData(box("TAGS", "OLYMPUS DIGITAL CAMERA\x00"))}, "12:00:00"},
		"Nikon":                {video{file: userData(box("NCDT", "2024:07:10 14:00:01\x00\x00\x00\x00\x12\x00\x02\x00\x142024:07:10 14:00:00\x00"))}, "14:00:00"},
		"Sony":                 {video{file: userData() + box("meta", box("xml ", sonyXML, "\x00"))}, "21:00:00 +09:00"},
		"Sony's sidecar":       {video{sidecars: tags{"C0001M01.XML": sonyXML}}, "21:00:00 +09:00"},
		"AVCHD":                {video{frame: mdpm + "\x03\x13\x01\x02\x03\x04\x18\x27\x20\x24\x07\x19\x10\x17\x52\x17\x80"}, "17:52:17 -03:30"},
		"AVCHD in summer time": {video{frame: mdpm + "\x02\x18\x42\x20\x24\x07\x19\x10\x17\x52\x17\x80"}, "17:52:17"},
		"AVCHD at midnight":    {video{frame: mdpm + "\x02\x18\xff\x20\x24\x07\x19\x10\x00\x00\x03\x01\x80"}, "00:00:01"},
		"a thumbnail":          {video{sidecars: tags{"a.THM": thumbnail}}, "14:00:00"},
		"Takeout":              {video{sidecars: tags{"a.json": `{"photoTakenTime": {"timestamp": "1720598400"}}`}}, "08:00:00 UTC"},
		"other JSON":           {video{sidecars: tags{"a.json": `{"label": "walk"}`}}, "12:00:00 UTC"},
		"an XMP attribute":     {video{sidecars: tags{"a.xmp": `<x:xmpmeta><rdf:Description exif:DateTimeOriginal="2024-07-10T09:00:00.25"/></x:xmpmeta>`}}, "09:00:00.25"},
		"an XMP element":       {video{sidecars: tags{"a.xmp": "<x>\n <xmp:CreateDate>2024-07-10T09:00:00+01:00</xmp:CreateDate>\n</x>"}}, "09:00:00 +01:00"},
		"DJI's subtitles":      {video{sidecars: tags{"a.SRT": "1\r\n00:00:00,000 --> 00:00:00,033\r\n<font>FrameCnt: 1\r\n2024-07-10 14:00:01,380,000\r\n"}}, "14:00:01.38"},
		"DJI's older ones":     {video{sidecars: tags{"a.SRT": "1\n00:00:00,000 --> 00:00:01,000\nHOME(149.0251,-20.2532) 2024.7.10 14:11:51\n"}}, "14:11:51"},
		"other subtitles":      {video{sidecars: tags{"a.srt": "1\n00:00:00,000 --> 00:00:02,000\nHello\n\n2\n00:00:02,000 --> 00:00:03,000\n2020-01-01 10:00:00\n"}}, "12:00:00 UTC"},
	} {
		t.Run(name, func(t *testing.T) {
			capture := c.capture(t)
			zone := map[footage.Known]string{footage.Instant: " UTC", footage.Zoned: " -07:00"}[capture.Known]
			require.Equal(t, "2024-07-10 "+c.want, capture.Time.Format("2006-01-02 15:04:05.999"+zone))
		})
	}
}

func TestSpeeds(t *testing.T) {
	const captured = "com.android.capture.fps"
	for name, c := range map[string]struct {
		video
		speed float64
		lapse bool
	}{
		"every 5 s":             {video: video{file: goPro("RATEc5SEC")}, speed: 150},
		"every half second":     {video: video{file: goPro("RATEc0_5SEC")}, speed: 15},
		"twice a second":        {video: video{file: goPro("RATEc2_1SEC")}, speed: 15},
		"every 2 minutes":       {video: video{file: goPro("RATEc2MIN")}, speed: 3600},
		"TimeWarp":              {video: video{file: goPro("RATEc10X"), sound: true}, speed: 10},
		"automatic TimeWarp":    {video: video{file: goPro("RATEcAUTO")}, lapse: true},
		"a GoPro video":         {video: video{file: goPro("RATEc2_1SEC"), sound: true}},
		"that video made mute":  {video: video{file: goPro("MTYPB\x00", "RATEc2_1SEC")}},
		"an interval of 0":      {video: video{file: goPro("RATEc0SEC")}},
		"Sony's quick motion":   {video: video{sidecars: tags{"C0001M01.XML": sonyXML}}, speed: 15},
		"an Android time-lapse": {video: video{tags: tags{captured: "0.5"}}, speed: 60},
		"Android's slow motion": {video: video{tags: tags{captured: "240"}}, speed: 0.125},
		"Android in poor light": {video: video{tags: tags{captured: "60"}}},
		"an iPhone time-lapse":  {video: video{tags: tags{"com.apple.photos.captureMode": "Time-lapse"}}, lapse: true},
	} {
		t.Run(name, func(t *testing.T) {
			capture := c.capture(t)
			require.InDelta(t, c.speed, capture.Speed, 1e-9)
			require.Equal(t, c.lapse, capture.Lapse)
		})
	}
}

// A panic here would end an import, and again each time that it resumed.
func FuzzVideo(f *testing.F) {
	f.Add(goPro("TZONs\x01\x4a", "RATEc2SEC", "CPIDL\x01\x02\x03\x04", "CPINL\x00\x00\x00\x01"))
	f.Add(userData(box("CNTH", thumbnail)) + box("meta", sonyXML))
	f.Add(mdpm + "\x02\x18\xff\x20\x24\x07\x19\x10\x00\x00\x03\x01\x80")
	f.Fuzz(func(t *testing.T, file string) {
		capture := video{file: file, frame: file}.capture(t)
		require.True(t, footage.Plausible(capture.Time))
		require.GreaterOrEqual(t, capture.Speed, 0.0)
	})
}
