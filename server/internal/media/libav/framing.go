package libav

import (
	"bytes"
	"encoding/binary"
	"io"
	"math/bits"
)

// A stream need not say how long it is, and ffmpeg takes one that stops for one
// that ends. But each is a chain of units that give their own lengths, so a cut
// shows as a last unit that runs past the file's end.

// headLen is enough for the longest header, that of an Ogg page.
const headLen = 27 + 255

// unitLen returns the length of the unit that starts with head, or 0 if none does.
// Past the file's end, head holds zeros.
type unitLen func(head *[headLen]byte) int64

// cutMidUnit reports whether a file of that container stops inside a unit. A
// cut between two units, or after a break in the chain, cannot be told.
func cutMidUnit(container string, file io.ReaderAt, size int64) bool {
	overruns := func(at int64, length unitLen) bool {
		for at < size {
			var head [headLen]byte
			_, _ = file.ReadAt(head[:], at) // what cannot be read is no unit
			n := length(&head)
			if n <= 0 || n > size-at {
				return n > 0
			}
			at += n
		}
		return false
	}
	transport := func(stride, sync int64) bool { // packets are of one length, so the last few tell
		return overruns(max(0, size/stride-4)*stride, func(head *[headLen]byte) int64 {
			if head[sync] != 'G' {
				return 0
			}
			return stride
		})
	}
	switch container {
	case "mpegts": // as broadcast, and with a camcorder's time code before each packet
		return transport(188, 0) || transport(192, 4)
	case "mpeg":
		return overruns(0, programUnit)
	case "matroska":
		return overruns(0, matroskaUnit)
	case "ogg":
		return overruns(0, oggPage)
	case "asf":
		return overruns(0, asfObject)
	case "flv":
		return overruns(13, flvTag)
	}
	return false
}

// written returns a stream's size without a long run of zeros at its end, which a
// camera reserved or a copy never reached. A few are kept, since a unit may end
// in them. In other containers, a unit may end in any number.
func written(container string, file io.ReaderAt, size int64) int64 {
	const long, kept = 4 << 10, 16
	if container != "mpegts" && container != "mpeg" && container != "flv" {
		return size
	}
	block := make([]byte, 64<<10)
	for end := size; end > 0; end -= int64(len(block)) {
		start := max(0, end-int64(len(block)))
		n, _ := file.ReadAt(block[:end-start], start) // what cannot be read was not written
		if data := bytes.TrimRight(block[:n], "\x00"); len(data) > 0 {
			if last := start + int64(len(data)); size-last >= long {
				return last + kept
			}
			break
		}
	}
	return size
}

// programUnit reads a pack header or packet of an MPEG program stream (ISO/IEC 13818-1).
func programUnit(head *[headLen]byte) int64 {
	const endCode, packHeader = 0xB9, 0xBA
	switch {
	case !bytes.HasPrefix(head[:], []byte{0, 0, 1}) || head[3] < endCode:
		return 0
	case head[3] == endCode:
		return 4
	case head[3] != packHeader:
		return 6 + int64(binary.BigEndian.Uint16(head[4:]))
	case head[4]>>6 == 1: // MPEG-2
		return 14 + int64(head[13]&7)
	}
	return 12
}

// matroskaUnit reads an element (RFC 9559). One of unknown length, as a live
// recorder writes, counts as its header alone, so that its children come next.
func matroskaUnit(head *[headLen]byte) int64 {
	const inCluster = "\xe7\xa3\xa0\xa7\xab\xec\xbf" // the others have four bytes
	id := 1
	if head[0]>>4 == 1 {
		id = 4
	} else if bytes.IndexByte([]byte(inCluster), head[0]) < 0 {
		return 0
	}
	if head[id] == 0 { // Chrome's chunks, and so some whole recordings, end with the next block's ID.
		return 0
	}
	width := 1 + bits.LeadingZeros8(head[id])
	unknown := uint64(1)<<(7*width) - 1
	length := binary.BigEndian.Uint64(head[id:]) >> (64 - 8*width) & unknown
	if length == unknown {
		length = 0
	}
	return int64(id+width) + int64(length)
}

// oggPage reads a page (RFC 3533).
func oggPage(head *[headLen]byte) int64 {
	if !bytes.HasPrefix(head[:], []byte("OggS")) {
		return 0
	}
	length := int64(27)
	for _, segment := range head[27:][:head[26]] {
		length += 1 + int64(segment)
	}
	return length
}

// asfObject reads a WMV file's header or data object, whose GUIDs differ in one byte.
func asfObject(head *[headLen]byte) int64 {
	if !bytes.HasPrefix(head[1:], []byte("\x26\xb2\x75\x8e\x66\xcf\x11")) {
		return 0
	}
	return int64(binary.LittleEndian.Uint64(head[16:]))
}

// flvTag reads a tag of sound, video or metadata, with the count that follows it.
func flvTag(head *[headLen]byte) int64 {
	if kind := head[0]; kind != 8 && kind != 9 && kind != 18 {
		return 0
	}
	return 11 + int64(binary.BigEndian.Uint32(head[:])&0xFFFFFF) + 4
}
