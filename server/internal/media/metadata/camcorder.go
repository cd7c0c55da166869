package metadata

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"strings"

	"egolens/shared/footage"
)

// mdpm is the UUID and the name that begin an AVCHD camcorder's data in an H.264 frame.
const mdpm = "\x17\xee\x8c\x60\xf8\x4d\x11\xd9\x8c\xd6\x08\x00\x20\x0c\x9a\x66MDPM"

// camcorderTime reads the time in such a frame. A count is followed by entries of
// a tag and four bytes. Those of tags 0x18 and 0x19 are the zone and then the
// digits of the time, two to a byte.
func camcorderTime(frame []byte) footage.Capture {
	const entryLen, mostBytes = 5, 2 << 10
	_, data, found := bytes.Cut(frame, []byte(mdpm))
	if !found || len(data) == 0 {
		return footage.Capture{}
	}
	// H.264 puts a 3 after two zeros, so that they cannot pass for a start code.
	data = bytes.ReplaceAll(data[1:min(len(data), mostBytes)], []byte{0, 0, 3}, []byte{0, 0})
	for ; len(data) >= 2*entryLen && data[0] <= 0x18; data = data[entryLen:] {
		if data[0] == 0x18 && data[entryLen] == 0x19 {
			return footage.ParseTime(fmt.Sprintf("%x-%02x-%02x %02x:%02x:%02x%s",
				data[2:4], data[4], data[6], data[7], data[8], data[9], camcorderZone(data[1])))
		}
	}
	return footage.Capture{}
}

// camcorderZone returns the offset from UTC, or "" if it is not set. Summer time
// gives "" too, since the format does not say whether the offset includes it.
func camcorderZone(zone byte) string {
	const summer, west, halfHour, unset = 0x40, 0x20, 0x01, 0x0f
	hours, sign := zone>>1&0x0f, "+"
	if zone&summer != 0 || hours == unset {
		return ""
	}
	if zone&west != 0 {
		sign = "-"
	}
	return fmt.Sprintf("%s%02d:%02d", sign, hours, 30*(zone&halfHour))
}

// sonyClip reads the XML that a Sony camera writes both beside a clip and at its end.
func sonyClip(document []byte) footage.Capture {
	var clip struct {
		Created struct {
			Value string `xml:"value,attr"`
		} `xml:"CreationDate"`
		Frame struct {
			Captured string `xml:"captureFps,attr"`
			Playing  string `xml:"formatFps,attr"`
		} `xml:"VideoFormat>VideoFrame"`
		Device struct {
			Maker  string `xml:"manufacturer,attr"`
			Model  string `xml:"modelName,attr"`
			Serial string `xml:"serialNo,attr"`
		}
	}
	if xml.Unmarshal(document, &clip) != nil {
		return footage.Capture{}
	}
	rate := func(text string) float64 { return number(strings.TrimRight(text, "pi")) }
	capture := footage.ParseTime(clip.Created.Value)
	capture.Camera = footage.CameraName(clip.Device.Maker, clip.Device.Model, clip.Device.Serial)
	capture.Speed = speed(rate(clip.Frame.Playing), rate(clip.Frame.Captured))
	return capture
}
