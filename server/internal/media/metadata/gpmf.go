package metadata

import (
	"cmp"
	"encoding/binary"
	"encoding/hex"
	"regexp"
	"strconv"
	"strings"
	"time"

	"egolens/shared/footage"
)

// goProRate matches the setting RATE. A time-lapse has "5SEC" or "2MIN" between
// frames; half a second is "0_5SEC" or, as two frames in one second, "2_1SEC".
// A TimeWarp has its speed, such as "10X".
var goProRate = regexp.MustCompile(`^(\d+)(?:_(\d+))?(SEC|MIN|X)$`)

// readGPMF adds the settings that a GoPro keeps in its header.
func readGPMF(h *footage.Header, data []byte, c Container) {
	values := map[string][]byte{}
	collectGPMF(values, data)
	text := func(key string) string { return strings.Trim(string(values[key]), "\x00 ") }

	h.Marks += "GoPro\n"
	h.Camera = cmp.Or(footage.CameraName(text("MINF"), text("CASN")), h.Camera)
	if minutes := values["TZON"]; len(minutes) == 2 {
		h.Zone = time.FixedZone("", 60*int(int16(binary.BigEndian.Uint16(minutes))))
	}
	if number := values["CPIN"]; len(number) == 4 && len(values["CPID"]) > 0 {
		h.Recording, h.Chapter = hex.EncodeToString(values["CPID"]), 1+int(binary.BigEndian.Uint32(number))
	}

	// An ordinary video holds the last interval that was set. Unlike a time-lapse it
	// has sound, and its media type is 0.
	rate := goProRate.FindStringSubmatch(text("RATE"))
	switch {
	case rate != nil && rate[3] == "X":
		h.Speed = speed(number(rate[1]), 1)
	case c.Sound || len(values["MTYP"]) > 0 && text("MTYP") == "":
	case rate != nil:
		h.Speed = speed(c.Rate, 1/goProInterval(rate[1], rate[2], rate[3]))
	case text("RATE") == "AUTO":
		h.Lapse = true
	}
}

// goProInterval returns the seconds between frames, given the parts of goProRate.
func goProInterval(first, second, unit string) float64 {
	interval := number(first)
	switch {
	case first == "0":
		interval = number("0." + second)
	case second != "":
		interval = number(second) / number(first)
	}
	if unit == "MIN" {
		interval *= 60
	}
	return interval
}

// number reads a decimal number, or returns 0.
func number(text string) float64 {
	value, _ := strconv.ParseFloat(text, 64)
	return value
}

// collectGPMF notes the first value of each key. An entry is a key, a type, a
// size and a count, and then its value, padded to four bytes. The value of type 0
// is more entries, so reading simply goes on into it.
func collectGPMF(values map[string][]byte, data []byte) {
	for len(data) >= 8 {
		key, nested, size := string(data[:4]), data[4] == 0, int(data[5])*int(binary.BigEndian.Uint16(data[6:]))
		if data = data[8:]; nested {
			continue
		}
		if size > len(data) {
			return
		}
		if values[key] == nil {
			values[key] = data[:size]
		}
		data = data[min(len(data), (size+3)&^3):]
	}
}
