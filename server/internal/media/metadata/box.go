package metadata

import (
	"bytes"
	"encoding/binary"
	"io"
	"iter"
	"regexp"
	"strings"

	"egolens/shared/footage"
)

// maxBytes bounds what is read of one box or one sidecar.
const maxBytes = 4 << 20

// exifTime matches a time as EXIF writes it.
var exifTime = regexp.MustCompile(`\d{4}:\d\d:\d\d \d\d:\d\d:\d\d`)

// readBoxes adds what makers keep in those boxes of an MP4 or QuickTime file
// that ffmpeg passes over.
func readBoxes(h *footage.Header, file *io.SectionReader, c Container) {
	for path, box := range makerBoxes(file) {
		switch path {
		case "moov/udta/GPMF":
			readGPMF(h, read(box), c)
		case "moov/udta/date":
			complete(&h.Capture, footage.ParseTime(strings.Trim(string(read(box)), "\x00")))
		case "meta": // Sony's
			if _, document, ok := bytes.Cut(read(box), []byte("<NonRealTimeMeta")); ok {
				complete(&h.Capture, sonyClip(append([]byte("<NonRealTimeMeta"), document...)))
			}
		case "moov/uuid", "moov/udta/CNTH", "moov/udta/PANA", "moov/udta/LEIC": // Canon's, Panasonic's and Leica's
			complete(&h.Capture, thumbnailCapture(read(box)))
		case "moov/udta/NCDT", "moov/udta/MVTG", "moov/udta/TAGS": // Nikon's, Fujifilm's, and Olympus's and Pentax's
			const nikonOriginal, makerLen = "\x00\x00\x00\x12\x00\x02\x00\x14", 80
			data := read(box)
			h.Marks += string(data[:min(len(data), makerLen)])
			if _, rest, ok := bytes.Cut(data, []byte(nikonOriginal)); ok {
				data = rest
			}
			complete(&h.Capture, footage.ParseTime(string(exifTime.Find(data))))
		}
	}
}

// thumbnailCapture reads the EXIF tags of the first JPEG within some bytes.
func thumbnailCapture(data []byte) footage.Capture {
	at := bytes.Index(data, []byte("\xff\xd8\xff\xe1"))
	if at < 0 {
		return footage.Capture{}
	}
	return footage.PhotoCapture(bytes.NewReader(data[at:]), int64(len(data)-at), footage.Capture{})
}

// makerBoxes yields the boxes at the top of a file, in its movie box, and in that one's user data.
func makerBoxes(file *io.SectionReader) iter.Seq2[string, *io.SectionReader] {
	return func(yield func(string, *io.SectionReader) bool) {
		var walk func(parent string, within *io.SectionReader) bool
		walk = func(parent string, within *io.SectionReader) bool {
			for name, box := range boxes(within) {
				path := parent + name
				if !yield(path, box) || (path == "moov" || path == "moov/udta") && !walk(path+"/", box) {
					return false
				}
			}
			return true
		}
		walk("", file)
	}
}

// boxes yields the name and the content of each box (ISO/IEC 14496-12), up to the first that is not whole.
func boxes(within *io.SectionReader) iter.Seq2[string, *io.SectionReader] {
	return func(yield func(string, *io.SectionReader) bool) {
		for at := int64(0); ; {
			var head [16]byte
			_, _ = within.ReadAt(head[:], at) // what cannot be read is no box
			size, start := int64(binary.BigEndian.Uint32(head[:])), int64(8)
			if size == 1 {
				size, start = int64(binary.BigEndian.Uint64(head[8:])), 16
			}
			if size < start || size > within.Size()-at || !yield(string(head[4:8]), io.NewSectionReader(within, at+start, size-start)) {
				return
			}
			at += size
		}
	}
}

// read returns as much as can be read, up to maxBytes.
func read(from io.Reader) []byte {
	data, _ := io.ReadAll(io.LimitReader(from, maxBytes))
	return data
}
